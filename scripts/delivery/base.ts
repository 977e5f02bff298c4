// The branch that a change is offered to. It can move, be rewritten or be renamed while a run waits.
import { checkoutOf, workspaceOf } from '../contribution/context.ts';
import { baseline, profile, project, work } from '../contribution/facts.ts';
import { fetchBranch } from '../git/clone.ts';
import { isAncestor } from '../git/git.ts';
import { Failure } from '../lib/errors.ts';
import { codeSpan } from '../lib/markdown.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';

export interface Base {
  branch: string;
  /** Why it is this one, as Markdown for the preview. The default branch needs no reason. */
  reason?: string;
}

export const base = fact<Base>('base');

export function baseOf(step: Step): Base {
  return base.find(step) ?? { branch: profile.find(step)?.default_branch ?? project.of(step).defaultBranch };
}

/** Where the checkout keeps the project's branch. */
export function trackingRef(branch: string): string {
  return `refs/remotes/origin/${branch}`;
}

export function setBase(step: Step, chosen: Base): void {
  const current = work.find(step);
  // Work on somebody else's branch is measured from where we joined it.
  if (current?.baseRef.startsWith(trackingRef(''))) current.baseRef = trackingRef(chosen.branch);
  base.set(step, chosen);
}

/** Gives the base's tip. The default branch takes the place of a base that is gone. */
export async function fetchBase(step: Step, defaultBranch: string): Promise<string> {
  const { branch } = baseOf(step);
  const { checkout, origin } = await workspaceOf(step);
  try {
    return await fetchBranch(checkout, origin, branch);
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'bad-input' || branch === defaultBranch) throw error;
    setBase(step, { branch: defaultBranch, reason: `${codeSpan(branch)} is gone, and this is the default branch.` });
    return fetchBranch(checkout, origin, defaultBranch);
  }
}

/** Whether the base has dropped the commit that the work stands on, which GitHub would then show as ours. */
export async function hasLostBase(step: Step): Promise<boolean> {
  return !(await isAncestor(checkoutOf(step), baseline.of(step).commit, trackingRef(baseOf(step).branch)));
}
