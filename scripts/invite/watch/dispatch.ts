// Acts on one thread that has news. Every step can be taken twice.

import { isFinal } from '../../lib/errors.ts';
import { readConfig } from '../../state/config.ts';
import { readCommands, runFor, type Steering } from '../arm.ts';
import { isEngaged, itemKey, updateControl } from '../control.ts';
import type { Item } from '../facts.ts';
import { commandIn } from '../keywords.ts';
import { endDismissed, pauseRun } from '../steering.ts';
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
  await endDismissed(control, runtime, (id) => scheduler.cancel(id));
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
  await pauseRun(control.run_id, runtime);
}
