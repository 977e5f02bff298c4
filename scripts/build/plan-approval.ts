// With `--plan-first` the person approves the plan before the build, or asks for another.
import type { PlanRequestAnswer } from '../../schemas/types/answers/plan-request.ts';
import { plan } from '../contribution/facts.ts';
import { planFirst } from '../contribution/steering.ts';
import { inertList, renderPage } from '../delivery/page.ts';
import { inertText } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { clip, oneLine } from '../lib/text.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { targetOf } from '../state/runs.ts';
import { planRequest } from './plan.ts';

const MAX_LINE_LENGTH = 240;

export const hooks = {
  'need-plan-approval': hook(needApproval, { outcomes: ['done', 'unneeded'] }),
  'ask-about-plan': hook(askAboutPlan, { answer: 'plan-request', needs: [plan], outcomes: ['done', 'again'] }),
};

function needApproval(step: Step): HookResult<'unneeded'> {
  return planFirst.find(step) ? pass() : pass('unneeded');
}

function askAboutPlan(step: Step<PlanRequestAnswer | undefined>): HookResult<'again'> {
  if (step.answer) {
    planRequest.set(step, step.answer.note);
    return pass('again');
  }
  const subject = plan.of(step);
  if (approvalOf(step, subject)) return pass();
  const { goal, root_cause, files, approach, test_strategy, risks } = subject;
  const paths = files.map(({ path }) => path).join(', ');
  const lines = [`Cause: ${root_cause}`, `Approach: ${approach.join('; ')}`, `Files: ${paths}`];
  return askPerson(step, {
    subject,
    reason: prose`The person asked to approve the plan before anything is built.`,
    summary: [
      `Build this plan for ${targetOf(step.run)}? Nothing is published yet.`,
      ...lines.map((line) => clip(oneLine(line), MAX_LINE_LENGTH)),
    ].join('\n'),
    preview: renderPage(`# Plan for ${targetOf(step.run)}`, {
      Goal: inertText(goal),
      Cause: inertText(root_cause),
      Approach: inertList(approach),
      Files: inertList(files.map(({ path, why }) => `${path}: ${why}`)),
      Test: inertText(test_strategy),
      Risks: inertList(risks),
    }),
  });
}
