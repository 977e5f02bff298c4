// Puts commits on another base, one at a time, so that a conflict can wait for the model and a kill loses nothing.

import { ownCommit } from '../contribution/commits.ts';
import { checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { work } from '../contribution/facts.ts';
import { resetTo } from '../git/branch.ts';
import { commitAs } from '../git/commit.ts';
import { commitOf } from '../git/git.ts';
import { keepBackup, readCommits } from '../git/history.ts';
import { pickCommit } from '../git/merge.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { forkPointOf } from './base.ts';

interface Rebase {
  tip?: string;
  onto: string;
  without?: string[];
}

interface Rebasing {
  /** Where HEAD stood before. A branch keeps it too. */
  original: string;
  /** What the remaining commits go on top of. */
  at: string;
  remaining: string[];
  /** The first of them is in the checkout, with its conflicts marked. */
  isConflicted?: boolean;
}

const rebasing = fact<Rebasing>('rebasing');

export function isRebasing(step: Step): boolean {
  return rebasing.find(step) !== undefined;
}

/**
 * Puts the commits of `tip` that neither `onto` nor `without` holds on top of `onto`, and the branch at the result. All
 * edits must have been committed. One that is under way goes on instead. False if conflicts wait in the checkout.
 */
export async function rebase(step: Step, { tip = 'HEAD', onto, without = [] }: Rebase): Promise<boolean> {
  if (isRebasing(step)) return continueRebase(step);
  const checkout = checkoutOf(step);
  // What the work once stood on is the project's, dropped or not.
  const excluded = [onto, ...without].concat(forkPointOf(step) ?? []);
  const commits = await readCommits(checkout, ['--no-merges', tip, '--not', ...excluded]);
  const original = await commitOf(checkout);
  await keepBackup(checkout, original);
  rebasing.set(step, { original, at: await commitOf(checkout, onto), remaining: commits.map(({ sha }) => sha) });
  step.save();
  return continueRebase(step);
}

/** Moves the branch to a commit and takes nothing along. A backup keeps what it held. */
export async function startOver(step: Step, commit: string): Promise<void> {
  await rebase(step, { tip: commit, onto: commit });
}

/** False while conflicts wait in the checkout. */
export async function continueRebase(step: Step): Promise<boolean> {
  const state = rebasing.find(step);
  if (!state) return true;
  if (state.isConflicted) return false;
  const { checkout, origin } = await workspaceOf(step);
  await resetTo({ checkout, origin }, state.at);
  for (const commit of [...state.remaining]) {
    if (!(await pickCommit(checkout, origin, commit, await personOf(step)))) {
      state.isConflicted = true;
      return false;
    }
    await commitPicked(step);
  }
  rebasing.clear(step);
  // On an open pull request, later edits become a commit of their own.
  if (step.run.pull_request) work.of(step).anchor = state.at;
  return true;
}

/** Commits what is in the checkout under the waiting commit's author and message. Throws if markers remain. */
export async function commitPicked(step: Step): Promise<void> {
  const state = rebasing.find(step);
  const [commit, ...remaining] = state?.remaining ?? [];
  if (!state || !commit) return;
  const checkout = checkoutOf(step);
  // A kill can come between making the commit and storing that it is made.
  if ((await commitOf(checkout)) === state.at) await commitAs(checkout, commit, await personOf(step));
  const head = await commitOf(checkout);
  if (ownCommit.find(step) === commit && head !== state.at) ownCommit.set(step, head);
  Object.assign(state, { at: head, remaining, isConflicted: undefined });
}

export async function abortRebase(step: Step): Promise<void> {
  const state = rebasing.find(step);
  if (!state) return;
  await resetTo(await workspaceOf(step), state.original);
  rebasing.clear(step);
}

export function forgetRebase(step: Step): void {
  rebasing.clear(step);
}
