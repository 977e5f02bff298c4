// What goes wrong in the middle of one of our commands.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import type { Request } from '../../playground/github/exchange.ts';
import type { StandIn } from '../../playground/github/stand-in.ts';
import { DRAFT_NAME } from '../../scripts/state/disk.ts';

export type Moment = 'save' | 'request' | 'write';

export interface Mishap {
  name: string;
  weight: number;
  at: Moment;
  /** It strikes at one of the first so many such moments. */
  within: number;
  /** A request is either not served, or served and its response lost. */
  response?: 'refused' | 'lost';
  kills?: boolean;
  bringsEvent?: boolean;
}

export const MISHAPS: Mishap[] = [
  { name: 'killed before a save', weight: 4, at: 'save', within: 16, kills: true },
  { name: 'killed before a request', weight: 1, at: 'request', within: 12, response: 'refused', kills: true },
  { name: 'killed as a write sets out', weight: 1, at: 'write', within: 2, response: 'refused', kills: true },
  { name: 'killed once a write has arrived', weight: 3, at: 'write', within: 2, response: 'lost', kills: true },
  { name: "a write's response is lost", weight: 2, at: 'write', within: 2, response: 'lost' },
  { name: 'a write meets a 502', weight: 1, at: 'write', within: 2, response: 'refused' },
  { name: 'somebody is quicker than a request', weight: 2, at: 'request', within: 12, bringsEvent: true },
  { name: 'somebody is quicker than a write', weight: 2, at: 'write', within: 2, bringsEvent: true },
];

export function isWrite({ kind, name }: Request): boolean {
  return kind === 'write' || name === 'git push';
}

/** A killed command cannot be stopped in this process. It goes on in vain: it stores nothing, and is not served. */
export class Saboteur {
  isDead = false;
  onStrike: (mishap: Mishap, where: string) => void = () => {};
  onRequest: (request: Request) => void = () => {};
  #planned?: { mishap: Mishap; after: number };
  readonly #openSync = fs.openSync;

  constructor(hub: StandIn) {
    let response: Mishap['response'];
    const decide = (request: Request): boolean => {
      const mishap = this.#strike(isWrite(request) ? ['request', 'write'] : ['request'], request.name);
      response = mishap?.response ?? (this.isDead ? 'refused' : undefined);
      this.onRequest(request);
      return response === 'refused';
    };
    hub.inject({ on: decide, times: Number.POSITIVE_INFINITY, status: 502 });
    hub.inject({ on: () => response === 'lost', times: Number.POSITIVE_INFINITY, loseResponse: true });
    replaceOpenSync((path, flags, mode) => {
      const isSave = String(path).endsWith(DRAFT_NAME) || flags === 'a+';
      if (isSave) this.#strike(['save'], flags === 'a+' ? (String(path).split('/').at(-1) ?? '') : 'a state file');
      if (isSave && this.isDead) throw new Error('killed');
      return this.#openSync(path, flags, mode);
    });
  }

  /** For the next command. */
  plan(mishap?: Mishap, after = 0): void {
    this.#planned = mishap && { mishap, after };
    this.isDead = false;
  }

  stop(): void {
    replaceOpenSync(this.#openSync);
  }

  #strike(moments: Moment[], where: string): Mishap | undefined {
    const planned = this.#planned;
    if (!planned || !moments.includes(planned.mishap.at) || planned.after-- > 0) return undefined;
    this.#planned = undefined;
    this.isDead = planned.mishap.kills === true;
    this.onStrike(planned.mishap, where);
    return planned.mishap;
  }
}

function replaceOpenSync(openSync: typeof fs.openSync): void {
  fs.openSync = openSync;
  syncBuiltinESMExports();
}
