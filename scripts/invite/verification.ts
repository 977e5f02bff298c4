// Showing that the change holds: by the project's checks, and then criterion by criterion.

import type { VerificationAnswer } from '../../schemas/types/answers/verification.ts';
import { aboutChange, aboutPlan } from '../build/background.ts';
import { aboutEvidence, currentEvidence, evidence, failureOf, shortcomings } from '../build/evidence.ts';
import { gatherEvidence, HOW_TO_DISPUTE } from '../build/verify.ts';
import { aboutCheckout, changeOf, checkoutOf } from '../contribution/context.ts';
import { PREPARED, project, statement, work } from '../contribution/facts.ts';
import { trackingRef } from '../delivery/base.ts';
import type { Change } from '../git/change.ts';
import { describeChange } from '../git/change.ts';
import type { Prose } from '../lib/prose.ts';
import { list, paragraphs, prose, quote } from '../lib/prose.ts';
import { testingNote } from '../publish/testing-note.ts';
import type { HookResult, Reader, Step } from '../runtime/hook.ts';
import { block, brief, hook, pass } from '../runtime/hook.ts';
import { sendBack } from './ending.ts';
import { contribution, head, rework, specFolder } from './facts.ts';
import { aboutGoal, aboutTheirWork } from './plan.ts';
import { baseBranchOf } from './prepare.ts';
import { rerunProbes, sendBackFindings } from './probes.ts';
import { type Results, resultsOf, unwaived } from './record.ts';
import { publicGoal } from './record-text.ts';
import { removeSpecFiles, writeSpecFiles } from './spec-files.ts';

export const hooks = {
  'verify-tests': hook(verifyTests, {
    needs: [...PREPARED, specFolder, statement, contribution],
    gives: [evidence],
    outcomes: ['done', 'failed', 'stop'],
  }),
  'require-verified': hook(requireVerified, {
    needs: [contribution, specFolder],
    outcomes: ['done', 'changed', 'stop'],
  }),
  'take-verification': hook(takeVerification, {
    answer: 'verification',
    needs: [contribution, specFolder],
    outcomes: ['done', 'failed', 'unobserved', 'stop'],
  }),
};

export const briefs = {
  verification: brief(verificationBrief, { needs: [contribution, work, project, evidence] }),
};

/** Our own change or, where we were asked only to judge a pull request, its author's. */
export async function changeToJudge(step: Step): Promise<Change> {
  const change = await changeOf(step);
  if (change.files.length > 0 || !head.find(step)) return change;
  return describeChange(checkoutOf(step), trackingRef(baseBranchOf(step)));
}

/** Once they pass, `kept` joins the results: what was found of the same patch before the branch moved. */
export async function verifyTests(step: Step, kept: Partial<Results> = {}): Promise<HookResult<'failed' | 'stop'>> {
  removeSpecFiles(step);
  await gatherEvidence(step);
  const found = evidence.of(step);
  const receipts = { commit: found.receipt.commit, testing: testingNote(found) };
  contribution.of(step).results = { ...receipts, reviews: {} };
  rework.clear(step);
  const faults = shortcomings(found);
  if (faults.length > 0 || !found.receipt.passed) {
    // A generator's log is no text for the thread.
    const point = failureOf({ ...found, regenerationFailure: found.regenerationFailure && 'A generator failed' });
    return sendBack(step, 'failed', [point], paragraphs(...faults, HOW_TO_DISPUTE));
  }
  const unfixed = await rerunProbes(step);
  if (unfixed.length > 0) {
    const task = prose`The probe of each of these findings still fails after your change. \
      Fix it or list it in \`declined\`.`;
    return sendBackFindings(step, task, unfixed);
  }
  contribution.of(step).results = { reviews: {}, ...kept, ...receipts };
  writeSpecFiles(step);
  return pass();
}

async function requireVerified(step: Step): Promise<HookResult<'changed' | 'stop'>> {
  if (await currentEvidence(step)) return pass();
  const cause = 'The checkout was edited after its checks ran.';
  return sendBack(step, 'changed', [cause], prose`${cause} Keep or undo those edits.`);
}

async function verificationBrief(step: Step, { isNew }: Reader): Promise<Prose> {
  return paragraphs(
    aboutCheckout(step),
    aboutGoal(step),
    aboutPlan(step),
    isNew && (await changeOf(step)).files.length > 0 && (await aboutTheirWork(step)),
    await aboutChange(step, await changeToJudge(step)),
    aboutEvidence(step),
  );
}

function takeVerification(step: Step<VerificationAnswer>): HookResult<'failed' | 'unobserved' | 'stop'> {
  const record = contribution.of(step);
  const { criteria } = publicGoal(record);
  const given = step.answer.criteria.toSorted((one, other) => one.number - other.number);
  if (given.length !== criteria.length || given.some(({ number }, index) => number !== index + 1)) {
    return block(prose`Answer for each criterion from 1 to ${criteria.length}, once.`);
  }
  const unmet = given.flatMap(({ number, met, unobservable, evidence }) =>
    met || unobservable ? [] : `Not met: ${criteria[number - 1]} (${evidence})`,
  );
  if (unmet.length > 0) return sendBack(step, 'failed', unmet, list(unmet.map((point) => quote(point))));
  resultsOf(record).evidence = given.map(({ evidence }) => evidence);
  resultsOf(record).unobserved = given.flatMap(({ number, met }) => (met ? [] : number));
  writeSpecFiles(step);
  return pass(unwaived(record).length > 0 ? 'unobserved' : 'done');
}
