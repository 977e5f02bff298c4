import type { ContextAnswer } from '../../schemas/types/answers/context.ts';
import { aboutHistory, aboutIssue, aboutPlan, describePatch } from '../build/background.ts';
import { aboutCheckout, checkoutOf } from '../contribution/context.ts';
import { commands, PREPARED, plan, project, work } from '../contribution/facts.ts';
import { startOf } from '../delivery/base.ts';
import { patchOf } from '../git/change.ts';
import { aboutCards } from '../lessons/for-run.ts';
import { type OptionalProse, ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { bullets } from '../lib/text.ts';
import { aboutCommands } from '../prepare/recipe/briefs.ts';
import { nodeOf } from '../runtime/graph.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { isSkipped } from '../runtime/walk.ts';
import { MAX_GOAL_LENGTH } from './comments/goal.ts';
import { contribution, head, rework, specFolder } from './facts.ts';
import { aboutComments } from './listening.ts';
import { writeSpecFiles } from './spec-files.ts';

export const hooks = {
  'take-context': hook(takeContext, { answer: 'context', needs: [contribution, specFolder] }),
  'lock-plan': hook(lockPlan, { needs: [contribution, plan, specFolder] }),
};

export const briefs = {
  context: brief(surroundings, { needs: [project, contribution, commands, work] }),
  'scoped-plan': brief(planBrief, { needs: [...PREPARED, contribution] }),
  'plan-early': brief(earlyPlanBrief, { needs: [...PREPARED] }),
};

const TASK = prose`Plan the least that meets every criterion and what authorized people have asked for since. In \
  test_strategy, say how each criterion will be checked. The plan is shown to the people on the thread.`;

/** With all that authorized people have added, since every step must serve that too. */
export function aboutGoal(step: Step): Prose {
  const { statement, criteria } = contribution.of(step).goal;
  const numbered = criteria.map((text, index) => `${index + 1}. ${text}`);
  return paragraphs(
    section('The goal and its success criteria', quote([statement, '', ...numbered].join('\n'), 2 * MAX_GOAL_LENGTH)),
    aboutComments(step),
  );
}

/** Whether the run will come to that node, and so wants its answer with this one. */
export function isAhead({ run, graph }: Step, id: string): boolean {
  return !isSkipped(run, nodeOf(graph, id));
}

export async function aboutTheirWork(step: Step): Promise<OptionalProse> {
  if (!head.find(step)) return undefined;
  const checkout = checkoutOf(step);
  const joined = work.of(step).baseRef;
  const patch = await patchOf(checkout, { base: (await startOf(step, joined)) ?? joined, head: joined });
  return section(
    'The pull request that you have joined',
    prose`The checkout stands on its head. Its design is its author's.`,
    describePatch(step, patch, 'pull-request.diff'),
  );
}

export function aboutRework(step: Step): OptionalProse {
  const details = rework.find(step);
  return details !== undefined && section('Why the work came back', ours(details));
}

async function planBrief(step: Step, { isNew }: Reader): Promise<Prose> {
  const { context, plan: earlier } = contribution.of(step);
  return paragraphs(
    TASK,
    isNew || !context || earlier ? await surroundings(step) : aboutGoal(step),
    section('Context', (isNew || earlier) && context && quote(bullets(context), 10_000)),
    aboutCards(step),
    aboutHistory(step, { isNew }),
    aboutPlan(step),
    aboutRework(step),
  );
}

function earlyPlanBrief(step: Step, reader: Reader): OptionalProse {
  const task = section('Then plan, as "scoped-plan"', TASK);
  return (
    isAhead(step, 'scoped-plan') && paragraphs(task, aboutCards(step), aboutHistory(step, reader), aboutRework(step))
  );
}

async function surroundings(step: Step): Promise<Prose> {
  const theirs = await aboutTheirWork(step);
  return paragraphs(aboutCheckout(step), aboutGoal(step), aboutIssue(step), theirs, aboutCommands(step));
}

function takeContext(step: Step<ContextAnswer>): HookResult {
  contribution.of(step).context = step.answer.context;
  writeSpecFiles(step);
  return pass();
}

function lockPlan(step: Step): HookResult {
  contribution.of(step).plan = plan.of(step);
  if (!contribution.of(step).replaced) rework.clear(step);
  writeSpecFiles(step);
  return pass();
}
