// Everything that the dashboard reads. Unlike `readState`, it moves no damaged file and derives nothing onto the disk.

import { join, relative } from 'node:path';
import type { Batches } from '../../schemas/types/batches.ts';
import type { CurrentContribution } from '../../schemas/types/current_contribution.ts';
import type { Following } from '../../schemas/types/following.ts';
import type { LessonRegression } from '../../schemas/types/lesson_regression.ts';
import type { BlockedRepo } from '../../schemas/types/repo_blocklist.ts';
import type { Cooldown } from '../../schemas/types/repo_cooldown.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import type { Run } from '../../schemas/types/run.ts';
import type { RunTelemetry } from '../../schemas/types/run_telemetry.ts';
import { toFailure } from '../lib/errors.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { activeBlocks } from '../state/blocklist.ts';
import { CooldownTally, inForce, isBehindLog } from '../state/cooldown.ts';
import { type Cost, costsByRun } from '../state/cost.ts';
import { namesIn } from '../state/disk.ts';
import type { Scan } from '../state/formats.ts';
import { lastRowsTo, outcomeKey, withoutScores } from '../state/last-rows.ts';
import { repoDir, stateRoot } from '../state/paths.ts';
import { examine, faultIn, statePath, summarize } from '../state/read.ts';
import { type Content, type Entry, type FileName, rowOf } from '../state/registry.ts';
import { OutcomeTally } from './tally.ts';

export interface Damage {
  /** Relative to the state root. */
  file: string;
  fault: string;
}

type RunTime = Pick<RunTelemetry, 'phase' | 'duration_s' | 'run_id'>;

export interface Sources {
  /** Oldest first. */
  runs: Run[];
  following: Partial<Following>;
  /** What other tools have under way. */
  foreign: CurrentContribution[];
  telemetry: RunTime[];
  /** By run. */
  costs: Map<string, Cost>;
  outcomes: OutcomeTally;
  cards: RuleCard[];
  regressions: LessonRegression[];
  blocks: (BlockedRepo & { repo: Repo })[];
  cooldowns: Cooldown[];
  batches: Batches;
  damaged: Damage[];
}

const CLOSING = ['merged', 'closed_no_merge', 'abandoned', 'suspicious_halt'];

/** With a repo, only what concerns it. */
export function readSources(now: Date, repo?: Repo): Sources {
  const reader = new Reader();
  const concerning = <T extends { repo: string }>(rows: T[]): T[] =>
    repo ? rows.filter((row) => tryParseRepo(row.repo) === repo) : rows;
  const repoFolders = repo ? [repoDir(repo)] : foldersIn('repos');
  const foreign = repoFolders
    .flatMap((folder) => reader.read('current_contribution.json', folder) ?? [])
    .filter(({ run_id, lock_holder, pr_url }) => !run_id && (lock_holder || pr_url));
  const { outcomes, cooldowns, closed } = readOutcomes(reader, now, repo, foreign.length > 0);
  const blocks = reader.attempt(statePath('repo_blocklist.json'), () => activeBlocks(now)) ?? [];
  const runs = foldersIn('runs').flatMap((folder) => reader.read('run.json', folder) ?? []);
  const following = reader.global('following.json');
  const telemetry: RunTime[] = [];
  const visit = ({ phase, duration_s, run_id }: RunTime): unknown => telemetry.push({ phase, duration_s, run_id });
  for (const folder of repoFolders) reader.read('run_telemetry.jsonl', folder, { visit });
  return {
    runs: concerning(runs).sort((one, other) => one.created_at.localeCompare(other.created_at)),
    following: { ...following, unfollowed: concerning(following?.unfollowed ?? []) },
    foreign: foreign.filter(({ pr_url }) => !pr_url || !closed.has(outcomeKey({ pr_url }))),
    telemetry,
    costs: costsByRun(telemetry, reader.global('spending.jsonl')),
    outcomes,
    cards: [
      ...repoFolders.flatMap((folder) => reader.read('lessons.jsonl', folder)),
      ...reader.global('lessons_global.jsonl'),
    ],
    regressions: concerning(reader.global('lesson_regressions.jsonl')),
    blocks: concerning([...blocks].map(([blocked, entry]) => ({ ...entry, repo: blocked }))),
    cooldowns: concerning([...inForce(cooldowns, now).values()]),
    batches: reader.global('batches.json') ?? {},
    damaged: reader.damaged,
  };
}

/** One pass over the log. `closed` holds the keys of the pull requests that have ended, if those are wanted. */
function readOutcomes(
  reader: Reader,
  now: Date,
  repo: Repo | undefined,
  wantsClosed: boolean,
): Pick<Sources, 'outcomes' | 'cooldowns'> & { closed: Set<string | undefined> } {
  const stored = reader.global('repo_cooldown.json');
  const derived = isBehindLog(stored, now) ? new CooldownTally(now) : undefined;
  const outcomes = new OutcomeTally(now);
  const closed = new Set<string | undefined>();
  const visit = lastRowsTo((row) => {
    if (repo && row.repo !== repo) return;
    outcomes.add(row);
    derived?.add(row);
    if (wantsClosed && CLOSING.includes(row.outcome)) closed.add(outcomeKey(row));
  });
  reader.global('merge_outcomes.jsonl', { visit, skim: withoutScores });
  return { outcomes, cooldowns: derived?.cooldowns() ?? stored?.cooldowns ?? [], closed };
}

function foldersIn(parent: string): string[] {
  const folder = join(stateRoot(), parent);
  return namesIn(folder).flatMap((name) => (name.startsWith('.') ? [] : `${folder}/${name}`));
}

/** Gives what can be read of each file, and notes the rest. */
class Reader {
  readonly damaged: Damage[] = [];

  global<N extends FileName>(name: N, scan?: Scan<Entry<N>>): Content<N> {
    return this.read(name, join(stateRoot(), 'global'), scan);
  }

  read<N extends FileName>(name: N, folder: string, scan?: Scan<Entry<N>>): Content<N> {
    // Tidying each path with `join` takes as long as reading its file.
    const path = `${folder}/${name}`;
    const parsed = this.attempt(path, () => examine(name, path, scan));
    if (parsed?.faults.length) this.note(path, summarize(parsed.faults));
    return parsed ? parsed.content : rowOf(name).format.absent();
  }

  attempt<T>(path: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      this.note(path, faultIn(path, toFailure(error)));
      return undefined;
    }
  }

  private note(path: string, fault: string): void {
    this.damaged.push({ file: relative(stateRoot(), path), fault });
  }
}
