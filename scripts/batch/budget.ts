// A session does not tell us its tokens, so a batch's budget is time.
import type { Batch } from '../../schemas/types/batches.ts';
import { elapsed } from '../lib/time.ts';
import { latestBatch } from './store.ts';

export function isOverBudget({ deadline, ended_at }: Batch, now: Date): boolean {
  return !ended_at && deadline !== undefined && elapsed(deadline, now) >= 0;
}

/** Why the model is to do no more for this run now, if it belongs to a batch whose time is up. */
export function whyOutOfTime(run: string, now: Date): string | undefined {
  const kind = (['loop', 'fleet'] as const).find((kind) => {
    const batch = latestBatch(kind);
    return batch && isOverBudget(batch, now) && batch.members.some(({ run_id }) => run_id === run);
  });
  return kind && `The ${kind}'s budget is spent. The work is kept, to resume after \`superhuman ${kind} --continue\`.`;
}
