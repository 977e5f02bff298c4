// The gate at which the phases are chosen: in our checklist, or beside the goal.

import { project } from '../contribution/facts.ts';
import { PREFLIGHT_OUTCOMES, type PreflightOutcome } from '../delivery/preflight.ts';
import type { Post } from '../github/comments.ts';
import { codeSpan } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { clip, joinBlocks } from '../lib/text.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { wasEditedByStranger } from './comments/authority.ts';
import { commandIn } from './comments/keywords.ts';
import { checklistOf, choiceIn, phasesOf, type Selection, selectionIn } from './comments/phases.ts';
import { contribution, harness, invitation } from './facts.ts';
import { answersTo, ask, hint } from './prompt.ts';
import { postStatus } from './status.ts';
import { awaiting, isQuotable, isUninvited, keyword, readThread, say } from './thread.ts';

export const hooks = {
  'post-checklist': hook(postChecklist, {
    needs: [project, contribution, harness, invitation],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'classify-phase-selection': hook(classifySelection, { needs: [project, invitation, contribution] }),
  'introduce-run': hook(introduceRun, {
    needs: [project, invitation, harness],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
};

async function postChecklist(step: Step): Promise<HookResult<PreflightOutcome>> {
  if (step.run.decisions[step.node.id] || (await takeChoiceBesideGoal(step))) return pass();
  const { goal, replaced = [] } = contribution.of(step);
  const phases = phasesOf(step.graph);
  const sets = Object.keys(phases.sets).map((name) => codeSpan(`skip ${name}`));
  const body = joinBlocks(
    replaced.length > 0 && `[This goal](${goal.url}) replaces the last one, so earlier approvals have lapsed.`,
    `**To start, comment ${keyword('execute')}.** Untick any phase that is not needed, or add ${sets.join(' or ')}.`,
    checklistOf(phases),
    "The project's checks run in any case.",
    ...harness.of(step).warnings,
  );
  return (await ask(step, `checklist ${replaced.length}`, body)) ?? pass();
}

/** The inviting comment may choose, and so may one that corrects the goal. An edit could bring an old yes along. */
async function takeChoiceBesideGoal(step: Step): Promise<boolean> {
  const { goal, replaced } = contribution.of(step);
  const order = (await readThread(step)).authorized.find(({ url }) => url === goal.url);
  if (!order || order.editor || !(replaced || order.id === invitation.of(step).id)) return false;
  const choice = choiceIn(order.body, phasesOf(step.graph), readConfig().keywords);
  if (choice) await decide(step, order, choice);
  return choice !== undefined;
}

async function classifySelection(step: Step): Promise<HookResult> {
  if (step.run.decisions[step.node.id]) return pass();
  const { keywords } = readConfig();
  const view = await readThread(step);
  const { question, answers } = await answersTo(step, view, (ours) => wasEditedByStranger(ours, view.authority));
  const order = answers.findLast(({ body }) => commandIn(body, keywords) === 'execute');
  const notYet = awaiting(step, prose`choose the phases`);
  if (!question || !order) {
    await hint(step, answers, `Comment ${keyword('execute')} to start.`);
    return notYet;
  }
  const phases = phasesOf(step.graph);
  const own = selectionIn(order.body, phases, keywords);
  const { skipped = [], refused = [], unknown = [] } = own ?? selectionIn(question.body, phases, keywords) ?? {};
  if (unknown.length > 0) {
    const names = (await isQuotable(step, ...unknown)) ? codeSpan(clip(unknown.join(', '), 200)) : `as in ${order.url}`;
    await say(
      step,
      order.id,
      `No phase is named ${names}, so nothing has started. Comment ${keyword('execute')} again.`,
    );
    return notYet;
  }
  await decide(step, order, { skipped, refused, unknown });
  return pass();
}

async function decide(step: Step, order: Post, { skipped, refused }: Selection): Promise<void> {
  const { run, node } = step;
  if (refused.length > 0) {
    await say(step, order.id, `${refused.join(' and ')} cannot be skipped. The rest is as you chose.`);
  }
  const by = order.author.login;
  run.skipped = skipped.map((id) => ({ node: id, by, at: order.createdAt }));
  run.decisions[node.id] = { skipped, by, url: order.url, comment: order.id };
  contribution.of(step).skipped = run.skipped;
  step.save();
}

/** The operator's yes to a first comment covers the run, so it must come before any push. */
async function introduceRun(step: Step): Promise<HookResult<PreflightOutcome>> {
  const pushesFirst = harness.of(step).isAdopted || step.run.skipped.some(({ node }) => node === 'human-approval');
  if (!pushesFirst || !isUninvited(step)) return pass();
  return (await postStatus(step, 'start', '**At work.** Nothing is needed from you.')) ?? pass();
}
