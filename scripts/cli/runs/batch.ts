// What `loop` and `fleet` share: choose the batch that is meant, take it a step on, and print what to do next.
import { type Command, Option } from 'commander';
import type { Batch, BatchMember } from '../../../schemas/types/batches.ts';
import { advanceBatch } from '../../batch/advance.ts';
import { batchBrief, subagentPrompt } from '../../batch/brief.ts';
import { type MemberState, stateOf } from '../../batch/members.ts';
import { type BatchKind, latestBatch } from '../../batch/store.ts';
import { requireSafeFolder } from '../../doctor/working-folder.ts';
import { Failure } from '../../lib/errors.ts';
import type { Target } from '../../lib/repo.ts';
import { inQuotes } from '../../lib/text.ts';
import { HOUR, later, MINUTE } from '../../lib/time.ts';
import { costOf } from '../../state/cost.ts';
import { isDrivenElsewhere } from '../../state/runs.ts';
import { addDefaultsFlag, type DefaultsOption, requirePreferences } from '../finder/options.ts';
import { type JsonOption, report } from '../io.ts';
import { runtime } from './runtime.ts';

export const DEFAULT_SIZE = 3;

export interface BatchOptions extends JsonOption, DefaultsOption {
  continue?: boolean;
  stop?: boolean;
  /** In milliseconds. */
  budget?: number;
}

/** The finder chooses the repos unless they are named. */
export interface Order {
  size: number;
  targets?: Target[];
}

export function addBatchFlags(command: Command): Command {
  return addDefaultsFlag(command)
    .option('--continue', 'go on from the last brief; once it has ended, print its summary again')
    .addOption(new Option('--stop', 'start no more work, and keep its runs as they are').conflicts('continue'))
    .option(
      '--budget <time>',
      'stop work after this long from now, such as 90m or 2h, and keep what is done',
      parseTime,
    )
    .option('--json', 'print JSON');
}

export async function runBatch(kind: BatchKind, order: Order | undefined, options: BatchOptions): Promise<void> {
  if (!options.stop) requireSafeFolder();
  const isContinuing = Boolean(options.continue || options.stop);
  const batch = isContinuing ? existing(kind, order) : (resumed(kind, order) ?? begun(kind, order, options));
  if (options.stop && !batch.ended_at) batch.called_off = true;
  if (options.budget && !batch.ended_at) batch.deadline = later(runtime.now(), options.budget);
  const task = await advanceBatch(kind, batch, runtime, { isContinuing });
  const runs = task.concerned.flatMap(({ run }) => run ?? []);
  const isDispatch = kind === 'fleet' && task.action === 'work';
  const result = {
    action: task.action,
    runs: runs.map(({ id }) => id),
    prompts: isDispatch ? runs.map(subagentPrompt) : undefined,
    size: batch.size,
    stopped: batch.stopped,
    members: batch.members.map(stateOf).map(toJson),
    brief: batchBrief(kind, batch, task),
  };
  report(options, result, ({ brief }) => String(brief));
}

function parseTime(typed: string): number {
  const [, count, unit] = /^(\d{1,4}(?:\.\d+)?) ?(m|min|h)?$/i.exec(typed.trim()) ?? [];
  if (Number(count) > 0) return Number(count) * (unit?.toLowerCase() === 'h' ? HOUR : MINUTE);
  throw new Failure('bad-input', `${inQuotes(typed, 40)} is not a time.`, 'Give minutes or hours, such as 90m or 2h.');
}

function existing(kind: BatchKind, order: Order | undefined): Batch {
  if (order) {
    throw new Failure('bad-input', '--continue and --stop take no count or repo.', 'Leave out one or the other.');
  }
  const batch = latestBatch(kind);
  if (batch) return batch;
  throw new Failure('bad-input', `There has been no ${kind}.`, `Begin one with \`superhuman ${kind}\`.`);
}

function resumed(kind: BatchKind, order: Order | undefined): Batch | undefined {
  const batch = latestBatch(kind);
  if (!batch || batch.ended_at || batch.called_off) return undefined;
  const end = `end it with \`superhuman ${kind} --stop\``;
  if (batch.members.map(stateOf).some(({ run }) => run && isDrivenElsewhere(run))) {
    throw new Failure('held', `A ${kind} is at work in another session.`, `Let it finish, or ${end}.`);
  }
  if (!order || isSameOrder(batch, order)) return batch;
  throw new Failure('held', `Another ${kind} is unfinished.`, `Resume it with \`superhuman ${kind}\`, or ${end}.`);
}

function isSameOrder({ size, members }: Batch, order: Order): boolean {
  const isMember = ({ repo, number }: Target): boolean =>
    members.some((member) => member.repo === repo && member.issue === number);
  return size === order.size && (order.targets ?? []).every(isMember);
}

function begun(kind: BatchKind, order: Order | undefined, options: BatchOptions): Batch {
  const { size = DEFAULT_SIZE, targets } = order ?? {};
  if (!targets) requirePreferences(options, kind);
  const members = (targets ?? []).map(({ repo, number }): BatchMember => ({ repo, issue: number }));
  return { started_at: runtime.now().toISOString(), size, members };
}

function toJson({ member, status, run, failure }: MemberState): object {
  return {
    repo: run?.repo ?? member.repo,
    issue: run?.issue?.number ?? member.issue,
    run_id: member.run_id,
    status,
    node: run?.node,
    score: run?.scores.at(-1)?.final,
    outcome: run?.ending?.outcome,
    cost: run && costOf(run),
    pr_url: run?.pull_request?.url,
    failure,
  };
}
