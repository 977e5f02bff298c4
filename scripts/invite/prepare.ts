// Getting a checkout ready for somebody else's issue or pull request. Whatever sets a rule comes from the base.

import { checkoutOf, issueNumberOf, workspaceOf, writerOf } from '../contribution/context.ts';
import { commands, policy, project, work } from '../contribution/facts.ts';
import { baseOf, setBase, trackingRef } from '../delivery/base.ts';
import { createBranch } from '../git/branch.ts';
import { fetchBranch, fetchPullHead } from '../git/clone.ts';
import { commitOf } from '../git/git.ts';
import { isOurs } from '../github/outbox/marker.ts';
import { prose, quote } from '../lib/prose.ts';
import { demandOf, ruleAgainstIssue } from '../policy/enforce.ts';
import { followGuides } from '../prepare/base.ts';
import { requireSandbox } from '../prepare/recipe/equip.ts';
import { keepThread, screenDiscussion } from '../prepare/thread.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { updateContribution } from '../state/lease.ts';
import { isAuthorized } from './comments/authority.ts';
import { contribution, harness, head, invitation, specFolder } from './facts.ts';
import { readHarness } from './harness.ts';
import { everythingSaid, isSteering } from './listening.ts';
import { claimSpecFolder, writeSpecFiles } from './spec-files.ts';
import { readThread } from './thread.ts';

/** For a repo in which the configured folder cannot be used. */
const LAST_RESORT = '.superhuman-specs';

export const hooks = {
  'obey-limits': hook(obeyLimits, { needs: [policy], outcomes: ['done', 'stop'] }),
  'read-harness': hook(takeHarness, { needs: [project], gives: [harness] }),
  'read-discussion': hook(readDiscussion, { needs: [invitation, contribution], outcomes: ['done', 'stop'] }),
  'join-branch': hook(joinBranch, { needs: [project, policy], gives: [work] }),
  'begin-work': hook(beginWork, {
    needs: [harness, contribution],
    gives: { selected: [specFolder], again: [specFolder, commands] },
    outcomes: ['selected', 'again'],
  }),
};

export function baseBranchOf(step: Step): string {
  return head.find(step)?.baseBranch ?? baseOf(step).branch;
}

/** An invitation lifts no rule of the project's. */
async function obeyLimits(step: Step): Promise<HookResult<'stop'>> {
  const rules = policy.of(step);
  const rule =
    (rules.max_open_prs === 0 && !head.find(step) && demandOf(rules, 'pr_limit')) ||
    (demandOf(rules, 'no_ai_on_starter_issues') && ruleAgainstIssue(rules, (await readThread(step)).discussion.labels));
  if (!rule) return pass();
  return stop(step, 'policy_refused', prose`The policy of ${step.repo} rules this work out.${quote(rule.quote)}`);
}

async function takeHarness(step: Step): Promise<HookResult> {
  const { checkout, origin } = await workspaceOf(step);
  const found = await readHarness(checkout, origin, await commitOf(checkout, trackingRef(baseBranchOf(step))));
  for (const warning of found.warnings) step.progress(warning);
  harness.set(step, found);
  return pass();
}

/** The thread is read once, here. What strangers add later never reaches the model. */
async function readDiscussion(step: Step): Promise<HookResult<'stop'>> {
  if (work.find(step)) return pass();
  const view = await readThread(step);
  const { discussion, authority } = view;
  if (discussion.head) head.set(step, discussion.head);
  const comments = (await everythingSaid(step, view)).filter(
    (post) => !isOurs(post, authority.ownIds) && !isSteering(step, view, post),
  );
  const others = { ...discussion, comments: comments.filter((post) => !isAuthorized(post, authority)) };
  const result = screenDiscussion(step, others);
  if (step.run.ending) return result;
  const authorized = comments.filter((post) => isAuthorized(post, authority));
  keepThread(step, { ...discussion, comments, commentCount: comments.length }, authorized);
  return result;
}

async function joinBranch(step: Step): Promise<HookResult> {
  // Trust in a repo does not reach the code that somebody offers to it from a fork.
  const safety = await requireSandbox({ repo: head.find(step)?.repo ?? step.repo });
  if (safety.kind !== 'pass') return safety;
  const workspace = await workspaceOf(step);
  const { checkout, origin } = workspace;
  if (work.find(step)) return pass();
  const number = issueNumberOf(step);
  const branch = `superhuman/${number}-${step.run.id.split('-').at(-1)}`;
  if (!head.find(step)) await followGuides(step);
  const base = await fetchBranch(checkout, origin, baseBranchOf(step));
  await createBranch(checkout, origin, branch, head.find(step) ? await fetchPullHead(checkout, origin, number) : base);
  const start = await commitOf(checkout);
  setBase(step, head.find(step) ? { branch: baseBranchOf(step) } : baseOf(step));
  work.set(step, { branch, baseRef: start, anchor: start });
  updateContribution(writerOf(step, 'opensource-contributor'), { branch });
  return pass();
}

async function beginWork(step: Step): Promise<HookResult<'selected' | 'again'>> {
  const name = `issue-${issueNumberOf(step)}`;
  const { specDir } = harness.of(step);
  const folders = [`${specDir}/${name}`, `${specDir}/${name}-${step.run.id}`, `${LAST_RESORT}/${name}-${step.run.id}`];
  specFolder.set(step, specFolder.find(step) ?? (await claimSpecFolder(checkoutOf(step), folders)));
  writeSpecFiles(step);
  // The recipe outlasts a goal.
  return pass(contribution.of(step).replaced && commands.find(step) ? 'again' : 'selected');
}
