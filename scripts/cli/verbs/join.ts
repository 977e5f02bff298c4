import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { commandIn } from '../../invite/comments/keywords.ts';
import {
  INVITED_LOOP,
  isEngaged,
  isResumable,
  itemKey,
  OPERATOR,
  parseItem,
  updateControl,
} from '../../invite/control.ts';
import { readCommands, requireAuthorizedUsers, runFor, type ThreadState } from '../../invite/start.ts';
import { endDismissed } from '../../invite/steering.ts';
import { Failure } from '../../lib/errors.ts';
import { readConfig } from '../../state/config.ts';
import { isDrivenElsewhere, readRun } from '../../state/runs.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, type RunOptions } from '../runs/options.ts';
import { runtime } from '../runs/runtime.ts';

interface Options extends RunOptions {
  again?: boolean;
  resume?: boolean;
}

export function define(command: Command): void {
  addDriverFlags(command)
    .description("Join the work on somebody's issue or pull request, steered by the comments on its thread")
    .argument('<thread>', 'its URL, or owner/name#NUMBER')
    .option('--again', 'start afresh where an earlier run has ended')
    .option('--resume', 'go on with a run that has escalated')
    .action(async (thread: string, options: Options) => {
      requireAuthorizedUsers();
      const state = await readCommands(parseItem(thread), [], runtime);
      const stopped = (await endDismissed(state.control, runtime)).at(-1);
      if (stopped && !options.again && !isEngaged(state.control)) {
        return driveAndReport(stopped, options, { isNew: true });
      }
      const id = await runFor(armed(state, options), runtime);
      if (isDrivenElsewhere(readRun(id))) {
        const fix = `If that session is gone, take the run over with \`superhuman next --run ${id}\`.`;
        throw new Failure('held', `Run ${id} is at work in another session.`, fix);
      }
      await driveAndReport(id, options, { isNew: true });
    });
}

/** The operator's own command is an invitation too. */
function armed(state: ThreadState, { again, resume }: Options): ThreadState {
  const { item, control, discussion, authorized } = state;
  if (isEngaged(control)) return state;
  const canResume = isResumable(control);
  if (resume && canResume) {
    return { ...state, control: updateControl(item, () => ({ ...control, status: 'armed', is_resuming: true })) };
  }
  const hadRun = control.run_id !== undefined || control.dismissed.length > 0;
  if (resume || (hadRun && !again)) {
    const fix = `${canResume ? 'To go on with its work, add --resume. ' : ''}To start afresh, add --again.`;
    throw new Failure('refused', `The work on ${itemKey(item)} has ended${resume ? ', or never began' : ''}.`, fix);
  }
  // An invitation that no run has answered yet keeps its choice of phases, unless a later command overtook it.
  const { keywords } = readConfig();
  const last = control.invitation ? undefined : authorized.findLast(({ body }) => commandIn(body, keywords));
  const id = last && commandIn(last.body, keywords) === 'contribute' ? last.id : randomUUID();
  const at = discussion.comments.at(-1)?.createdAt ?? discussion.createdAt;
  const invitation = { id, url: discussion.url, by: OPERATOR, at };
  const { handled, dismissed } = control;
  const record = updateControl(item, () => ({ status: 'armed', loop: INVITED_LOOP, invitation, handled, dismissed }));
  return { ...state, control: record };
}
