// The branch that a change is offered to. It can move, be rewritten or be renamed while a run waits.

import { checkoutOf, workspaceOf } from '../contribution/context.ts';
import { baseline, profile, project, work } from '../contribution/facts.ts';
import { fetchBranch } from '../git/clone.ts';
import { isAncestor, tryGit } from '../git/git.ts';
import { fetchIdentity } from '../github/identity.ts';
import { fetchCurrent } from '../github/outbox/pull-requests.ts';
import { Failure } from '../lib/errors.ts';
import { codeSpan } from '../lib/markdown.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';

export interface Base {
  branch: string;
  /** Why it is this one, as Markdown for the preview. The default branch needs no reason. */
  reason?: string;
}

const USUAL = 'Nearly all recent pull requests went there.';

export const base = fact<Base>('base');
export const forkPoint = fact<string>('fork_point');

export function baseOf(step: Step): Base {
  const { defaultBranch } = project.of(step);
  const branch = profile.find(step)?.default_branch ?? defaultBranch;
  return base.find(step) ?? { branch, reason: branch === defaultBranch ? undefined : USUAL };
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

/** Gives the base's tip, or that of the branch which has taken its place. */
export async function fetchBase(step: Step): Promise<string> {
  const { branch } = baseOf(step);
  const { checkout, origin } = await workspaceOf(step);
  // Notes the fork point. After the fetch, a commit that we took in and the base has dropped would pass for ours.
  await hasLostBase(step);
  try {
    return await fetchBranch(checkout, origin, branch);
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'bad-input') throw error;
    setBase(step, await successorOf(step, branch));
    return fetchBranch(checkout, origin, baseOf(step).branch);
  }
}

/** GitHub moves an open pull request along when its base is renamed. */
async function successorOf(step: Step, gone: string): Promise<Base> {
  const github = await step.github();
  const { pull_request } = step.run;
  if (pull_request) return { branch: (await fetchCurrent(github, step.repo, pull_request.number)).baseBranch };
  const { defaultBranch } = await fetchIdentity(github, step.repo);
  return { branch: defaultBranch, reason: `${codeSpan(gone)} is gone, and this is the default branch.` };
}

/** The project's commit that the work stood on when it was last seen to be in the base. */
export function forkPointOf(step: Step): string | undefined {
  return forkPoint.find(step) ?? baseline.find(step)?.commit;
}

/** Whether the base has dropped a commit that the work stands on, which GitHub would then show as ours. */
export async function hasLostBase(step: Step): Promise<boolean> {
  const known = forkPointOf(step);
  const checkout = checkoutOf(step);
  const start = await startOf(step, 'HEAD');
  if (!known || known === start) return false;
  const isKept = start !== undefined && (await isAncestor(checkout, known, start));
  if (!isKept && (await isAncestor(checkout, known, 'HEAD'))) return true;
  if (start) forkPoint.set(step, start);
  return false;
}

/** Where a commit leaves the base. GitHub shows all that it holds beyond that. */
export async function startOf(step: Step, commit: string): Promise<string | undefined> {
  return (await tryGit(checkoutOf(step), ['merge-base', trackingRef(baseOf(step).branch), commit])).stdout || undefined;
}
