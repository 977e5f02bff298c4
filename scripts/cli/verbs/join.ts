import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { readCommands, requireAuthorizedUsers, runFor, type Steering } from '../../invite/arm.ts';
import {
  INVITED_LOOP,
  type Item,
  isEngaged,
  itemKey,
  OPERATOR,
  parseItem,
  updateControl,
} from '../../invite/control.ts';
import { Failure } from '../../lib/errors.ts';
import { isDrivenElsewhere, readRun } from '../../state/runs.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, type RunOptions } from '../runs/options.ts';
import { runtime } from '../runs/runtime.ts';

interface Options extends RunOptions {
  again?: boolean;
}

export function define(command: Command): void {
  addDriverFlags(command)
    .description("Join the work on somebody's issue or pull request, steered by the comments on its thread")
    .argument('<thread>', 'its URL, or owner/name#NUMBER')
    .option('--again', 'start afresh where an earlier run has ended')
    .action(async (thread: string, options: Options) => {
      const id = await runFor(await armed(parseItem(thread), options), runtime);
      if (isDrivenElsewhere(readRun(id))) {
        const fix = `If that session is gone, take the run over with \`superhuman next --run ${id}\`.`;
        throw new Failure('held', `Run ${id} is at work in another session.`, fix);
      }
      await driveAndReport(id, options, { isNew: true });
    });
}

/** The operator's own command is an invitation too. */
async function armed(item: Item, { again }: Options): Promise<Steering> {
  requireAuthorizedUsers();
  const steering = await readCommands(item, [], runtime);
  const { control, discussion } = steering;
  if (isEngaged(control)) return steering;
  if (control.invitation && !again) {
    throw new Failure('refused', `The work on ${itemKey(item)} has ended.`, 'To start afresh, add --again.');
  }
  const at = discussion.comments.at(-1)?.createdAt ?? discussion.createdAt;
  const invitation = { id: randomUUID(), url: discussion.url, by: OPERATOR, at };
  const { handled, dismissed } = control;
  const record = updateControl(item, () => ({ status: 'armed', loop: INVITED_LOOP, invitation, handled, dismissed }));
  return { ...steering, control: record };
}
