// Taking a recipe: from the model, or from an earlier run.

import type { ChangeAnswer } from '../../../schemas/types/answers/change.ts';
import type { CommandsAnswer } from '../../../schemas/types/answers/commands.ts';
import { absolutePathFault, checkoutOf } from '../../contribution/context.ts';
import { baseline, commands, issue, statement } from '../../contribution/facts.ts';
import { gate, isHarmlessVariable } from '../../exec/gate/gate.ts';
import { openCheckout } from '../../git/checkout.ts';
import { type Prose, present, prose, quote } from '../../lib/prose.ts';
import { block, type HookResult, hook, pass, type Step, stop, wait } from '../../runtime/hook.ts';
import { readAllowlist } from '../../state/allowlist.ts';
import { readConfig } from '../../state/config.ts';
import { guessRecipe } from './guess.ts';
import { keptRecipe } from './kept.ts';
import { commandsOf, droppedBetween, linesOf, obstacle, type Recipe, type RecipeInUse, recipe } from './recipe.ts';

export const hooks = {
  'reuse-recipe': hook(reuseRecipe),
  'notice-no-tests': hook(noticeNoTests, { answer: 'commands', drops: { stop: [issue] }, outcomes: ['done', 'stop'] }),
  'take-recipe': hook(takeRecipe, { answer: 'commands', gives: [recipe, commands], drops: [baseline] }),
  'notice-dispute': hook(noticeDispute, {
    answer: 'change',
    gives: { disputed: [statement] },
    outcomes: ['done', 'disputed'],
  }),
};

/** It stands in for the model's answer, and so meets the same gates. */
async function reuseRecipe(step: Step): Promise<HookResult> {
  const kept = await keptRecipe(step);
  if (kept?.isCurrent) step.run.answer = { value: { ...kept.steps } };
  return pass();
}

/** The fault is not the issue's, so it is not counted as tried. */
function noticeNoTests(step: Step<CommandsAnswer>): HookResult<'stop'> {
  if (step.answer.test !== null || step.answer.ask) return pass();
  issue.clear(step);
  const reason = prose`${step.repo} has no tests that can run on this machine, so no change could be proven.`;
  return stop(step, 'no_eligible_issue', reason);
}

async function takeRecipe(step: Step<CommandsAnswer>): Promise<HookResult> {
  const { ask, ...given } = step.answer;
  const earlier = recipe.find(step) ?? (await startingPoint(step));
  const steps = { ...earlier.steps, ...given, test: given.test ?? earlier.steps.test };
  if (ask) {
    // When the person has done their part, the rest of the answer is tried.
    delete step.answer.ask;
    step.answer.test = steps.test;
    return wait('person', prose`The project's checks need something that only the person can give:${quote(ask)}`, ask);
  }
  if (given.test === null || !steps.test)
    return block(prose`The change needs tests that run. Give test, or ask the person.`);
  const pathFault = absolutePathFault(step, [...linesOf(steps), ...Object.values(steps.env ?? {})]);
  const faults = present([pathFault, ...faultsOf(step, steps)]);
  if (faults.length > 0) return block(...faults);
  const dropped = [...new Set([...earlier.dropped, ...droppedBetween(earlier, steps)])];
  recipe.set(step, { ...earlier, steps, dropped });
  commands.set(step, commandsOf(steps, readConfig().timeLimits));
  baseline.clear(step);
  return pass();
}

async function startingPoint(step: Step): Promise<RecipeInUse> {
  const steps = (await keptRecipe(step))?.steps ?? guessRecipe(await openCheckout(checkoutOf(step))).steps;
  return { steps, hasWorked: baseline.find(step) !== undefined, dropped: [] };
}

/** What no yes of the person's could allow. */
function faultsOf({ repo }: Step, steps: Recipe): Prose[] {
  const allowlist = readAllowlist(repo);
  const refused = linesOf(steps).flatMap((line) => {
    const passed = gate(line, allowlist);
    return passed.ok || passed.unlisted.length > 0 ? [] : prose`This cannot run:${quote(`${line}\n${passed.reason}`)}`;
  });
  const steering = Object.keys(steps.env ?? {}).filter((name) => !isHarmlessVariable(name));
  if (steering.length === 0) return refused;
  return [...refused, prose`These would change which programs run or what they reach:${quote(steering.join(' '))}`];
}

function noticeDispute(step: Step<ChangeAnswer>): HookResult<'disputed'> {
  const { not_my_change: claim } = step.answer;
  if (!claim || !statement.find(step)) return pass();
  obstacle.set(step, `The builder holds that a failure is not the change's doing: ${claim}`);
  return pass('disputed');
}
