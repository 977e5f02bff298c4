// The gate at which a goal is frozen. A later goal comes through it again.

import { PLAN_FILE } from '../build/background.ts';
import { plan, project, statement } from '../contribution/facts.ts';
import { PREFLIGHT_OUTCOMES, type PreflightOutcome } from '../delivery/preflight.ts';
import type { Post } from '../github/comments.ts';
import { codeBlock } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { removeRunFile } from '../state/run-files.ts';
import { isAuthorized } from './comments/authority.ts';
import { type Goal, goalFault, goalIn } from './comments/goal.ts';
import { phasesOf } from './comments/phases.ts';
import { contribution, invitation, rework } from './facts.ts';
import { answersTo, ask, hint } from './prompt.ts';
import { acknowledge, awaiting, type Held, isQuotable, readThread, type ThreadView } from './thread.ts';

const FORM = codeBlock(
  'Goal: what should be true afterwards\n\nSuccess criteria:\n- something that can be checked\n- another',
);
const REPLACED = 'The goal has been replaced. The checkout holds work for the old one: keep only what serves the new.';

interface Stated {
  post: Post;
  goal: Goal;
}

export const hooks = {
  'post-goal-request': hook(postGoalRequest, {
    needs: [project, invitation],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'classify-goal': hook(classifyGoal, {
    needs: [project, invitation],
    gives: { defined: [contribution] },
    outcomes: ['defined', ...PREFLIGHT_OUTCOMES],
  }),
};

async function postGoalRequest(step: Step): Promise<HookResult<PreflightOutcome>> {
  const view = await readThread(step);
  if (contribution.find(step) || newGoalIn(step, view)) return pass();
  return (await requestGoal(step, view)) ?? pass();
}

/** Once, and once more for each goal that lacks a part. */
function requestGoal(step: Step, view: ThreadView): Promise<Held | undefined> {
  const last = statedGoals(step, view).at(-1);
  const request = last
    ? `[This goal](${last.post.url}) cannot be used yet: ${goalFault(last.goal)}. Please give it in this form:`
    : '**The work needs a goal first,** in a comment of this form:';
  return ask(step, `goal ${last?.post.id ?? 'request'}`, joinBlocks(request, FORM));
}

async function classifyGoal(step: Step): Promise<HookResult<'defined' | PreflightOutcome>> {
  const view = await readThread(step);
  const fresh = newGoalIn(step, view);
  if (fresh) await freeze(step, fresh);
  if (contribution.find(step)) return pass('defined');
  const held = await requestGoal(step, view);
  if (held) return held;
  const { answers } = await answersTo(step, view, () => false);
  await hint(step, answers, 'Comment with a `Goal:` line and a `Success criteria:` list.');
  return awaiting(step, prose`give a goal with its success criteria`);
}

/** The latest complete goal, unless it is the one in force, or older: deleting a goal brings back no earlier one. */
export function newGoalIn(step: Step, view: ThreadView): Stated | undefined {
  const latest = statedGoals(step, view).findLast(({ goal }) => goalFault(goal) === undefined);
  const current = contribution.find(step)?.goal;
  if (!latest || !current) return latest;
  const { post, goal } = latest;
  const wordsOf = ({ statement, criteria }: Goal): string => [statement, ...criteria].join('\n');
  const isLater = post.url === current.url || post.createdAt >= (current.at ?? invitation.of(step).at);
  return isLater && wordsOf(goal) !== wordsOf(current) ? latest : undefined;
}

/** The whole thread is read, because the goal can stand in the comment that armed the run, or before it. */
function statedGoals({ graph }: Step, { discussion, authority, authorized }: ThreadView): Stated[] {
  const { keywords } = readConfig();
  return [...(isAuthorized(discussion, authority) ? [discussion] : []), ...authorized].flatMap((post) => {
    const goal = goalIn(post.body, keywords, phasesOf(graph));
    return goal ? { post, goal } : [];
  });
}

async function freeze(step: Step, { post, goal: words }: Stated): Promise<void> {
  const earlier = contribution.find(step);
  const goal = { ...words, by: (post.editor ?? post.author).login, url: post.url };
  const source = { at: post.createdAt, isQuotable: await isQuotable(step, goal.statement, ...goal.criteria) };
  if (earlier) {
    await acknowledge(step, post.url === step.run.issue?.url ? [] : [post]);
    voidApprovals(step);
  }
  step.run.decisions = { [step.node.id]: { ...goal, comment: post.id } };
  const replaced = earlier && [...(earlier.replaced ?? []), { by: earlier.goal.by, url: earlier.goal.url }];
  contribution.set(step, { goal: { ...goal, ...source }, replaced, skipped: [], feedback: [], returns: [] });
}

/** The choice of phases goes too, since a skipped approval is a yes in advance. */
function voidApprovals(step: Step): void {
  const { run } = step;
  run.skipped = [];
  delete run.approval;
  delete run.early;
  plan.clear(step);
  removeRunFile(run.id, PLAN_FILE);
  if (statement.find(step)) rework.set(step, REPLACED);
  else rework.clear(step);
}
