// Carries an act from a subcommand to the playground that is running.
import { randomUUID } from 'node:crypto';
import { Failure, messageOf } from '../scripts/lib/errors.ts';
import { asClause } from '../scripts/lib/text.ts';
import { ACTS, type Given } from './acts.ts';
import { found } from './github/errors.ts';
import { text } from './github/exchange.ts';
import type { StandIn } from './github/stand-in.ts';
import type { Repository } from './github/world/model.ts';
import { threadOf } from './github/world/world.ts';
import { REPO_ACTS } from './repo-acts.ts';

interface Order {
  act: string;
  /** Of the thread, for an act that takes one. */
  number?: number;
  given: Given;
}

/** Returns the environment that `sendOrder` needs. The address cannot be guessed, since it acts as anyone. */
export function takeOrders(hub: StandIn, repo: Repository): Record<string, string> {
  const path = `/_control/${randomUUID()}`;
  hub.handlers.set(path, ({ body }) => {
    try {
      const { act, number, given }: Order = JSON.parse(body.toString());
      if (number === undefined) return text(200, found(REPO_ACTS[act]).run(hub, repo, given));
      return text(200, found(ACTS[act]).run(hub, threadOf(repo, number), given));
    } catch (error) {
      return text(422, messageOf(error));
    }
  });
  return { SUPERHUMAN_PLAYGROUND: hub.url + path };
}

export async function sendOrder(order: Order): Promise<string> {
  const request = { method: 'POST', body: JSON.stringify(order) };
  const response = await fetch(process.env.SUPERHUMAN_PLAYGROUND ?? '', request).catch(() => {
    throw new Failure(
      'bad-input',
      'This shell knows of no running playground.',
      'Start one with `npm run playground`, and paste here the lines that it prints.',
    );
  });
  const said = await response.text();
  if (response.ok) return said;
  throw new Failure('refused', `The playground refused: ${asClause(said)}.`, 'Look at the thread with `show`.');
}
