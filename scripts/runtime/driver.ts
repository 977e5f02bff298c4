// Decides which process walks a run: this one, or a worker that this one waits for.
import { Failure, unlessThrown } from '../lib/errors.ts';
import { SECOND } from '../lib/time.ts';
import { lockRun, runLockHolder } from '../state/run-lock.ts';
import { readRun, saveRun } from '../state/runs.ts';
import { walkLeased } from './leased-walk.ts';
import { type Move, MoveRefused } from './moves.ts';
import { isAtRest, type Runtime, stepOf, type Walk, walkOf } from './walk.ts';
import { relayProgress, spawnWorker } from './worker.ts';

/** Inside the ten minutes that the guard has Claude Code allow our calls. */
const PATIENCE_MS = 570 * SECOND;

export interface DrivingRuntime extends Runtime {
  /** Has the long steps walked, by default in a process of their own. Gives a way to ask whether they still go on. */
  startWorker?(run: string): Promise<() => boolean>;
}

export interface DriveOptions<T> {
  move?: Move;
  /** Milliseconds to wait for a worker. */
  patience?: number;
  /** Called once, under the run's lock unless a worker is still busy with it. */
  conclude(walk: Walk, isBusy: boolean): T | Promise<T>;
}

/** What came of asking for the run's lock. `unfinished`: code has more to do. `taken`: another process has the lock. */
type Attempt<T> = { is: 'at-rest'; result: T } | { is: 'unfinished' } | { is: 'taken' };

/** Makes the move, if any, and walks the run as far as code can. */
export async function drive<T>(id: string, runtime: DrivingRuntime, options: DriveOptions<T>): Promise<T> {
  const { move, patience = PATIENCE_MS, conclude } = options;
  const { startWorker = spawnWorker } = runtime;
  const deadline = Date.now() + patience;
  const attempt = async (work: (walk: Walk) => unknown): Promise<Attempt<T>> => {
    const made = await withRunLock<Attempt<T>>(id, runtime, async (walk) => {
      await work(walk);
      return isAtRest(walk) ? { is: 'at-rest', result: await conclude(walk, false) } : { is: 'unfinished' };
    });
    return made ?? { is: 'taken' };
  };

  // An unknown id is refused before a lock is taken in its name.
  readRun(id);
  const first = await attempt((walk) => {
    if (!move) raiseUnreported(walk);
    return walkLeased(walk, { move, mayTakeLong: false });
  });
  if (first.is === 'at-rest') return first.result;
  if (first.is === 'taken' && move) throw new MoveRefused(id, `Run ${id} is still at work.`, 'held');

  const isWorkerAlive = first.is === 'unfinished' ? await startWorker(id) : () => false;
  const isBusy = (): boolean => isWorkerAlive() || runLockHolder(id) !== undefined;
  await relayProgress(id, () => isBusy() && Date.now() < deadline, runtime.progress);

  const last: Attempt<T> = isBusy() ? { is: 'taken' } : await attempt(raiseUnreported);
  if (last.is === 'at-rest') return last.result;
  if (last.is === 'taken') return conclude(walkOf(readRun(id), runtime), true);
  // The process that we waited for has left work undone. If it was not our own worker, we take over.
  if (first.is === 'taken') return drive(id, runtime, { ...options, patience: deadline - Date.now() });
  throw new Failure(
    'internal',
    `The work on run ${id} was interrupted.`,
    `Resume it with \`superhuman next --run ${id}\`.`,
  );
}

/** The worker's side, also for callers that have all the time it takes. False if another process has the lock. */
export async function driveToRest(id: string, runtime: Runtime, move?: Move): Promise<boolean> {
  const done = await withRunLock(id, runtime, (walk) => walkLeased(walk, { move, mayTakeLong: true }).then(() => true));
  return done ?? false;
}

/** Gives nothing when another process has the lock. */
export async function withRunLock<T>(
  id: string,
  runtime: Runtime,
  work: (walk: Walk) => Promise<T>,
): Promise<T | undefined> {
  const unlock = lockRun(id);
  if (!unlock) return undefined;
  try {
    return await work(walkOf(readRun(id), runtime));
  } finally {
    unlock();
  }
}

/** A worker has nobody to tell of an error, so the next command does, once. The one after it tries again. */
function raiseUnreported({ run, now }: Walk): void {
  const { failure } = run;
  if (!failure || failure.reported) return;
  failure.reported = true;
  saveRun(run, now());
  throw new Failure(failure.kind, failure.reason, failure.fix);
}

/** The background side of `step.startJob`. It ends with its run, and takes the repo's commands down with it. */
export async function doJob(id: string, name: string, runtime: Runtime): Promise<void> {
  const job = runtime.registry.jobs?.[name];
  if (!job) throw new Failure('bad-input', `There is no job named ${name}.`, 'Leave out --job.');
  const isWanted = (): boolean | undefined => unlessThrown(() => readRun(id).status !== 'ended');
  setInterval(() => isWanted() || process.exit(), SECOND).unref();
  await job(stepOf({ ...walkOf(readRun(id), runtime), save() {} }));
}
