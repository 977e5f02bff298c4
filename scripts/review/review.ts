// The review itself: when one is due, what the reviewer is shown, and which of its findings count.

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { DescriptionAnswer } from '../../schemas/types/answers/description.ts';
import type { Finding, FindingsAnswer } from '../../schemas/types/answers/findings.ts';
import { evidence } from '../build/evidence.ts';
import { changeOf, checkoutOf, writerOf } from '../contribution/context.ts';
import { PREPARED, statement, work } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { type OptionalProse, ours, type Prose, paragraphs, present, prose, quote, section } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { askEarly, forgetEarlyAnswer } from '../runtime/early-answers.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';
import { afterReview, claimsFault, isDisputed, isOpen, isSerious, needsRuling, placeOf } from './findings.ts';
import { weakestOf } from './iteration.ts';
import { aboutPitfalls, judgesMaterial } from './material.ts';
import { currentProbes, type Probe, probeFlaw } from './probe.ts';
import { aboutProbes } from './probe-report.ts';
import { describeFindings, findingsOf, isBySubagent, isReviewed, review, reviewOf, subjectOf } from './record.ts';

const MAX_DESCRIPTION_LENGTH = 8000;

export const hooks = {
  'need-review': hook(needReview, { needs: [work, evidence], outcomes: ['done', 'known'] }),
  'take-findings': hook(takeFindings, { answer: 'findings', needs: [work, evidence] }),
};

export const briefs = { review: brief(reviewBrief, { needs: [...PREPARED, evidence] }) };

/** No mark and no cap excuses a review. Only work that a reviewer has seen as it is goes without another. */
function needReview(step: Step): HookResult<'known'> {
  return isReviewed(step) && !findingsOf(step).some(isDisputed) ? pass('known') : pass();
}

export async function reviewBrief(step: Step, reader: Reader): Promise<Prose> {
  const { limits = [] } = statement.find(step) ?? {};
  return paragraphs(
    await judgesMaterial(step, reader),
    aboutDescription(step),
    section('Limits that its author admits', limits.length > 0 && quote(limits.join('\n'))),
    aboutLastReview(step),
    aboutPitfalls(await changeOf(step)),
    aboutProbes(step),
  );
}

/** It came with the change, and waits for its own node. So it lasts through fixes, and each reviewer reads it. */
function draftOf({ run }: Step): DescriptionAnswer | undefined {
  return run.early?.describe?.value as DescriptionAnswer | undefined;
}

function aboutDescription(step: Step): OptionalProse {
  const draft = draftOf(step);
  if (!draft) return undefined;
  const { title, summary, template } = draft;
  const body = template?.filled.replace('{{summary}}', () => summary) ?? summary;
  return section(
    'The description',
    prose`Code adds the closing line, the results of tests and the AI disclosure, and checks any ticks.\
      ${quote(joinBlocks(title, body), MAX_DESCRIPTION_LENGTH)}`,
  );
}

function aboutLastReview(step: Step): OptionalProse {
  const last = reviewOf(step);
  if (!last) return false;
  const weakest = step.run.pull_request ? undefined : weakestOf(step.run.scores);
  return section(
    'The last review',
    prose`It was of ${ours(last.commit.slice(0, 10))}. What has changed since is new code that nobody has tried. \
      \`probe --again ID\` reruns a probe. Give \`rulings\` on what is open.`,
    weakest && prose`The weakest dimension was ${weakest}.`,
    describeFindings(last.findings.filter(isOpen)),
  );
}

async function takeFindings(step: Step<FindingsAnswer>): Promise<HookResult> {
  const { answer, run } = step;
  const change = await changeOf(step);
  const probes = await currentProbes(step);
  // With no draft to rewrite, as in a round or where the words are the person's, only they can act on such a finding.
  const forPerson = draftOf(step) ? [] : answer.findings.filter(({ kind }) => kind === 'description');
  const findings = answer.findings
    .filter((finding) => !forPerson.includes(finding))
    .flatMap((finding) => grounded(finding, change, checkoutOf(step)) ?? []);
  const faults = present([...findings.map((finding) => probeFault(finding, probes)), rulingFault(step)]);
  // The reviewer is asked once. After that a flaw in one finding must not cost the whole review.
  if (faults.length > 0 && run.tries === 0) return block(...faults);
  if (faults.length > 0) {
    const mistake = { tag: 'dispatcher:contract-violation', message: 'A review lacked a probe or a ruling.' };
    recordMistake(mistake, writerOf(step, 'reviewer-dispatcher'));
  }
  const unshown = (finding: Finding): Finding => ({ ...finding, severity: 'minor', probe: undefined });
  const kept = findings.map((finding) => (probeFault(finding, probes) ? unshown(finding) : finding));
  if (kept.some(({ kind }) => kind === 'description')) {
    forgetEarlyAnswer(run, 'describe');
    askEarly(run, 'describe');
  }
  review.set(step, {
    anchor: work.of(step).anchor,
    commit: change.head,
    subject: subjectOf(step),
    isIndependent: isBySubagent(step),
    count: (reviewOf(step)?.count ?? 0) + 1,
    tried: answer.tried,
    findings: afterReview(findingsOf(step), { findings: kept, rulings: answer.rulings }),
    limits: [...(answer.limits ?? []), ...forPerson.map(({ description }) => description)],
  });
  return pass();
}

/** A finding about a file that does not exist is taken for invented, unless it has a probe or asks for that file. */
function grounded(finding: Finding, { files }: Change, checkout: string): Finding | undefined {
  const file = posix.relative(checkout, posix.resolve(checkout, finding.file));
  const isThere = existsSync(join(checkout, file)) || files.some(({ path, oldPath }) => [path, oldPath].includes(file));
  const asksForIt = (finding.kind === 'test' && isTestPath(file)) || (finding.kind === 'docs' && isDocPath(file));
  const needsNoFile = finding.probe !== undefined || finding.kind === 'description';
  const isReal = needsNoFile || (!file.startsWith('../') && (isThere || asksForIt));
  return isReal ? { ...finding, file } : undefined;
}

function probeFault(finding: Finding, probes: readonly Probe[]): OptionalProse {
  const place = quote(placeOf(finding));
  if (finding.probe === undefined) {
    const needsOne = claimsFault(finding) && isSerious(finding) && finding.unprobed === undefined;
    return needsOne && prose`Show this fault with a probe that fails on the head, and give its id:${place}`;
  }
  const flaw = probeFlaw(probes, finding.probe);
  return flaw && prose`${flaw}:${place}`;
}

function rulingFault(step: Step<FindingsAnswer>): OptionalProse {
  const ruled = new Set(step.answer.rulings?.map(({ id }) => id));
  const missing = findingsOf(step).filter((finding) => needsRuling(finding) && !ruled.has(finding.id));
  return missing.length > 0 && prose`Give a ruling on finding ${ours(missing.map(({ id }) => id).join(', '))}.`;
}
