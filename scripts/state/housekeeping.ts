import { spawn } from 'node:child_process';
import type { Run } from '../../schemas/types/run.ts';
import { pluginPath } from '../lib/plugin.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { stateRoot } from './paths.ts';
import { examine, statePath } from './read.ts';
import { allRuns, isStillWatched } from './runs.ts';

/** Long enough to look into what a run did. */
export const KEPT_DAYS = 7;

export interface Cutoff {
  now: Date;
  /** How long ago a run must have ended. */
  days: number;
}

export function isOver({ status, updated_at }: Run, { now, days }: Cutoff): boolean {
  return status === 'ended' && (days === 0 || elapsed(updated_at, now) >= days * DAY);
}

/** The summaries of the latest loop and fleet read their runs' records, and a sync reads those still watched. */
export function withSpentRecords(ended: Run[], now: Date): Run[] {
  const { loop, fleet } = examine('batches.json', statePath('batches.json')).content ?? {};
  const batched = [loop, fleet].flatMap((batch) => batch?.members.map(({ run_id }) => run_id) ?? []);
  return ended.filter((run) => !batched.includes(run.id) && !isStillWatched(run, now));
}

/** Removing a tree of packages takes seconds, which nobody should wait for. */
export function cleanInBackground(now: Date): void {
  const over = allRuns().filter((run) => isOver(run, { now, days: KEPT_DAYS }));
  if (withSpentRecords(over, now).length === 0) return;
  const args = [pluginPath('bin/superhuman'), 'clean', '--older-than', String(KEPT_DAYS)];
  const env = { ...process.env, SUPERHUMAN_HOME: stateRoot() };
  // The next run tries again, so a cleaner that cannot start is no reason to stop this one.
  spawn(process.execPath, args, { cwd: stateRoot(), env, detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
