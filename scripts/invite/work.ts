// Implementation and verification.

import type { ChangeAnswer } from '../../schemas/types/answers/change.ts';
import type { VerificationAnswer } from '../../schemas/types/answers/verification.ts';
import { aboutChange, aboutPlan } from '../build/background.ts';
import { builderBackground } from '../build/build.ts';
import { aboutEvidence, currentEvidence, evidence, failureOf, shortcomings } from '../build/evidence.ts';
import { gatherEvidence } from '../build/verify.ts';
import { aboutCheckout, changeOf, checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, project, statement, work } from '../contribution/facts.ts';
import { trackingRef } from '../delivery/base.ts';
import { startOver } from '../delivery/rebase.ts';
import { type Change, describeChange } from '../git/change.ts';
import { commitOf } from '../git/git.ts';
import { identityEnv } from '../git/identity.ts';
import { gitWrite } from '../git/locks.ts';
import { uncommittedPaths } from '../git/status.ts';
import { list, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { testingNote } from '../publish/testing-note.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { publicGoal, type Results } from './artifact.ts';
import { sendBack } from './ending.ts';
import { contribution, head, rework, specFolder } from './facts.ts';
import { aboutGoal, aboutRework, aboutTheirWork } from './plan.ts';
import { baseBranchOf } from './prepare.ts';
import { removeSpecFiles, writeSpecFiles } from './spec-files.ts';

export const hooks = {
  'keep-spec-files-out': hook(keepSpecFilesOut, { needs: [specFolder] }),
  'keep-message': hook(keepMessage, { answer: 'change', needs: [contribution, work] }),
  'change-nothing': hook(changeNothing, { needs: [work, project], gives: [statement] }),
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
  return describeChange(checkoutOf(step), trackingRef(baseBranchOf(step)));
}

async function implementationBrief(step: Step): Promise<Prose> {
  const subject = statement.find(step)?.subject;
  const naming = isOnRequest(step)
    ? prose`With a subject, your edits become a commit of their own. With none, they join this one:`
    : prose`Your edits join this commit, so give a subject only if it is no longer true of the whole:`;
  return paragraphs(
    subject === undefined
      ? prose`Make the change that meets the goal, in the checkout. Give subject, and either test or untestable.`
      : prose`Revise the change in the checkout, then submit. Keys that you leave out keep their values. \
        ${naming}${quote(subject)}`,
    aboutGoal(step),
    aboutRework(step),
    // People take hours to answer, so this is seldom the context that made the plan.
    builderBackground(step, { isNew: true }),
    await aboutTheirWork(step),
  );
}

/** A person has seen the work, and asked for changes to it. */
function isOnRequest(step: Step): boolean {
  const { results, returns } = contribution.of(step);
  return results !== undefined && returns.at(-1)?.isPersons === true;
}

/** A subject for the last edit must not rename the whole change, so that edit gets a commit of its own. */
async function keepMessage(step: Step<ChangeAnswer>): Promise<HookResult> {
  const record = contribution.of(step);
  const earlier = statement.find(step);
  const { subject = earlier?.subject } = step.answer;
  const isUntouched = (await commitOf(checkoutOf(step))) === record.results?.commit;
  if (!earlier || subject === earlier.subject || !isOnRequest(step) || !isUntouched) return pass();
  if ((await uncommittedPaths(checkoutOf(step))).length === 0) return pass();
  record.headline ??= { subject: earlier.subject, body: earlier.body };
  work.of(step).anchor = record.results?.commit;
  statement.set(step, { ...earlier, body: undefined });
  return pass();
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
  // So are the commits for a goal that has been replaced.
  if (statement.find(step)) await startOver(step, work.of(step).baseRef);
  statement.set(step, { subject: 'No change', untestable: 'nothing was changed' });
  return pass();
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
    return sendBack(step, 'failed', [point], paragraphs(...faults));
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
  const { criteria } = publicGoal(contribution.of(step));
  const given = step.answer.criteria.toSorted((one, other) => one.number - other.number);
  if (given.length !== criteria.length || given.some(({ number }, index) => number !== index + 1)) {
    return block(prose`Answer for each criterion from 1 to ${criteria.length}, once.`);
  }
  const unmet = given.flatMap(({ number, met, unobservable, evidence }) =>
    met || unobservable ? [] : `Not met: ${criteria[number - 1]} (${evidence})`,
  );
  if (unmet.length > 0) return sendBack(step, 'failed', unmet, list(unmet.map((point) => quote(point))));
  resultsOf(step).evidence = given.map(({ evidence }) => evidence);
  resultsOf(step).unobserved = given.flatMap(({ number, met }) => (met ? [] : number));
  writeSpecFiles(step);
  return pass(unwaived(step).length > 0 ? 'unobserved' : 'done');
}

/** The numbers of the criteria that could not be observed, and that nobody has waived. */
export function unwaived(step: Step): number[] {
  const { results, waivers = [] } = contribution.of(step);
  return (results?.unobserved ?? []).filter((number) => !waivers.some(({ criterion }) => criterion === number));
}
