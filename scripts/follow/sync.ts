// One cheap look at every open pull request. Only a run whose facts have changed is walked.
import type { Run } from '../../schemas/types/run.ts';
import { fetchSnapshots, type Snapshot } from '../github/snapshot.ts';
import { toFailure } from '../lib/errors.ts';
import { elapsed, SECOND } from '../lib/time.ts';
import { contributions } from '../prepare/start.ts';
import { plainEnding } from '../publish/pull-request.ts';
import { drive, withRunLock } from '../runtime/driver.ts';
import { DEFAULT_LOOP } from '../runtime/graph.ts';
import { aborting, type Move } from '../runtime/moves.ts';
import type { Runtime } from '../runtime/walk.ts';
import { park, stepOf, type Walk } from '../runtime/walk.ts';
import { releaseLease } from '../state/lease.ts';
import { allRuns, isDrivenElsewhere, isLeftOpen, repoOf } from '../state/runs.ts';
import { recordLateEnding } from './ending.ts';
import { noteSync } from './following.ts';
import { followed, occasionOf, round } from './round.ts';

/** Checks that take longer go on in the background. */
const PATIENCE_MS = 20 * SECOND;
const SETTLING_MS = 2 * SECOND;

export interface SyncReport {
  /** The ids of the runs that were walked, or whose late ending was recorded. */
  moved: string[];
  /** `reason` can hold outside text. */
  failures: { run_id: string; reason: string }[];
}

/** Needs no model. A run that comes to need one is parked as the person's turn. */
export async function syncRuns(runtime: Runtime): Promise<SyncReport> {
  const all = allRuns().filter(({ loop }) => loop === DEFAULT_LOOP);
  const runs = [
    ...all.filter(({ status }) => status !== 'ended'),
    ...all.filter((run) => isLeftOpen(run, runtime.now())),
  ];
  const snapshots = await snapshotsOf(runs.filter(isWatched), runtime);
  const report: SyncReport = { moved: [], failures: [] };
  for (const run of runs) {
    try {
      if (await syncRun(run, snapshots.get(run), runtime)) report.moved.push(run.id);
    } catch (error) {
      report.failures.push({ run_id: run.id, reason: toFailure(error).message });
    }
  }
  noteSync(
    contributions().flatMap(({ id, pull_request }) => (pull_request ? id : [])),
    runtime.now(),
  );
  return report;
}

function isWatched({ pull_request, status, ending }: Run): boolean {
  return pull_request !== undefined && (status === 'ended' || !ending);
}

async function snapshotsOf(runs: Run[], runtime: Runtime): Promise<Map<Run, Snapshot | undefined>> {
  const snapshots = new Map<Run, Snapshot | undefined>();
  if (runs.length === 0) return snapshots;
  const github = await runtime.github();
  const read = async (some: Run[]): Promise<void> => {
    const found = await fetchSnapshots(
      github,
      some.map((run) => ({ repo: repoOf(run), number: run.pull_request?.number ?? 0 })),
    );
    for (const [index, run] of some.entries()) snapshots.set(run, found[index]);
  };
  await read(runs);
  const unsettled = runs.filter((run) => run.status !== 'ended' && snapshots.get(run)?.isSettled === false);
  if (unsettled.length > 0) await github.timer.sleep(SETTLING_MS).then(() => read(unsettled));
  return snapshots;
}

/** Returns whether it moved the run. */
async function syncRun(run: Run, snapshot: Snapshot | undefined, runtime: Runtime): Promise<boolean> {
  if (isDrivenElsewhere(run)) return false;
  if (!snapshot || snapshot.state === 'open') {
    if (!isDue(run, snapshot, runtime.now())) return false;
    await wake(run.id, runtime);
    return true;
  }
  const ending = plainEnding(run, snapshot.state);
  if (run.status === 'ended') await withRunLock(run.id, runtime, (walk) => recordLateEnding(stepOf(walk), ending));
  else await wake(run.id, runtime, aborting(ending));
  return true;
}

function isDue(run: Run, snapshot: Snapshot | undefined, now: Date): boolean {
  if (run.status !== 'parked') return false;
  if (run.failure || !isWatched(run)) return run.waiting?.on !== 'person';
  const { seen, dueAt } = followed.find({ run }) ?? {};
  // Reading one that has no snapshot tells why.
  return !snapshot || snapshot.digest !== seen?.snapshot || (dueAt !== undefined && elapsed(dueAt, now) >= 0);
}

/** Walks a run as far as code can with no model at hand. */
export function wake(id: string, runtime: Runtime, move?: Move): Promise<void> {
  return drive(id, runtime, {
    move,
    patience: PATIENCE_MS,
    conclude: (walk, isBusy) => (isBusy ? undefined : putAside(walk)),
  });
}

/** A run that waits for the model would otherwise hold its repo, and pass for one that is being driven. */
function putAside(walk: Walk): void {
  const { run } = walk;
  if (run.status !== 'active') return;
  park(walk, { on: 'person', reason: needOf(run) });
  walk.save();
  releaseLease({ repo: repoOf(run), run: run.id });
}

function needOf(run: Run): string {
  if (run.ending) return `${run.ending.reason} Its review has yet to be learned from.`;
  const current = round.find({ run });
  return current ? `It has ${occasionOf(current) || 'a round under way'}.` : 'It can go on now.';
}
