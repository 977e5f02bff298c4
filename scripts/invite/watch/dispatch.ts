// Acts on one thread that has news. Every step can be taken twice.

import type { Address } from '../../github/queries.ts';
import { isFinal } from '../../lib/errors.ts';
import { readConfig } from '../../state/config.ts';
import { commandIn } from '../comments/keywords.ts';
import { isEngaged, itemKey, updateControl } from '../control.ts';
import { readCommands, runFor, type ThreadState } from '../start.ts';
import { endDismissed, pauseRun } from '../steering.ts';
import { type Scheduler, wakeRun } from './scheduler.ts';

/** Gives those of `newIds` that the thread does not show. GraphQL can lag behind the feed. */
export async function dispatch(item: Address, newIds: string[], scheduler: Scheduler): Promise<string[]> {
  const state = await readCommands(item, newIds, scheduler.runtime);
  await follow(state, newIds, scheduler);
  const shown = new Set(state.discussion.comments.map(({ id }) => id));
  return newIds.filter((id) => !shown.has(id));
}

async function follow(state: ThreadState, newIds: string[], scheduler: Scheduler): Promise<void> {
  const { runtime } = scheduler;
  const { item, control, authorized } = state;
  for (const { id, body, url } of authorized) {
    if (!newIds.includes(id) || commandIn(body, readConfig().keywords) !== 'ambiguous') continue;
    runtime.progress(`${url} gives two different commands, so neither is followed.`);
  }
  await endDismissed(control, runtime, (id) => scheduler.cancel(id));
  if (!isEngaged(control)) return;
  if (control.status === 'armed') {
    const id = await runFor(state, runtime).catch((error) => {
      if (isFinal(error)) updateControl(item, (current = control) => ({ ...current, status: 'stopped' }));
      throw error;
    });
    return wakeRun(id, itemKey(item));
  }
  if (!control.run_id) return;
  await scheduler.cancel(control.run_id);
  await pauseRun(control.run_id, runtime);
}
