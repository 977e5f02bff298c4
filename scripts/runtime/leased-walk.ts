import type { Run } from '../../schemas/types/run.ts';
import { Failure, isDiskFull, MAX_REFUSAL_LENGTH, toFailure, unlessThrown } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { printable } from '../lib/terminal.ts';
import { clipMiddle } from '../lib/text.ts';
import { MINUTE } from '../lib/time.ts';
import { GitHubUnavailable } from '../lib/unavailable.ts';
import { cleanInBackground } from '../state/housekeeping.ts';
import { acquireLease, releaseLease } from '../state/lease.ts';
import { recordMistake } from '../state/mistakes.ts';
import { ORCHESTRATOR } from '../state/roles.ts';
import { newRunId, readRun, repoOf, saveRun } from '../state/runs.ts';
import { restoreBorrowedCheckout } from './borrowed-checkout.ts';
import { type Graph, nodeOf } from './graph.ts';
import { type Move, MoveRefused } from './moves.ts';
import { advance, park, recover, resume, type Walk } from './walk.ts';

/** Takes or renews the run's lease, and shows its progress in `current_contribution.json`. */
export function holdLease(run: Run, now: Date): void {
  acquireLease({
    repo: repoOf(run),
    run: run.id,
    now,
    issue_number: run.issue?.number,
    iteration: run.iteration,
    max_iterations: run.max_iterations,
    pr_url: run.pull_request?.url,
  });
}

/** Makes the move and walks on. The caller must have the run's lock. Only an active run keeps the lease afterwards. */
export async function walkLeased(walk: Walk, options: { move?: Move; mayTakeLong: boolean }): Promise<void> {
  const { run, now } = walk;
  if (run.status === 'ended') {
    if (options.move) throw new MoveRefused(run.id, `Run ${run.id} has ended.`);
    return releaseLease({ repo: repoOf(run), run: run.id });
  }
  holdLease(run, now());
  const heartbeat = setInterval(() => unlessThrown(() => holdLease(run, now())), 5 * MINUTE).unref();
  try {
    resume(run, now());
    const waiting = await recover(walk);
    options.move?.(walk);
    if (!run.ending) await restoreBorrowedCheckout(walk);
    // A run that cannot go on can still be called off.
    if (waiting && !run.ending) {
      delete run.question;
      park(walk, waiting);
    }
    walk.save();
    await advance(walk, options);
    holdLease(run, now());
  } catch (error) {
    // A second error while tidying up, such as the same full disk, must not hide the first.
    if (!(error instanceof MoveRefused)) unlessThrown(() => parkOnFailure(walk, error, options.mayTakeLong));
    throw error;
  } finally {
    clearInterval(heartbeat);
    unlessThrown(() => readRun(run.id).status !== 'active' && releaseLease({ repo: repoOf(run), run: run.id }));
  }
}

/** Goes back to the last saved state, since the hook that threw may have left half of its changes. */
function parkOnFailure({ run: { id }, now }: Walk, error: unknown, isUnseen: boolean): void {
  const run = readRun(id);
  const { kind, reason, fix, message } = toFailure(error);
  if (run.status !== 'ended') {
    run.status = 'parked';
    run.failure = { kind, reason, fix, reported: !isUnseen };
    run.waiting = {
      on: error instanceof GitHubUnavailable ? 'github' : 'person',
      reason: clipMiddle(printable(message), MAX_REFUSAL_LENGTH),
    };
    saveRun(run, now());
  }
  if (error instanceof Failure || isDiskFull(error)) return;
  const crash = { tag: 'orchestrator:crash', message: (error as Error).stack ?? message };
  recordMistake(crash, { repo: repoOf(run), run: id, role: ORCHESTRATOR, now: now() });
}

/** Stores a new run at the graph's first node, holding the repo's lease. `prepare` adds what is known already. */
export function createRun(graph: Graph, repo: Repo, now: Date, prepare: (run: Run) => void): Run {
  const { telemetry } = nodeOf(graph, graph.start);
  const run: Run = {
    id: newRunId(repo),
    loop: graph.name,
    repo,
    status: 'active',
    node: graph.start,
    entered: false,
    tries: 0,
    created_at: now.toISOString(),
    updated_at: now.toISOString(),
    node_started_at: now.toISOString(),
    ...(telemetry && { phase: { name: telemetry, seconds: {} } }),
    iteration: 0,
    scores: [],
    contracts_shown: [],
    skipped: [],
    decisions: {},
    facts: {},
  };
  prepare(run);
  // The record comes first: a lease whose run does not exist could be neither resumed nor aborted.
  saveRun(run, now);
  holdLease(run, now);
  cleanInBackground(now);
  return run;
}
