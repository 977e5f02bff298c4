// A batch keeps no account of its runs' progress. Each call reads them afresh, so any process can take it up.
import type { Batch } from '../../schemas/types/batches.ts';
import type { Runtime } from '../runtime/walk.ts';
import { isOverBudget } from './budget.ts';
import { launch } from './launch.ts';
import { type MemberState, stateOf } from './members.ts';
import { type BatchKind, saveBatch } from './store.ts';

/**
 * - `work`: drive these runs, or hand them to subagents.
 * - `wait`: these runs were handed out and have not come to rest.
 * - `approve`: put these runs' questions to the person.
 */
export interface BatchTask {
  action: 'work' | 'wait' | 'approve' | 'summary';
  /** The members that the action is about. */
  concerned: MemberState[];
}

/** A caller that `isContinuing` has had the earlier briefs, so no run is handed out and no question is put twice. */
export async function advanceBatch(
  kind: BatchKind,
  batch: Batch,
  runtime: Runtime,
  { isContinuing }: { isContinuing: boolean },
): Promise<BatchTask> {
  if (batch.ended_at) return { action: 'summary', concerned: [] };
  if (isOverBudget(batch, runtime.now())) Object.assign(batch, { called_off: true, stopped: 'Its budget is spent.' });
  if (!batch.called_off) await launch(kind, batch, runtime);
  const states = batch.members.map(stateOf);
  for (const { member, status } of states) {
    if (!isContinuing || status !== 'working') delete member.handed_out;
    if (!isContinuing) delete member.asked;
  }
  const task = nextTask(batch, states);
  for (const { member, run } of task.concerned) {
    if (task.action === 'work') member.handed_out = true;
    if (task.action === 'approve') member.asked = run?.question?.digest;
  }
  if (task.action === 'summary') batch.ended_at = runtime.now().toISOString();
  saveBatch(kind, batch);
  return task;
}

/** Questions come last, so that a person who is away holds up no work. */
function nextTask({ called_off }: Batch, states: MemberState[]): BatchTask {
  const working = called_off ? [] : states.filter(({ status }) => status === 'working');
  const tasks: BatchTask[] = [
    { action: 'work', concerned: working.filter(({ member }) => !member.handed_out) },
    { action: 'wait', concerned: working },
    { action: 'approve', concerned: states.filter(hasNewQuestion) },
  ];
  return tasks.find(({ concerned }) => concerned.length > 0) ?? { action: 'summary', concerned: [] };
}

function hasNewQuestion({ member, status, run }: MemberState): boolean {
  return status === 'asking' && member.asked !== run?.question?.digest;
}
