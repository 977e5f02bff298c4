// Acts on one thread that has news. Every step can be taken twice.

import { Failure, isFinal } from '../../lib/errors.ts';
import { driveToRest } from '../../runtime/driver.ts';
import { aborting, holding, type Move } from '../../runtime/moves.ts';
import type { Runtime } from '../../runtime/walk.ts';
import { stopWorker } from '../../runtime/worker.ts';
import { readConfig } from '../../state/config.ts';
import { readCommands, runFor, type Steering } from '../arm.ts';
import { type Item, isEngaged, itemKey, unfinishedRun, updateControl } from '../control.ts';
import { commandIn } from '../keywords.ts';
import { callRun, type Scheduler } from './scheduler.ts';

/** Gives those of `newIds` that the thread does not show. GraphQL can lag behind the feed. */
export async function dispatch(item: Item, newIds: string[], scheduler: Scheduler): Promise<string[]> {
  const steering = await readCommands(item, newIds, scheduler.runtime);
  await follow(steering, newIds, scheduler);
  const shown = new Set(steering.discussion.comments.map(({ id }) => id));
  return newIds.filter((id) => !shown.has(id));
}

async function follow(steering: Steering, newIds: string[], scheduler: Scheduler): Promise<void> {
  const { runtime } = scheduler;
  const { item, control, authorized } = steering;
  for (const { id, body, url } of authorized) {
    if (!newIds.includes(id) || commandIn(body, readConfig().keywords) !== 'ambiguous') continue;
    runtime.progress(`${url} gives two different commands, so neither is followed.`);
  }
  for (const id of control.dismissed.filter(unfinishedRun)) {
    await scheduler.cancel(id);
    await interrupt(id, aborting({ outcome: 'declined', reason: 'The run was told to stop.' }), runtime);
  }
  if (!isEngaged(control)) return;
  if (control.status === 'armed') {
    const id = await runFor(steering, runtime).catch((error) => {
      if (isFinal(error)) updateControl(item, (current = control) => ({ ...current, status: 'stopped' }));
      throw error;
    });
    return callRun(id, itemKey(item));
  }
  if (!control.run_id) return;
  await scheduler.cancel(control.run_id);
  if (unfinishedRun(control.run_id)?.status !== 'active') return;
  await interrupt(control.run_id, holding('It was paused from its thread.'), runtime);
}

async function interrupt(id: string, move: Move, runtime: Runtime): Promise<void> {
  await stopWorker(id);
  if (await driveToRest(id, runtime, move)) return;
  throw new Failure('held', `Run ${id} is still at work.`, 'It is told again at the next poll.');
}
