// What a command does to a run from outside its walk, for the watcher and for `join` alike.

import type { Control } from '../../schemas/types/control.ts';
import { policy } from '../contribution/facts.ts';
import { Failure } from '../lib/errors.ts';
import { driveToRest, withRunLock } from '../runtime/driver.ts';
import { aborting, holding, type Move } from '../runtime/moves.ts';
import { moveTo, park, type Runtime, stepOf } from '../runtime/walk.ts';
import { stopWorker } from '../runtime/worker.ts';
import { INVITED_LOOP, unfinishedRun } from './control.ts';
import { closingComment, contribution, resumeAt } from './facts.ts';
import { acknowledgeCommands } from './listening.ts';
import { readThread } from './thread.ts';

/** Ends the runs that were told to stop, and gives their ids. `cancel` first ends what is at work on one. */
export async function endDismissed(
  { dismissed }: Control,
  runtime: Runtime,
  cancel?: (id: string) => Promise<void>,
): Promise<string[]> {
  const ids = dismissed.filter(unfinishedRun);
  for (const id of ids) {
    await cancel?.(id);
    await interrupt(id, aborting({ outcome: 'declined', reason: 'The run was told to stop.' }), runtime);
  }
  return ids;
}

export async function pauseRun(id: string, runtime: Runtime): Promise<void> {
  if (unfinishedRun(id)?.status === 'active') await interrupt(id, holding('It was paused from its thread.'), runtime);
  await withRunLock(id, runtime, async (walk) => {
    const step = stepOf(walk);
    if (walk.run.loop === INVITED_LOOP && policy.find(step)) await acknowledgeCommands(step, await readThread(step));
  });
}

/** Takes an escalated run back to where it gave up, with its work and with fresh tries. It does not walk it. */
export async function reviveRun(id: string, runtime: Runtime): Promise<void> {
  const isDone = await withRunLock(id, runtime, async (walk) => {
    const { run } = walk;
    const node = resumeAt.find(walk);
    if (run.status !== 'ended' || !node) return true;
    delete run.ending;
    closingComment.clear(walk);
    contribution.find(walk)?.returns.push({ node: run.node, points: [], isPersons: true });
    moveTo(walk, node, 'resumed');
    park(walk, { on: 'github', reason: 'It was told to go on.' });
    walk.save();
    return true;
  });
  if (!isDone) throw stillAtWork(id);
}

async function interrupt(id: string, move: Move, runtime: Runtime): Promise<void> {
  await stopWorker(id);
  if (!(await driveToRest(id, runtime, move))) throw stillAtWork(id);
}

function stillAtWork(id: string): Failure {
  return new Failure('held', `Run ${id} is still at work.`, 'It is told again at the next try.');
}
