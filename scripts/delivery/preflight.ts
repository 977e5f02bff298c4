// What is looked at again before anybody is asked, and once more before anything is sent. Weeks can lie between.

import { hidesEmail } from '../contribution/commits.ts';
import { workspaceOf } from '../contribution/context.ts';
import { fetchBranch } from '../git/clone.ts';
import type { Repo } from '../lib/repo.ts';
import { policyChanges, refusalOf } from '../policy/accept.ts';
import { haveGuidesBeenRead } from '../policy/guides.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, pass, type Step, stop } from '../runtime/hook.ts';
import { baseOf, fetchBase, hasLostBase } from './base.ts';
import { commitNotices } from './commits.ts';
import { requireParties } from './parties.ts';

const LOST_BASE =
  'Its base was rewritten or changed, so the pull request shows commits that are not yours. Ask for a rebase.';
const HIDDEN_EMAIL =
  'GitHub keeps your address private, so your commits carry its noreply address. Set `user.email` in git to that.';

/** Every hook that asks or sends can leave by these. */
export const PREFLIGHT_OUTCOMES = ['stop', 'unread'] as const;
export type PreflightOutcome = (typeof PREFLIGHT_OUTCOMES)[number];

/** What the last preflight found that the person must know, as Markdown. A yes is bound to it. */
export const notices = fact<string[]>('notices');

/** Gives nothing where the way is clear. */
export async function preflight(step: Step): Promise<HookResult<PreflightOutcome> | undefined> {
  const { repo, defaultBranch, ownerFiles } = await requireParties(step, { withOwnerFiles: true });
  const { checkout, origin } = await workspaceOf(step);
  const baseTip = await fetchBase(step);
  // The rules stand on the default branch.
  const tip = baseOf(step).branch === defaultBranch ? baseTip : await fetchBranch(checkout, origin, defaultBranch);
  if (!(await haveGuidesBeenRead(step, tip, ownerFiles))) return pass('unread');
  const refusal = refusalOf(step);
  if (refusal) return stop(step, 'policy_refused', refusal);
  notices.set(step, [...policyChanges(step), ...(await noticesOf(step, repo))]);
  return undefined;
}

async function noticesOf(step: Step, name: Repo): Promise<string[]> {
  const isOpen = step.run.pull_request !== undefined;
  const found = [
    name !== step.repo && `${step.repo} has been renamed or transferred, and is now ${name}.`,
    isOpen && (await hasLostBase(step)) && LOST_BASE,
    !isOpen && hidesEmail.find(step) === true && HIDDEN_EMAIL,
  ];
  return [...found.filter((notice) => notice !== false), ...(await commitNotices(step))];
}
