import { isDeepStrictEqual } from 'node:util';
import type { ProofTest } from '../../schemas/types/answers/change.ts';
import { ignoredWork } from '../checks/checkout.ts';
import { changelogsBetween, receiptWithoutChecks, runChecks } from '../checks/checks.ts';
import { changeOf, workspaceOf, writerOf } from '../contribution/context.ts';
import { commands, issue, PREPARED, plan, statement } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { type Prose, paragraphs, prose, section } from '../lib/prose.ts';
import { abridged } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';
import { builderBackground } from './build.ts';
import { commitWork } from './commit.ts';
import { currentEvidence, type Evidence, evidence, failureOf, isProofLacking, shortcomings } from './evidence.ts';
import { regenerate } from './generated.ts';
import { type Proof, proveFix } from './proof/proof.ts';

const MAX_REPAIRS = 3;
const MAX_IGNORED = 20;

export const HOW_TO_DISPUTE = prose`If the recipe is at fault, say \`not_my_change\`.`;

const repairs = fact<number>('repairs');
const wasProven = fact<true>('was_proven');

export const hooks = {
  'gather-evidence': hook(gatherEvidence, { needs: [...PREPARED, statement], gives: [evidence] }),
  'allow-repair': hook(allowRepair, { needs: [evidence], outcomes: ['done', 'failed'] }),
  'require-receipts': hook(requireReceipts, { outcomes: ['done', 'changed'] }),
};

export const briefs = { repair: brief(repairBrief, { needs: [...PREPARED, evidence] }) };

export async function gatherEvidence(step: Step): Promise<HookResult> {
  const regenerationFailure = await regenerate(step, await changeOf(step));
  await commitWork(step);
  const change = await changeOf(step);
  const workspace = await workspaceOf(step);
  const { test, untestable, changed_tests: reasons } = statement.of(step);
  const proving = test && (await provingOf(step, change, test));
  const found = { ...proving, test, untestable, isBugFix: isBugFix(step, change), regenerationFailure };
  // After the last repair the change goes on as it is, and its receipt must tell all.
  const isThorough = (repairs.find(step) ?? 0) >= MAX_REPAIRS;
  const receipt =
    isProofLacking(found) && !isThorough
      ? receiptWithoutChecks(commands.of(step), change.head, 'the proof failed first')
      : await runChecks(workspace, commands.of(step), change, { reasons, isThorough, clock: step.now });
  const ignored = [...abridged(await ignoredWork(workspace.checkout), MAX_IGNORED)];
  evidence.set(step, { ...found, receipt, ignored });
  return pass();
}

/** A rename that a reviewer asks for can keep the test from running on the base. What it showed before still holds. */
async function provingOf(
  step: Step,
  change: Change,
  test: ProofTest,
): Promise<Pick<Evidence, 'proof' | 'isProvenEarlier'>> {
  if (step.run.pull_request && evidence.find(step)?.proof?.verdict === 'proven') wasProven.set(step, true);
  const proof = await proofOf(step, change, test);
  return proof.verdict === 'cannot-start' && wasProven.find(step) ? { isProvenEarlier: true } : { proof };
}

/** A proof outlasts a new commit message or changelog entry. */
async function proofOf(step: Step, { base, head }: Change, test: ProofTest): Promise<Proof> {
  const workspace = await workspaceOf(step);
  const earlier = evidence.find(step);
  const proof = earlier?.proof;
  const isSameQuestion = proof?.verdict === 'proven' && proof.base === base && isDeepStrictEqual(earlier?.test, test);
  if (isSameQuestion && (await changelogsBetween(workspace, proof.head, head))) return proof;
  return proveFix(workspace, commands.of(step), { base, head, test });
}

/** Calling a fix something else does not lift the need for proof where the issue reports a bug. */
function isBugFix(step: Step, { files }: Change): boolean {
  const changesProgram = files.some(({ path }) => !isDocPath(path) && !isTestPath(path));
  return changesProgram && (plan.find(step)?.kind === 'fix' || issue.find(step)?.isBug === true);
}

/** After a few repairs in a row the change goes on as it is, for the person to decide. */
function allowRepair(step: Step): HookResult<'failed'> {
  const found = evidence.of(step);
  const count = repairs.find(step) ?? 0;
  const isSound = shortcomings(found).length === 0;
  if (!isSound) recordMistake({ tag: 'builder:ci_gate', message: failureOf(found) }, writerOf(step, 'builder'));
  const goesOn = isSound || count >= MAX_REPAIRS;
  repairs.set(step, goesOn ? 0 : count + 1);
  return goesOn ? pass() : pass('failed');
}

async function requireReceipts(step: Step): Promise<HookResult<'changed'>> {
  return (await currentEvidence(step)) ? pass() : pass('changed');
}

function repairBrief(step: Step, reader: Reader): Prose {
  return paragraphs(
    builderBackground(step, reader),
    section('What failed', ...shortcomings(evidence.of(step))),
    prose`Fix the cause in the checkout, then submit. Keys that you leave out keep their values. ${HOW_TO_DISPUTE}`,
  );
}
