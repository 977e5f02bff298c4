// The three reviews, which differ by their contracts, and the briefing.

import type { BriefingAnswer } from '../../schemas/types/answers/briefing.ts';
import type { InspectionAnswer } from '../../schemas/types/answers/inspection.ts';
import { aboutChange, aboutConventions, aboutDeclined, aboutIssue, aboutPlan } from '../build/background.ts';
import { aboutEvidence, commandsRun, evidence } from '../build/evidence.ts';
import { aboutCheckout, changeOf, checkoutOf } from '../contribution/context.ts';
import { PREPARED, profile, project, statement, work } from '../contribution/facts.ts';
import { type OptionalProse, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { THREAD_FILE } from '../prepare/thread.ts';
import { descriptionFaults } from '../publish/description/description.ts';
import { describeTemplates, fillTemplate } from '../publish/template/template.ts';
import { changeFacts } from '../publish/testing-note.ts';
import { aboutMethod } from '../review/material.ts';
import { probeOutputs } from '../review/probe.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { readRunFile } from '../state/run-files.ts';
import { reviewSections } from './artifact.ts';
import { sendBack } from './ending.ts';
import { contribution, specFolder } from './facts.ts';
import { aboutGoal, aboutTheirWork, isAhead } from './plan.ts';
import { templatesOf } from './proposal.ts';
import { writeSpecFiles } from './spec-files.ts';
import { changeToJudge, resultsOf } from './work.ts';

export const hooks = {
  'take-inspection': hook(takeInspection, {
    answer: 'inspection',
    needs: [contribution, specFolder],
    outcomes: ['done', 'failed', 'stop'],
  }),
  'take-briefing': hook(takeBriefing, { answer: 'briefing', needs: [...PREPARED, evidence, contribution, specFolder] }),
};

export const briefs = {
  inspection: brief(material, { needs: [contribution, work, project, evidence, statement] }),
  critique: brief(critiqueBrief, { needs: [contribution, work, project, evidence, statement] }),
  'self-review-early': brief(earlyReviewBrief, { needs: [statement] }),
  'briefing-early': brief(earlyBriefingBrief, { needs: [...PREPARED] }),
  briefing: brief(briefingBrief, { needs: [...PREPARED, contribution, evidence, statement] }),
};

/** A fresh reviewer gets the thread and not the plan, so as to judge by what was asked. */
async function material(step: Step, { isNew }: Reader): Promise<Prose> {
  return paragraphs(
    aboutCheckout(step),
    aboutGoal(step),
    isNew && aboutIssue(step),
    isNew && !step.node.fresh && aboutPlan(step),
    isNew && (await changeOf(step)).files.length > 0 && (await aboutTheirWork(step)),
    await aboutChange(step, await changeToJudge(step)),
    aboutEvidence(step),
    aboutDeclined(step),
  );
}

async function critiqueBrief(step: Step, reader: Reader): Promise<Prose> {
  return paragraphs(await material(step, reader), aboutMethod(step, await changeToJudge(step)));
}

async function briefingBrief(step: Step, reader: Reader): Promise<Prose> {
  const reviews = reviewSections(contribution.of(step));
  return paragraphs(
    await material(step, reader),
    section('The reviews', reviews !== '' && quote(reviews, 18_000)),
    aboutConventions(step),
    describeTemplates(templatesOf(step)),
  );
}

function earlyReviewBrief(step: Step): OptionalProse {
  const task = prose`Then review the same diff, and answer for that as "self-review".`;
  return isAhead(step, 'self-review') && paragraphs(task, aboutDeclined(step));
}

function earlyBriefingBrief(step: Step): OptionalProse {
  const task = prose`Last, brief whoever approves it, as "reviewer-briefing".`;
  return (
    isAhead(step, 'reviewer-briefing') && paragraphs(task, aboutConventions(step), describeTemplates(templatesOf(step)))
  );
}

function takeInspection(step: Step<InspectionAnswer>): HookResult<'failed' | 'stop'> {
  const { answer, node } = step;
  const points = answer.findings.flatMap(({ place, blocking, description }) =>
    blocking ? `${place}: ${description}` : [],
  );
  if (points.length > 0) {
    const task = prose`A review found these. Act on each that is right, and decline the others.`;
    return sendBack(step, 'failed', points, paragraphs(task, ...points.map((point) => quote(point))));
  }
  resultsOf(step).reviews[node.id] = answer;
  writeSpecFiles(step);
  return pass();
}

async function takeBriefing(step: Step<BriefingAnswer>): Promise<HookResult> {
  const { run, answer } = step;
  const change = await changeToJudge(step);
  const parts = { summary: answer.summary, disclosure: '' };
  const filled = fillTemplate(templatesOf(step), answer, parts, changeFacts(step, change));
  const words = { ...answer, sections: { template: filled.written } };
  const faults = await descriptionFaults(words, {
    checkout: checkoutOf(step),
    change,
    recorded: await probeOutputs(step),
    ran: commandsRun(evidence.of(step)),
    context: readRunFile(run.id, THREAD_FILE),
    profile: profile.of(step),
  });
  faults.push(...filled.faults);
  if (faults.length > 0) return block(...faults);
  resultsOf(step).briefing = answer;
  writeSpecFiles(step);
  return pass();
}
