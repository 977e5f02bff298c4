// The person's word that a halt was a false alarm or a prank.
import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import type { Run } from '../../schemas/types/run.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import type { Runtime } from '../runtime/walk.ts';
import { latestOutcomes, recordOutcome } from '../state/outcomes.ts';
import { unfinishedRuns } from '../state/runs.ts';
import { halted } from './halt.ts';
import { wake } from './sync.ts';

function haltedRuns(repo: Repo): Run[] {
  return unfinishedRuns().filter((run) => run.repo === repo && !run.ending && halted.find({ run }) !== undefined);
}

function haltRows(repo: Repo): MergeOutcome[] {
  return latestOutcomes((row) => row.repo === repo && row.outcome === 'suspicious_halt');
}

export function requireHalts(repo: Repo): void {
  if (haltedRuns(repo).length > 0 || haltRows(repo).length > 0) return;
  throw new Failure(
    'bad-input',
    `Nothing in ${repo} is halted.`,
    `\`superhuman eligible ${repo}\` tells of any other obstacle.`,
  );
}

/** Returns the runs that go on. The rows come first, since a run may at once halt again over another comment. */
export async function clearHalts(repo: Repo, runtime: Runtime): Promise<string[]> {
  const ids = haltedRuns(repo).map(({ id }) => id);
  const now = runtime.now();
  for (const row of haltRows(repo)) {
    const outcome = ids.includes(row.run_id ?? '') ? 'merge_ready' : 'declined';
    recordOutcome({ ...row, outcome, closed_at: now.toISOString(), reason: 'The person cleared its halt.' }, now);
  }
  for (const id of ids) await wake(id, runtime, (walk) => halted.clear(walk));
  return ids;
}
