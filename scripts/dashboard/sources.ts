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
import { deriveCooldowns, inForce, isBehindLog } from '../state/cooldown.ts';
import { type Cost, costsByRun } from '../state/cost.ts';
import { namesIn } from '../state/disk.ts';
import type { Lighten } from '../state/formats.ts';
import { type LatestOutcome, lastRows, withoutScores } from '../state/last-rows.ts';
import { repoDir, stateRoot } from '../state/paths.ts';
import { examine, faultIn, statePath, summarize } from '../state/read.ts';
import { type Content, type Entry, type FileName, rowOf } from '../state/registry.ts';

export interface Damage {
  /** Relative to the state root. */
  file: string;
  fault: string;
}

export interface Sources {
  /** Oldest first. */
  runs: Run[];
  following: Partial<Following>;
  contributions: CurrentContribution[];
  telemetry: Pick<RunTelemetry, 'phase' | 'duration_s'>[];
  /** By run. */
  costs: Map<string, Cost>;
  outcomes: LatestOutcome[];
  cards: RuleCard[];
  regressions: LessonRegression[];
  blocks: (BlockedRepo & { repo: Repo })[];
  cooldowns: Cooldown[];
  batches: Batches;
  damaged: Damage[];
}

/** With a repo, only what concerns it. */
export function readSources(now: Date, repo?: Repo): Sources {
  const reader = new Reader();
  const concerning = <T extends { repo: string }>(rows: T[]): T[] =>
    repo ? rows.filter((row) => tryParseRepo(row.repo) === repo) : rows;
  const repoFolders = repo ? [repoDir(repo)] : foldersIn('repos');
  const outcomes = lastRows(reader.global('merge_outcomes.jsonl', withoutScores));
  const stored = reader.global('repo_cooldown.json');
  const cooldowns = isBehindLog(stored, now) ? deriveCooldowns(outcomes, now) : stored?.cooldowns;
  const blocks = reader.attempt(statePath('repo_blocklist.json'), () => activeBlocks(now)) ?? [];
  const runs = foldersIn('runs').flatMap((folder) => reader.read('run.json', folder) ?? []);
  const following = reader.global('following.json');
  const telemetry = repoFolders.flatMap((folder) =>
    reader.read('run_telemetry.jsonl', folder).map(({ phase, duration_s, run_id }) => ({ phase, duration_s, run_id })),
  );
  return {
    runs: concerning(runs).sort((one, other) => one.created_at.localeCompare(other.created_at)),
    following: { ...following, unfollowed: concerning(following?.unfollowed ?? []) },
    contributions: repoFolders.flatMap((folder) => reader.read('current_contribution.json', folder) ?? []),
    telemetry,
    costs: costsByRun(telemetry, reader.global('spending.jsonl')),
    outcomes: repo ? outcomes.filter((row) => row.repo === repo) : outcomes,
    cards: [
      ...repoFolders.flatMap((folder) => reader.read('lessons.jsonl', folder)),
      ...reader.global('lessons_global.jsonl'),
    ],
    regressions: concerning(reader.global('lesson_regressions.jsonl')),
    blocks: concerning([...blocks].map(([blocked, entry]) => ({ ...entry, repo: blocked }))),
    cooldowns: concerning([...inForce(cooldowns ?? [], now).values()]),
    batches: reader.global('batches.json') ?? {},
    damaged: reader.damaged,
  };
}

function foldersIn(parent: string): string[] {
  const folder = join(stateRoot(), parent);
  return namesIn(folder).flatMap((name) => (name.startsWith('.') ? [] : `${folder}/${name}`));
}

/** Gives what can be read of each file, and notes the rest. */
class Reader {
  readonly damaged: Damage[] = [];

  global<N extends FileName>(name: N, lighten?: Lighten<Entry<N>>): Content<N> {
    return this.read(name, join(stateRoot(), 'global'), lighten);
  }

  read<N extends FileName>(name: N, folder: string, lighten?: Lighten<Entry<N>>): Content<N> {
    // Tidying each path with `join` takes as long as reading its file.
    const path = `${folder}/${name}`;
    const parsed = this.attempt(path, () => examine(name, path, lighten));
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
