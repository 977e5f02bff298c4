// The three reviews, which differ by their contracts, and the briefing.

import type { BriefingAnswer } from '../../schemas/types/answers/briefing.ts';
import type { InspectionAnswer } from '../../schemas/types/answers/inspection.ts';
import { aboutChange, aboutConventions, aboutDeclined, aboutIssue, aboutPlan } from '../build/background.ts';
import { aboutEvidence, evidence } from '../build/evidence.ts';
import { aboutCheckout, changeOf } from '../contribution/context.ts';
import { PREPARED, project, statement, work } from '../contribution/facts.ts';
import { type OptionalProse, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { aboutTemplates, composeBody, wordingFaults } from '../publish/body.ts';
import { aboutMethod } from '../review/material.ts';
import { currentProbes, probeFlaw } from '../review/probe.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { contribution, specFolder } from './facts.ts';
import { aboutGoal, aboutTheirWork, isAhead } from './plan.ts';
import { aboutEarlierProbes, type BlockingFinding, sendBackFindings, trackProbe } from './probes.ts';
import { templatesOf } from './proposal.ts';
import { resultsOf } from './record.ts';
import { reviewSections } from './record-text.ts';
import { writeSpecFiles } from './spec-files.ts';
import { changeToJudge } from './verification.ts';

export const hooks = {
  'take-inspection': hook(takeInspection, {
    answer: 'inspection',
    needs: [contribution, specFolder, work, project],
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
    aboutEarlierProbes(step),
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
    aboutTemplates(step, templatesOf(step)),
  );
}

function earlyReviewBrief(step: Step): OptionalProse {
  const task = prose`Then review the same diff, and answer for that as "self-review".`;
  return isAhead(step, 'self-review') && paragraphs(task, aboutDeclined(step));
}

function earlyBriefingBrief(step: Step): OptionalProse {
  const task = prose`Last, brief whoever approves it, as "reviewer-briefing".`;
  return (
    isAhead(step, 'reviewer-briefing') &&
    paragraphs(task, aboutConventions(step), aboutTemplates(step, templatesOf(step)))
  );
}

async function takeInspection(step: Step<InspectionAnswer>): Promise<HookResult<'failed' | 'stop'>> {
  const { answer, node, run } = step;
  const blocking: BlockingFinding[] = [];
  for (const { place, description, probe } of answer.findings.filter((finding) => finding.blocking)) {
    const flaw = probe !== undefined && probeFlaw(await currentProbes(step), probe);
    // The reviewer is asked once. After that the finding stands without its probe.
    if (flaw && run.tries === 0) return block(prose`${flaw}:${quote(place)}`);
    blocking.push({ point: `${place}: ${description}`, probe: flaw ? undefined : probe });
  }
  if (blocking.length > 0) {
    for (const { probe, point } of blocking) if (probe) trackProbe(step, probe, point);
    const task = prose`A review found these. Act on each that is right, and list the others in \`declined\`.`;
    return sendBackFindings(step, task, blocking);
  }
  resultsOf(contribution.of(step)).reviews[node.id] = answer;
  writeSpecFiles(step);
  return pass();
}

async function takeBriefing(step: Step<BriefingAnswer>): Promise<HookResult> {
  const { answer } = step;
  const change = await changeToJudge(step);
  const plan = { templates: templatesOf(step), filling: answer, summary: answer.summary, disclosure: '' };
  const faults = await wordingFaults(step, change, answer, composeBody(step, change, plan));
  if (faults.length > 0) return block(...faults);
  resultsOf(contribution.of(step)).briefing = answer;
  writeSpecFiles(step);
  return pass();
}
