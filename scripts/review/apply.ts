// The builder's answer to a review, and the probes that show whether its fix worked.

import type { ChangeAnswer } from '../../schemas/types/answers/change.ts';
import { builderBackground } from '../build/build.ts';
import { evidence, shortcomings } from '../build/evidence.ts';
import { checkoutOf } from '../contribution/context.ts';
import { commands, PREPARED, statement, work } from '../contribution/facts.ts';
import { commitOf } from '../git/git.ts';
import { type OptionalProse, ours, type Prose, paragraphs, prose, quoteCode, section } from '../lib/prose.ts';
import { clipStart } from '../lib/text.ts';
import { command } from '../runtime/commands.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { afterRefusals, isForAuthor, type TrackedFinding } from './findings.ts';
import { failsOnHead, findProbe, transcriptOf } from './probe.ts';
import { describeFindings, findingsOf, isReviewed, reviewOf } from './record.ts';

const MAX_PROBE_LENGTH = 1500;

/** What code itself holds against the change, ready for the builder's brief. */
export const ownFindings = fact<string>('findings');

export const hooks = {
  'handle-giving-up': hook(handleGivingUp, { answer: 'change' }),
  'take-refusals': hook(takeRefusals, { answer: 'change', needs: [work] }),
  'notice-no-change': hook(noticeNoChange, { needs: [evidence, statement], outcomes: ['done', 'nothing'] }),
  'rerun-probes': hook(rerunProbes, { needs: [work, commands, evidence], outcomes: ['done', 'failed'] }),
};

export const briefs = { findings: brief(findingsBrief, { needs: [...PREPARED, evidence] }) };

function findingsBrief(step: Step, reader: Reader): Prose {
  const { wasSentBack } = reviewOf(step) ?? {};
  const findings = findingsOf(step).filter((finding) => isForAuthor(finding) && (finding.probeFails || !wasSentBack));
  const own = ownFindings.find(step);
  return paragraphs(
    builderBackground(step, reader),
    wasSentBack && prose`A finding's probe still fails after your change.`,
    section('Findings', describeFindings(findings), own !== undefined && ours(own)),
    ...findings.map((finding) => aboutProbe(step, finding)),
    section('Still failing', ...shortcomings(evidence.of(step))),
    step.run.early?.describe &&
      prose`Add "describe" again, in its earlier shape, if a finding is about it, or your edits outdate it.`,
    prose`Fix each or list it in \`declined\`, then submit. Keys that you leave out keep their values.`,
  );
}

function aboutProbe(step: Step, { probe: id, probeFails }: TrackedFinding): OptionalProse {
  const probe = id && probeFails ? findProbe(step, id) : undefined;
  if (!probe?.head) return false;
  const onBase = probe.base && prose`, and the base ${probe.base.exitCode === 0 ? 'passes' : 'does too'}`;
  return paragraphs(
    prose`${command('probe', step.run, '--again', probe.id)} runs:${quoteCode(probe.script, MAX_PROBE_LENGTH)}`,
    prose`The head fails${onBase}:${quoteCode(clipStart(transcriptOf(probe.head), MAX_PROBE_LENGTH))}`,
  );
}

/** Findings that the builder cannot fix are no reason to throw the rest away, so giving up declines them all. */
function handleGivingUp({ answer }: Step<ChangeAnswer>): HookResult {
  if (answer.stop?.why !== 'unclear' && answer.stop?.why !== 'too_large') return pass();
  answer.declined = [...(answer.declined ?? []), answer.stop.reason];
  delete answer.stop;
  return pass();
}

function takeRefusals(step: Step<ChangeAnswer>): HookResult {
  const review = reviewOf(step);
  ownFindings.clear(step);
  if (!review) return pass();
  review.findings = afterRefusals(review.findings, step.answer.declined ?? []);
  // Such a finding has voided the description, and no second review is spent on words alone.
  for (const finding of review.findings) {
    if (finding.kind === 'description' && finding.refusals.length === 0) finding.closed ??= 'It was rewritten.';
  }
  review.isAnswered = true;
  return pass();
}

/** Checking the same commit and the same test again would tell nothing. */
async function noticeNoChange(step: Step): Promise<HookResult<'nothing'>> {
  const { receipt, proof } = evidence.of(step);
  const isSame =
    receipt.commit === (await commitOf(checkoutOf(step))) && proof?.command === statement.of(step).test?.command;
  return isSame ? pass('nothing') : pass();
}

/** A fix that its probe shows to have failed goes back once, before a review is spent on it. */
async function rerunProbes(step: Step): Promise<HookResult<'failed'>> {
  const review = reviewOf(step);
  if (!review || isReviewed(step)) return pass();
  for (const finding of review.findings) {
    const fails = await failsOnHead(step, finding.probe);
    if (fails === undefined) continue;
    // A later edit can bring back a fault that had been fixed.
    if (fails && finding.probeFails === false) delete finding.closed;
    finding.probeFails = fails;
  }
  const isUnfixed = review.findings.some((finding) => isForAuthor(finding) && finding.probeFails);
  if (!isUnfixed || !review.isAnswered || review.wasSentBack) return pass();
  review.wasSentBack = true;
  return pass('failed');
}
