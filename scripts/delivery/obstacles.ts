// The obstacles that any flow can meet, and that have the same way round in all of them.

import { checkoutOf, writerOf } from '../contribution/context.ts';
import { work } from '../contribution/facts.ts';
import { gitWrite } from '../git/locks.ts';
import type { Action } from '../github/outbox/actions.ts';
import type { Obstacle } from '../github/outbox/obstacle.ts';
import { ours } from '../lib/prose.ts';
import { type HookResult, pass, type Step, wait } from '../runtime/hook.ts';
import { updateContribution } from '../state/lease.ts';
import { hideEmail } from './commits.ts';

/** Gives nothing where the flow must decide. */
export async function workAround(
  step: Step,
  obstacle: Obstacle,
  actions: readonly Action[],
): Promise<HookResult<'unapproved'> | undefined> {
  if (obstacle.is === 'fork-not-ready') {
    const why = 'GitHub is still making the fork, which can take five minutes.';
    return wait('github', ours(why), why);
  }
  const published = actions.find((action) => action.kind === 'push')?.from;
  if (obstacle.is === 'private-email' && (await hideEmail(step, published))) return pass('unapproved');
  const isNewBranch = actions.some(({ kind }) => kind === 'open-pull-request');
  if (isNewBranch && (obstacle.is === 'diverged' || obstacle.is === 'branch-name-taken')) {
    await renameBranch(step);
    return pass('unapproved');
  }
  return undefined;
}

/** What the fork has under that name is left alone. Without a slash, no branch such as `fix` can be in the way. */
async function renameBranch(step: Step): Promise<void> {
  const branch = `${work.of(step).branch.replaceAll('/', '-')}-${step.run.id.split('-').at(-1)}`;
  await gitWrite(checkoutOf(step), ['branch', '--move', '--force', branch]);
  work.of(step).branch = branch;
  updateContribution(writerOf(step, 'opensource-contributor'), { branch });
}
