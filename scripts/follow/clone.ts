// An open pull request outlives its clone: all that is published can be fetched again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setUpCheckout } from '../checks/checks.ts';
import { checkoutOf, pullRequestOf, workspaceOf } from '../contribution/context.ts';
import { commands, policy, work } from '../contribution/facts.ts';
import { mayBeOut } from '../delivery/outbox.ts';
import { forgetRebase } from '../delivery/rebase.ts';
import { cloneRepo, fetchPullHead } from '../git/clone.ts';
import { remoteGit } from '../git/remote.ts';
import { ours, prose } from '../lib/prose.ts';
import { command } from '../runtime/commands.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step, wait } from '../runtime/hook.ts';
import { round } from './round.ts';

/** Until the branch is back, a fresh clone would pass for the person's rewrite of it. */
const isCloning = fact<true>('is_cloning');

export const hooks = { 'notice-lost-clone': hook(noticeLostClone, { outcomes: ['done', 'lost'] }) };

export function hasClone(step: Step): boolean {
  return existsSync(join(checkoutOf(step), '.git')) && !isCloning.find(step);
}

/** What a round had not sent went with the clone. Its comments are still unanswered, so it begins again. */
function noticeLostClone(step: Step): HookResult<'lost'> {
  if (step.run.ending || hasClone(step) || mayBeOut(step)) return pass();
  // The policy is the first thing that is read from a clone.
  if (!step.run.pull_request && policy.find(step)) return awaitClone(step);
  if (!round.find(step)) return pass();
  round.clear(step);
  return pass('lost');
}

/** Before anything is published, the clone holds the only copy of the work. */
function awaitClone(step: Step): HookResult {
  const { run } = step;
  const gone = prose`The run's clone is gone from ${ours(checkoutOf(step))}, and GitHub has no copy of its work.`;
  const reason = prose`${gone} Put it back and go on with ${command('next', run)}, \
    or end the run with ${command('abort', run)} and start again.`;
  return wait('person', reason, String(reason));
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
