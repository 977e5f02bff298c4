import type { Command } from 'commander';
import type { Run } from '../../../schemas/types/run.ts';
import { Failure } from '../../lib/errors.ts';
import { withRunLock } from '../../runtime/driver.ts';
import { aborting, MoveRefused } from '../../runtime/moves.ts';
import { stopWorker } from '../../runtime/worker.ts';
import { leaseConflict } from '../../state/holder.ts';
import { readRun, repoOf } from '../../state/runs.ts';
import { readState } from '../../state/state.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';
import { runtime } from '../runs/runtime.ts';

const MAX_TRIES = 4;
const ENDING = { outcome: 'declined', reason: 'The run was called off with `superhuman abort`.' } as const;

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description('End a run and free its repo. Its checkout is kept, and a pull request stays as it is')
    .action((options: RunOptions) => abort(readRun(chosenRun(options)), options));
}

async function abort(run: Run, options: RunOptions, triesLeft = MAX_TRIES): Promise<void> {
  const repo = repoOf(run);
  await stopWorker(run.id);
  const contribution = readState('current_contribution.json', { repo });
  const isShutOut = leaseConflict(contribution, { repo, run: run.id, now: runtime.now() }) !== undefined;
  if (isShutOut) await endWithoutLease(run.id);
  try {
    await driveAndReport(run.id, options, { move: isShutOut ? undefined : aborting(ENDING), isNew: false });
  } catch (error) {
    // A command that was waiting for the worker takes its place, and must be stopped as well.
    if (!(error instanceof MoveRefused) || error.kind !== 'held' || triesLeft === 1) throw error;
    await abort(run, options, triesLeft - 1);
  }
}

/** Another run has the repo's state, so only this run's own record is touched. */
async function endWithoutLease(id: string): Promise<void> {
  const isEnded = await withRunLock(id, runtime, async ({ run, save }) => {
    Object.assign(run, { status: 'ended', ending: run.ending ?? ENDING, waiting: undefined, question: undefined });
    save();
    return true;
  });
  if (!isEnded) throw new Failure('held', `Run ${id} is still at work.`, 'Try again in a moment.');
}
