// Implementation and verification.

import type { VerificationAnswer } from '../../schemas/types/answers/verification.ts';
import { aboutChange, aboutPlan } from '../build/background.ts';
import { builderBackground } from '../build/build.ts';
import { aboutEvidence, currentEvidence, evidence, failureOf, shortcomings } from '../build/evidence.ts';
import { gatherEvidence } from '../build/verify.ts';
import { aboutCheckout, changeOf, checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, project, statement, work } from '../contribution/facts.ts';
import { type Change, describeChange } from '../git/change.ts';
import { identityEnv } from '../git/identity.ts';
import { gitWrite } from '../git/locks.ts';
import { uncommittedPaths } from '../git/status.ts';
import { list, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { testingNote } from '../publish/testing-note.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { publicGoal, type Results } from './artifact.ts';
import { rework, sendBack } from './ending.ts';
import { contribution, head, specFolder } from './facts.ts';
import { aboutGoal, aboutRework } from './plan.ts';
import { baseBranchOf } from './prepare.ts';
import { removeSpecFiles, writeSpecFiles } from './spec-files.ts';

export const hooks = {
  'keep-spec-files-out': hook(keepSpecFilesOut, { needs: [specFolder] }),
  'change-nothing': hook(changeNothing, { gives: [statement] }),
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
    outcomes: ['done', 'failed', 'stop'],
  }),
};

export const briefs = {
  implementation: brief(implementationBrief, { needs: [...PREPARED, contribution] }),
  verification: brief(verificationBrief, { needs: [contribution, work, project, evidence] }),
};

export function resultsOf(step: Step): Results {
  const { results } = contribution.of(step);
  if (results) return results;
  throw new Error(`${step.node.id} was reached without receipts`);
}

/** Our own change or, where we were asked only to judge a pull request, its author's. */
export async function changeToJudge(step: Step): Promise<Change> {
  const change = await changeOf(step);
  if (change.files.length > 0 || !head.find(step)) return change;
  return describeChange(checkoutOf(step), `refs/remotes/origin/${baseBranchOf(step)}`);
}

function implementationBrief(step: Step): Prose {
  const comments = contribution.of(step).feedback.filter(({ stance }) => stance === 'approved-with-comments');
  return paragraphs(
    statement.find(step)
      ? prose`Revise the change in the checkout, then submit. Keys that you leave out keep their values.`
      : prose`Make the change that meets the goal, in the checkout. Give subject, and either test or untestable.`,
    aboutGoal(step),
    // People take hours to answer, so this is seldom the context that made the plan.
    builderBackground(step, { isNew: true }),
    section('Comments that came with the approval', ...comments.map(({ text }) => quote(text))),
    aboutRework(step),
  );
}

/** An edit to `.gitignore` can undo the exclusion. */
async function keepSpecFilesOut(step: Step): Promise<HookResult> {
  const folder = `${specFolder.of(step)}/`;
  if (!(await uncommittedPaths(checkoutOf(step))).some((path) => path.startsWith(folder))) return pass();
  return block(
    prose`An ignore rule that you changed lets git see the run's own files. Keep them ignored:${quote(folder)}`,
  );
}

/** Whatever an earlier node left in the checkout has passed no gate. */
async function changeNothing(step: Step): Promise<HookResult> {
  // Put aside and not deleted, since the person may have made them.
  const stash = ['stash', 'push', '--quiet', '--include-untracked', '--message', 'Edits that no change was to hold'];
  if ((await uncommittedPaths(checkoutOf(step))).length > 0) {
    await gitWrite(checkoutOf(step), stash, { env: identityEnv(await personOf(step)) });
    step.progress('The checkout had been edited. `git stash pop` there brings the edits back.');
  }
  statement.set(step, { subject: 'No change', untestable: 'nothing was changed' });
  return pass();
}

async function verifyTests(step: Step): Promise<HookResult<'failed' | 'stop'>> {
  removeSpecFiles(step);
  await gatherEvidence(step);
  const found = evidence.of(step);
  contribution.of(step).results = { commit: found.receipt.commit, testing: testingNote(found), reviews: {} };
  rework.clear(step);
  const faults = shortcomings(found);
  if (faults.length > 0 || !found.receipt.passed) {
    // A generator's log is no text for the thread.
    const point = failureOf({ ...found, regenerationFailure: found.regenerationFailure && 'A generator failed' });
    return sendBack(step, 'failed', [point], paragraphs(...faults));
  }
  writeSpecFiles(step);
  return pass();
}

async function requireVerified(step: Step): Promise<HookResult<'changed' | 'stop'>> {
  if (await currentEvidence(step)) return pass();
  const cause = 'The checkout was edited after its checks ran.';
  return sendBack(step, 'changed', [cause], prose`${cause} Keep or undo those edits.`);
}

async function verificationBrief(step: Step): Promise<Prose> {
  return paragraphs(
    aboutCheckout(step),
    aboutGoal(step),
    aboutPlan(step),
    await aboutChange(step, await changeToJudge(step)),
    aboutEvidence(step),
  );
}

function takeVerification(step: Step<VerificationAnswer>): HookResult<'failed' | 'stop'> {
  const { criteria } = publicGoal(contribution.of(step));
  const given = step.answer.criteria.toSorted((one, other) => one.number - other.number);
  if (given.length !== criteria.length || given.some(({ number }, index) => number !== index + 1)) {
    return block(prose`Answer for each criterion from 1 to ${criteria.length}, once.`);
  }
  const unmet = given.flatMap(({ number, met, evidence }) =>
    met ? [] : `Not met: ${criteria[number - 1]} (${evidence})`,
  );
  if (unmet.length > 0) return sendBack(step, 'failed', unmet, list(unmet.map((point) => quote(point))));
  resultsOf(step).evidence = given.map(({ evidence }) => evidence);
  writeSpecFiles(step);
  return pass();
}
