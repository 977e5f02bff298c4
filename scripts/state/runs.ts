import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../schemas/types/run.ts';
import { randomHex } from '../lib/digest.ts';
import { Failure } from '../lib/errors.ts';
import { parseRepo, printTarget, type Repo, splitRepo } from '../lib/repo.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { namesIn } from './disk.ts';
import { isRunning } from './lock.ts';
import { FORMAT } from './migrations.ts';
import { archiveDir, stateRoot } from './paths.ts';
import { readState, warn } from './read.ts';
import { ORCHESTRATOR } from './roles.ts';
import { writeState } from './state.ts';

/** How long a pull request is still watched after its run has ended. */
const WATCHED_FOR = { open: 180 * DAY, closed: 60 * DAY };

/** Short enough to type, and recognisable in a list. */
export function newRunId(repo: Repo): string {
  const words = splitRepo(repo).name.match(/[a-z0-9]+/g) ?? ['run'];
  return `${words.join('-').slice(0, 20)}-${randomHex(3)}`;
}

export function readRun(id: string): Run {
  const run = readState('run.json', { run: id });
  if (run) return run;
  if (existsSync(archiveDir(id))) {
    throw new Failure('bad-input', `Run ${id} has ended and been cleaned up.`, `Its record is in ${archiveDir(id)}.`);
  }
  throw new Failure('bad-input', `There is no run ${id}.`, 'See your runs with `superhuman dashboard`.');
}

export function saveRun(run: Run, now: Date): void {
  Object.assign(run, { version: FORMAT, updated_at: now.toISOString() });
  writeState('run.json', run, { run: run.id, role: ORCHESTRATOR });
}

/** Oldest first. A damaged record is named and left out, so that it costs only its own run. */
export function allRuns(): Run[] {
  const runs = namesIn(join(stateRoot(), 'runs')).flatMap((id) => {
    try {
      return id.startsWith('.') ? [] : (readState('run.json', { run: id }) ?? []);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      warn(error.message);
      return [];
    }
  });
  return runs.sort((one, other) => one.created_at.localeCompare(other.created_at));
}

export function unfinishedRuns(): Run[] {
  return allRuns().filter(({ status }) => status !== 'ended');
}

/** A pull request that went stale, or whose run was called off, may yet be merged, and a closed one reopened. */
export function isStillWatched({ status, pull_request, ending, facts, updated_at }: Run, now: Date): boolean {
  const isUnmerged = status === 'ended' && pull_request !== undefined && ending?.outcome !== 'merged';
  return isUnmerged && elapsed(updated_at, now) < (facts.closed_at ? WATCHED_FOR.closed : WATCHED_FOR.open);
}

export function repoOf(run: Run): Repo {
  return parseRepo(run.repo);
}

/** As `owner/name#12`, or the repo alone while the run has no issue. */
export function targetOf({ repo, issue }: Run): string {
  return printTarget(repo, issue?.number);
}

/** A Claude Code other than ours, and still running, is driving it. */
export function isDrivenElsewhere(run: Run): boolean {
  return run.status === 'active' && run.claude_pid !== Number(process.env.CLAUDE_PID) && isDriverAlive(run);
}

export function isDriverAlive({ claude_pid }: Run): boolean {
  return claude_pid !== undefined && isRunning(claude_pid);
}
