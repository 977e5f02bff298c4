import type { CurrentContribution, Lease, ScoreEntry } from '../../schemas/types/current_contribution.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { later, MINUTE } from '../lib/time.ts';
import { setAside } from './disk.ts';
import { leaseConflict } from './holder.ts';
import { examine, readState, statePath } from './read.ts';
import { ORCHESTRATOR } from './roles.ts';
import { store, withFolderLock } from './store.ts';

/** Long enough for the model to think between two calls. */
const LEASE_MS = 60 * MINUTE;

const FILE = 'current_contribution.json';
const EVICTIONS_REMEMBERED = 100;

export interface Claim {
  repo: Repo;
  run: string;
  now: Date;
}

type Progress = Partial<
  Pick<CurrentContribution, 'issue_number' | 'branch' | 'iteration' | 'pr_url' | 'max_iterations'>
>;

/** The last lease that was not released. It may have expired. */
export function readLease(repo: Repo): Lease | undefined {
  return readState(FILE, { repo })?.lease ?? undefined;
}

/**
 * Takes the repo for a run, or throws `held`. The run that had it last keeps its progress, and any other starts afresh.
 * A run whose lease expired may take it again, unless another did meanwhile.
 */
export function acquireLease({ repo, run, now, ...progress }: Claim & Progress): Lease {
  const lease = newLease(run, now);
  change({ repo, run, now }, (current) => {
    if (current?.lease?.run_id === run) lease.acquired_at = current.lease.acquired_at;
    return { ...handOver(current, { repo, run, now }), ...defined(progress), lease };
  });
  return lease;
}

/** Does nothing unless the run holds the lease, so it is safe on every way out. */
export function releaseLease({ repo, run }: Pick<Claim, 'repo' | 'run'>): void {
  withFolderLock(FILE, { repo }, () => {
    const current = readState(FILE, { repo });
    if (current?.lease?.run_id === run) store(FILE, { ...current, lock_holder: null, lease: null }, { repo });
  });
}

/** The person's override: frees the repo, or gives it to `run`. Returns the lease that this ended. */
export function takeOver({ repo, run, now }: { repo: Repo; run?: string; now: Date }): Lease | undefined {
  return withFolderLock(FILE, { repo }, () => {
    const path = statePath(FILE, { repo });
    const { content: current, faults } = examine(FILE, path);
    if (faults.length > 0) setAside(path);
    if (run) store(FILE, { ...handOver(current, { repo, run, now }), lease: newLease(run, now) }, { repo });
    else if (current) store(FILE, { ...current, lock_holder: null, lease: null, ...evict(current) }, { repo });
    return current?.lease ?? undefined;
  });
}

export function updateContribution({ repo, run, now }: Claim, progress: Progress): void {
  change({ repo, run, now }, (current) => {
    if (current?.run_id !== run) throw notHolding(repo, run);
    return { ...current, ...defined(progress) };
  });
}

/** The scorer's one way into a file that is the orchestrator's. */
export function appendScore(claim: { repo: Repo; run?: string; now: Date }, ...scores: ScoreEntry[]): void {
  change(claim, (current) => {
    if (current) return { ...current, scores: [...current.scores, ...scores] };
    throw new Failure('refused', `No contribution to ${claim.repo} is under way.`, 'Start a run before scoring.');
  });
}

export function notHolding(repo: Repo, run: string): Failure {
  return new Failure(
    'held',
    `Run ${run} holds no lease on ${repo}.`,
    `Resume it with \`superhuman next --run ${run}\`.`,
  );
}

function change(
  claim: { repo: Repo; run?: string; now: Date },
  next: (current: CurrentContribution | undefined) => CurrentContribution,
): void {
  withFolderLock(FILE, claim, () => {
    const current = readState(FILE, claim);
    const conflict = leaseConflict(current, claim);
    if (conflict) throw conflict;
    store(FILE, next(current), claim);
  });
}

function handOver(current: CurrentContribution | undefined, { repo, run, now }: Claim): CurrentContribution {
  const blank = { repo, issue_number: null, branch: null, iteration: 0, started_at: now.toISOString(), scores: [] };
  const contribution = current?.run_id === run ? current : blank;
  return { ...contribution, lock_holder: ORCHESTRATOR, run_id: run, ...evict(current, run) };
}

function evict(current: CurrentContribution | undefined, successor?: string): { evicted_runs: string[] } {
  const losers = [...(current?.evicted_runs ?? []), ...(current?.lease ? [current.lease.run_id] : [])];
  return { evicted_runs: losers.filter((run) => run !== successor).slice(-EVICTIONS_REMEMBERED) };
}

function newLease(run: string, now: Date): Lease {
  const time = now.toISOString();
  return { run_id: run, acquired_at: time, heartbeat_at: time, expires_at: later(now, LEASE_MS) };
}

function defined(progress: Progress): Progress {
  return Object.fromEntries(Object.entries(progress).filter(([, value]) => value !== undefined));
}
