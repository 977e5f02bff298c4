// Where the work needs a person's word, it waits for that and is kept: the model's question, or a criterion to waive.

import type { PlanAnswer } from '../../schemas/types/answers/plan.ts';
import { handleStop } from '../build/plan.ts';
import { project } from '../contribution/facts.ts';
import { PREFLIGHT_OUTCOMES, type PreflightOutcome } from '../delivery/preflight.ts';
import { prose, quote } from '../lib/prose.ts';
import { bullets, joinBlocks } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { consensusAmong, takeFeedback } from './approval.ts';
import { withoutKeywords } from './comments/keywords.ts';
import { waivedIn } from './comments/stance.ts';
import { escalate } from './ending.ts';
import { contribution, invitation, rework, specFolder } from './facts.ts';
import { answersTo, ask, hint } from './prompt.ts';
import { resultsOf, unwaived } from './record.ts';
import { inline, publicGoal } from './record-text.ts';
import { writeSpecFiles } from './spec-files.ts';
import { acknowledge, awaiting, readThread } from './thread.ts';

const HOW_TO_WAIVE = 'Reply `waive` and the numbers to go on without them, or `changes requested:` and what to do.';

const doubt = fact<{ text: string; at: string }>('doubt');

export const hooks = {
  'handle-doubt': hook(handleDoubt, {
    answer: ['plan', 'change'],
    gives: { question: [doubt] },
    outcomes: ['done', 'question', 'stop'],
  }),
  'post-question': hook(postQuestion, {
    needs: [project, invitation, doubt],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'await-answer': hook(awaitAnswer, { needs: [project, invitation, doubt] }),
  'post-unobserved': hook(postUnobserved, {
    needs: [project, invitation, contribution],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'classify-waiver': hook(classifyWaiver, {
    needs: [project, invitation, contribution, specFolder],
    outcomes: ['done', 'changes-requested', 'stop'],
  }),
};

function handleDoubt(step: Step<Pick<PlanAnswer, 'stop'>>): HookResult<'question' | 'stop'> {
  const { why, reason = '' } = step.answer.stop ?? {};
  if (!why || why === 'suspicious') return handleStop(step);
  if (why === 'already_fixed') {
    const need = joinBlocks('The agent finds that the goal is met already:', `> ${inline(reason)}`);
    return escalate(step, { outcome: why, reason: prose`The goal is met already:${quote(reason)}`, need });
  }
  doubt.set(step, { text: reason, at: step.now().toISOString() });
  return pass('question');
}

async function postQuestion(step: Step): Promise<HookResult<PreflightOutcome>> {
  const { text, at } = doubt.of(step);
  const body = joinBlocks('**A question.** Reply in your own words, and the work goes on.', `> ${inline(text)}`);
  return (await ask(step, `question ${at} ${text}`, body)) ?? pass();
}

/** An answer is only words for the model. It approves nothing. */
async function awaitAnswer(step: Step): Promise<HookResult> {
  const { keywords } = readConfig();
  const { answers } = await answersTo(step, await readThread(step));
  const spoken = answers.filter(({ body }) => withoutKeywords(body, keywords) !== '');
  if (spoken.length === 0) return awaiting(step, prose`answer the question`);
  await acknowledge(step, spoken);
  const replies = spoken.map(({ author, body }) => `${author.login}: ${body}`).join('\n\n');
  const exchange = prose`You asked:${quote(doubt.of(step).text)}The answer was:${quote(replies)}`;
  rework.set(step, joinBlocks(rework.find(step), String(exchange)));
  return pass();
}

async function postUnobserved(step: Step): Promise<HookResult<PreflightOutcome>> {
  const record = contribution.of(step);
  const { commit, evidence = [] } = resultsOf(record);
  const { criteria } = publicGoal(record);
  const rows = unwaived(record).map(
    (number) => `Criterion ${number}, ${inline(criteria[number - 1] ?? '')}: ${inline(evidence[number - 1] ?? '')}`,
  );
  const body = joinBlocks(`**Not everything can be observed on the agent's machine.** ${HOW_TO_WAIVE}`, bullets(rows));
  return (await ask(step, `waiver ${record.goal.url} ${record.returns.length} ${commit}`, body)) ?? pass();
}

async function classifyWaiver(step: Step): Promise<HookResult<'changes-requested' | 'stop'>> {
  const record = contribution.of(step);
  const { answers } = await answersTo(step, await readThread(step));
  const consensus = consensusAmong(answers);
  if (consensus?.stance === 'changes-requested') return takeFeedback(step, consensus);
  const open = unwaived(record);
  // A waiver does not outweigh an objection that came with it or after it.
  const objection = consensus?.stance === 'withheld' ? consensus.posts.at(-1) : undefined;
  const heeded = answers.slice(answers.findIndex(({ id }) => id === objection?.id) + 1);
  const given = heeded.flatMap((post) => waivedIn(post.body, open).map((criterion) => ({ criterion, post })));
  if (open.some((number) => !given.some(({ criterion }) => criterion === number))) {
    await hint(step, answers, HOW_TO_WAIVE);
    return awaiting(step, prose`waive what cannot be observed, or ask for changes`);
  }
  await acknowledge(step, [...new Set(given.map(({ post }) => post))]);
  const waivers = given.map(({ criterion, post }) => ({ criterion, by: post.author.login, url: post.url }));
  record.waivers = [...(record.waivers ?? []), ...waivers];
  step.run.decisions[step.node.id] = record.waivers;
  writeSpecFiles(step);
  return pass();
}
