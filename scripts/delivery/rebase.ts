// Puts commits on another base, one at a time, so that a conflict can wait for the model and a kill loses nothing.

import { ownCommit } from '../contribution/commits.ts';
import { checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { resetTo } from '../git/branch.ts';
import { commitAs } from '../git/commit.ts';
import { commitOf } from '../git/git.ts';
import { keepBackup, readCommits } from '../git/history.ts';
import { pickCommit } from '../git/merge.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { footingOf } from './base.ts';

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

/** The commits of HEAD that a rebase takes along. What the work once stood on is the project's, dropped or not. */
export async function commitsBeyond(step: Step, ...bases: string[]): Promise<string[]> {
  const floor = footingOf(step) ?? [];
  const commits = await readCommits(checkoutOf(step), ['--no-merges', 'HEAD', '--not', ...bases.concat(floor)]);
  return commits.map(({ sha }) => sha);
}

/** All edits must have been committed. False if it has left conflicts in the checkout. */
export async function rebase(step: Step, commits: string[], onto: string): Promise<boolean> {
  const checkout = checkoutOf(step);
  const original = await commitOf(checkout);
  await keepBackup(checkout, original);
  rebasing.set(step, { original, at: await commitOf(checkout, onto), remaining: commits });
  step.save();
  return continueRebase(step);
}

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
