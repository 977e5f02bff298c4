// An open pull request outlives its clone: all that is published can be fetched again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setUpCheckout } from '../checks/checks.ts';
import { checkoutOf, pullRequestOf, workspaceOf } from '../contribution/context.ts';
import { commands, work } from '../contribution/facts.ts';
import { mayBeOut } from '../delivery/outbox.ts';
import { forgetRebase } from '../delivery/rebase.ts';
import { cloneRepo, fetchPullHead } from '../git/clone.ts';
import { remoteGit } from '../git/remote.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { round } from './round.ts';

/** Until the branch is back, a fresh clone would pass for the person's rewrite of it. */
const isCloning = fact<true>('is_cloning');

export const hooks = { 'notice-lost-clone': hook(noticeLostClone, { outcomes: ['done', 'lost'] }) };

export function hasClone(step: Step): boolean {
  return existsSync(join(checkoutOf(step), '.git')) && !isCloning.find(step);
}

/** What a round had not sent went with the clone. Its comments are still unanswered, so it begins again. */
function noticeLostClone(step: Step): HookResult<'lost'> {
  if (!round.find(step) || step.run.ending || hasClone(step) || mayBeOut(step)) return pass();
  round.clear(step);
  return pass('lost');
}

export async function ensureClone(step: Step): Promise<void> {
  if (hasClone(step)) return;
  isCloning.set(step, true);
  forgetRebase(step);
  step.save();
  step.progress(`Cloning ${step.repo} again.`);
  const workspace = await workspaceOf(step);
  const { checkout, origin } = workspace;
  await cloneRepo(origin, checkout);
  const head = await fetchPullHead(checkout, origin, pullRequestOf(step).number);
  await remoteGit(checkout, origin, ['switch', '--quiet', '--no-track', '--force-create', work.of(step).branch, head]);
  await setUpCheckout(workspace, commands.of(step));
  work.of(step).anchor = head;
  round.of(step).published = head;
  isCloning.clear(step);
}
