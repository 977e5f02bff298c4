// One cheap look at every open pull request. Only a run whose facts have changed is walked.
import type { Run } from '../../schemas/types/run.ts';
import { closedAt } from '../contribution/outcome.ts';
import { listOpenPullRequests } from '../github/own-pull-requests.ts';
import type { Address } from '../github/queries.ts';
import { fetchSnapshots, type Snapshot } from '../github/snapshot.ts';
import { lastOfEach } from '../lib/collections.ts';
import { toFailure } from '../lib/errors.ts';
import { elapsed, SECOND } from '../lib/time.ts';
import { contributions } from '../prepare/limits.ts';
import { plainEnding } from '../publish/pull-request.ts';
import { drive, withRunLock } from '../runtime/driver.ts';
import { DEFAULT_LOOP } from '../runtime/graph.ts';
import type { Move } from '../runtime/moves.ts';
import { moveTo, park, type Runtime, type Walk } from '../runtime/walk.ts';
import { releaseLease } from '../state/lease.ts';
import { allRuns, isDrivenElsewhere, isStillWatched, repoOf } from '../state/runs.ts';
import { endingOf } from './account.ts';
import { endingAs, followingAgain } from './ending.ts';
import { noteSync } from './following.ts';
import { describeTriggers, followed, round } from './round.ts';
import { readUnfollowed } from './unfollowed.ts';

/** Checks that take longer go on in the background. */
const PATIENCE_MS = 20 * SECOND;
const SETTLING_MS = 2 * SECOND;

export interface SyncReport {
  /** The ids of the runs that were walked. */
  moved: string[];
  /** `reason` can hold outside text. */
  failures: { run_id: string; reason: string }[];
}

type Snapshots = Map<Run, Snapshot | undefined>;

/** The runs' pull requests, and those that the person made by hand. */
export async function syncAll(runtime: Runtime): Promise<SyncReport> {
  const github = await runtime.github();
  const open = await listOpenPullRequests(github);
  // The listing has set GitHub looking for conflicts.
  if (open.some(({ isSettled }) => !isSettled)) await github.timer.sleep(SETTLING_MS);
  const snapshots = await snapshotsOf(runtime);
  const report = await moveRuns(snapshots, runtime);
  const unfinished = new Set(allRuns().flatMap(({ id, status }) => (status === 'ended' ? [] : id)));
  const isRunsOwn = (run: Run, { state }: Snapshot): boolean => unfinished.has(run.id) || state !== 'open';
  const ids = [...snapshots].flatMap(([run, snapshot]) => (snapshot && isRunsOwn(run, snapshot) ? snapshot.id : []));
  const now = runtime.now();
  noteSync(followingRuns(), now, await readUnfollowed(github, { open, followed: new Set(ids), now }));
  return report;
}

/** The runs alone, at no request where there are none. */
export async function syncRuns(runtime: Runtime): Promise<SyncReport> {
  const report = await moveRuns(await snapshotsOf(runtime), runtime);
  noteSync(followingRuns(), runtime.now());
  return report;
}

function followingRuns(): string[] {
  return contributions().flatMap(({ id, pull_request }) => (pull_request ? id : []));
}

/** Of every run that can still move. A pull request that was adopted again belongs to its last run. */
async function snapshotsOf(runtime: Runtime): Promise<Snapshots> {
  const runs = allRuns().filter(({ loop }) => loop === DEFAULT_LOOP);
  const live = lastOfEach(runs, (run) => run.pull_request?.url ?? run.id).filter(
    (run) => run.status !== 'ended' || isStillWatched(run, runtime.now()),
  );
  const published = live.filter(({ pull_request }) => pull_request);
  const addressOf = (run: Run): Address => ({ repo: repoOf(run), number: run.pull_request?.number ?? 0 });
  const found = published.length > 0 ? await fetchSnapshots(await runtime.github(), published.map(addressOf)) : [];
  return new Map(live.map((run) => [run, found[published.indexOf(run)]]));
}

/** Needs no model. A run that comes to need one is parked as the person's turn. */
async function moveRuns(snapshots: Snapshots, runtime: Runtime): Promise<SyncReport> {
  const report: SyncReport = { moved: [], failures: [] };
  for (const [run, snapshot] of snapshots) {
    const move = snapshot && moveFor(run, snapshot);
    if (isDrivenElsewhere(run) || !(move || isDue(run, snapshot, runtime.now()))) continue;
    try {
      if (run.status === 'ended') await withRunLock(run.id, runtime, revive);
      await wake(run.id, runtime, move);
      report.moved.push(run.id);
    } catch (error) {
      report.failures.push({ run_id: run.id, reason: toFailure(error).message });
    }
  }
  return report;
}

/** What a change of the pull request's state does to its run, wherever that stands. */
function moveFor(run: Run, { state }: Snapshot): Move | undefined {
  const isKnownClosed = closedAt.find({ run }) !== undefined;
  if (state === 'open') return isKnownClosed ? followingAgain : withoutModel(run);
  const isNews = !isKnownClosed || (state === 'merged' && run.ending?.outcome !== 'merged');
  return isNews ? endingAs(plainEnding(run, state)) : undefined;
}

async function revive(walk: Walk): Promise<void> {
  park(walk, { on: 'github', reason: 'Its pull request has changed since the run ended.' });
  walk.save();
}

function isDue(run: Run, snapshot: Snapshot | undefined, now: Date): boolean {
  if (run.status !== 'parked') return false;
  if (run.failure || run.ending || !run.pull_request) return run.waiting?.on !== 'person';
  const { seen, dueAt } = followed.find({ run }) ?? {};
  // Reading one that has no snapshot tells why.
  return !snapshot || snapshot.digest !== seen?.snapshot || (dueAt !== undefined && elapsed(dueAt, now) >= 0);
}

/** Walks a run as far as code can with no model at hand. */
export async function wake(id: string, runtime: Runtime, move?: Move): Promise<void> {
  const onward = await drive(id, runtime, {
    move,
    patience: PATIENCE_MS,
    conclude: (walk, isBusy) => (isBusy ? undefined : (withoutModel(walk.run) ?? parkForModel(walk))),
  });
  if (onward) await wake(id, runtime, onward);
}

/** Reading statuses and drawing cards are nobody's turn. They keep until a model is next at hand. */
export function withoutModel({ node }: Pick<Run, 'node'>): Move | undefined {
  return node === 'read-checks' || node === 'distil-round' ? (walk) => moveTo(walk, 'parked', 'unneeded') : undefined;
}

/** A run that waits for the model would otherwise hold its repo, and pass for one that is being driven. */
function parkForModel(walk: Walk): undefined {
  const { run } = walk;
  if (run.status !== 'active') return;
  park(walk, { on: 'person', reason: 'It waits for the model.', why: needOf(run) });
  walk.save();
  releaseLease({ repo: repoOf(run), run: run.id });
}

function needOf(run: Run): string {
  const current = round.find({ run });
  if (!run.ending) return current ? describeTriggers(current) : 'It can go on now.';
  const isUnread = current?.comments.some(({ reading }) => !reading);
  const left = isUnread
    ? 'Its last comments have yet to be read.'
    : 'One step is left: the model notes what the reviewers asked for, for next time.';
  return `${endingOf(run)} ${left}`;
}
