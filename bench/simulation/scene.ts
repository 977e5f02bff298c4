// A run that waits for its first approval. The way there is played once, and each seed begins from a copy.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runInProcess } from '../../playground/demo/in-process.ts';
import { Players, type Position } from '../../playground/demo/players.ts';
import type { StandIn } from '../../playground/github/stand-in.ts';
import type { PullRequest, Repository } from '../../playground/github/world/model.ts';
import { SAMPLE_REPO, seedSample } from '../../playground/seed.ts';
import { sandboxStatus } from '../../scripts/exec/sandbox/status.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { trustRepo } from '../../scripts/state/config.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import type { Stage } from '../stage.ts';
import { noteOf, scriptFor, type Wish } from './model.ts';

export const REPO = parseRepo(SAMPLE_REPO);
/** The note in the base's last commit, on which the work stands. */
const FIRST_NOTE = 1;

/** What has happened, as everybody but the product knows it. */
export interface Scene {
  hub: StandIn;
  repo: Repository;
  gate: Position;
  story: string[];
  /** Of the last note or comment. */
  lastId: number;
  /** What maintainers have asked for, by id. */
  wishes: Map<number, Wish>;
  /** The lines of the commits that somebody has taken off the base or the branch. */
  dropped: Set<string>;
}

export function pullRequestOf({ hub }: Scene): PullRequest | undefined {
  return hub.world.pullRequests().findLast(({ author }) => author === hub.login);
}

export function playersOn(hub: StandIn, checkout: () => string): Players {
  const players = new Players(scriptFor(checkout));
  const timer = { now: () => hub.clock.now(), sleep: async (milliseconds: number) => hub.clock.advance(milliseconds) };
  players.product = (args, { input }) => runInProcess(args, input, timer);
  return players;
}

/** Gives the way to put everything back to that moment. */
export async function setScene({ hub, dir }: Stage): Promise<() => Scene> {
  // A clock that ran by itself would make a seed's story depend on the machine's load.
  let time = Date.now();
  Object.assign(hub.clock, { now: () => new Date(time), advance: (milliseconds: number) => (time += milliseconds) });
  const { repo, issue } = seedSample(hub);
  for (const { path, line } of [noteOf(0), noteOf(FIRST_NOTE)]) hub.push(repo, { files: { [path]: `${line}\n` } });
  if (!(await sandboxStatus()).available) trustRepo(REPO);
  const players: Players = playersOn(hub, () => start.checkout);
  const start = await players.call(['start', `${REPO}#${issue.number}`]);
  const gate = await players.play(start);
  if (gate.node !== 'approve') throw new Error(`The run did not reach its approval:\n${gate.brief}`);

  const folders = [stateRoot(), hub.world.dir].map((live, index) => ({ live, kept: join(dir, `kept-${index}`) }));
  for (const { live, kept } of folders) cpSync(live, kept, { recursive: true });
  const { repos, nodes, accounts } = hub.world;
  const records = structuredClone({ repos, nodes, accounts });
  const at = time;
  return () => {
    for (const { live, kept } of folders) {
      rmSync(live, { recursive: true });
      cpSync(kept, live, { recursive: true });
    }
    Object.assign(hub.world, structuredClone(records));
    Object.assign(process.env, hub.env);
    hub.requests.length = 0;
    time = at;
    const known = { story: [], lastId: FIRST_NOTE, wishes: new Map(), dropped: new Set<string>() };
    return { hub, repo: hub.world.repo(REPO), gate, ...known };
  };
}
