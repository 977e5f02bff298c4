import type { ContextAnswer } from '../../schemas/types/answers/context.ts';
import { aboutHistory, aboutIssue, aboutPlan } from '../build/background.ts';
import { aboutCheckout } from '../contribution/context.ts';
import { commands, PREPARED, plan, project } from '../contribution/facts.ts';
import { aboutCards } from '../lessons/for-run.ts';
import { type OptionalProse, ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { bullets } from '../lib/text.ts';
import { aboutCommands } from '../prepare/recipe/briefs.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { rework } from './ending.ts';
import { contribution, head, specFolder } from './facts.ts';
import { MAX_GOAL_LENGTH } from './goal.ts';
import { baseBranchOf } from './prepare.ts';
import { writeSpecFiles } from './spec-files.ts';

export const hooks = {
  'take-context': hook(takeContext, { answer: 'context', needs: [contribution, specFolder] }),
  'lock-plan': hook(lockPlan, { needs: [contribution, plan, specFolder] }),
};

export const briefs = {
  context: brief(surroundings, { needs: [project, contribution, commands] }),
  'scoped-plan': brief(planBrief, { needs: [...PREPARED, contribution] }),
};

export function aboutGoal(step: Step): OptionalProse {
  const { statement, criteria } = contribution.of(step).goal;
  const numbered = criteria.map((text, index) => `${index + 1}. ${text}`);
  return section(
    'The goal and its success criteria',
    quote([statement, '', ...numbered].join('\n'), 2 * MAX_GOAL_LENGTH),
  );
}

export function aboutRework(step: Step): OptionalProse {
  const details = rework.find(step);
  return details !== undefined && section('Why the work came back', ours(details));
}

function planBrief(step: Step, { isNew }: Reader): Prose {
  const { context, plan: earlier } = contribution.of(step);
  return paragraphs(
    prose`Plan the least that meets every criterion, even where the thread asks for more. In test_strategy, say how each criterion will be checked. The plan is shown to the people on the thread.`,
    isNew || !context || earlier ? surroundings(step) : aboutGoal(step),
    section('Context', (isNew || earlier) && context && quote(bullets(context), 10_000)),
    aboutCards(step),
    aboutHistory(step, { isNew }),
    aboutPlan(step),
    aboutRework(step),
  );
}

function surroundings(step: Step): Prose {
  return paragraphs(
    aboutCheckout(step),
    head.find(step) &&
      prose`It stands at the head of somebody else's pull request, whose design is theirs. Their commits are those that this ref lacks:${quote(`origin/${baseBranchOf(step)}`)}`,
    aboutGoal(step),
    aboutIssue(step),
    aboutCommands(step),
  );
}

function takeContext(step: Step<ContextAnswer>): HookResult {
  contribution.of(step).context = step.answer.context;
  writeSpecFiles(step);
  return pass();
}

function lockPlan(step: Step): HookResult {
  contribution.of(step).plan = plan.of(step);
  rework.clear(step);
  writeSpecFiles(step);
  return pass();
}
