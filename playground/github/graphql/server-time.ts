// GitHub cuts a query off after 10 seconds, and refuses an account whose queries took 60 in the last minute.
import { setTimeout } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../../scripts/lib/time.ts';
import { type Answer, json } from '../exchange.ts';
import type { SettableClock } from '../world/world.ts';

const CUT_OFF = 10 * SECOND;
/** Real milliseconds, in which queries that were sent together all arrive before the clock moves. */
const OVERLAP = 20;

export class ServerTime {
  readonly #spent: { at: number; took: number }[] = [];

  /** In seconds: for each repo that a query finds by name, and each hit of a search. */
  constructor(readonly costs: { repo: number; hit: number }) {}

  /** Moves the clock by what the query took. Gives the refusal, if there is one. */
  async charge(data: object, clock: SettableClock): Promise<Answer | undefined> {
    const at = clock.now().getTime();
    const recent = this.#spent.filter((one) => one.at > at - MINUTE);
    if (recent.reduce((sum, { took }) => sum + took, 0) >= MINUTE) {
      return json(403, { message: 'You have exceeded a secondary rate limit.' }, { 'retry-after': '60' });
    }
    const costOf = (field: { nodes?: unknown[]; login?: string } | null): number =>
      !field || field.login ? 0 : field.nodes ? field.nodes.length * this.costs.hit : this.costs.repo;
    const needed = Object.values(data).reduce((sum: number, field) => sum + costOf(field) * SECOND, 0);
    const took = Math.min(needed, CUT_OFF);
    this.#spent.push({ at, took });
    await setTimeout(OVERLAP);
    clock.advance(Math.max(0, at + took - clock.now().getTime()));
    return needed > CUT_OFF ? json(502, { message: 'We could not respond to your request in time.' }) : undefined;
  }
}
