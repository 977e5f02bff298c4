import { runChecks } from '../checks/checks.ts';
import { changeOf, workspaceOf, writerOf } from '../contribution/context.ts';
import { baseline, commands, issue, PREPARED, plan, statement } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { type Prose, paragraphs, prose, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';
import { builderBackground } from './build.ts';
import { commitWork } from './commit.ts';
import { currentEvidence, evidence, failureOf, shortcomings } from './evidence.ts';
import { regenerate } from './generated.ts';
import { proveFix } from './proof/proof.ts';

const MAX_REPAIRS = 3;

const repairs = fact<number>('repairs');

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
  const { test, untestable } = statement.of(step);
  const proof = test && (await proveFix(workspace, { base: change.base, head: change.head, test }));
  // The same commit needs no second run of the suite, as when only the test's command was corrected.
  const earlier = (await currentEvidence(step))?.receipt;
  const receipt = earlier?.passed
    ? earlier
    : await runChecks(workspace, commands.of(step), baseline.of(step), step.now);
  evidence.set(step, { receipt, proof, untestable, isBugFix: isBugFix(step, change), regenerationFailure });
  return pass();
}

/** Calling a fix something else does not lift the need for proof where the issue reports a bug. */
function isBugFix(step: Step, { files }: Change): boolean {
  const changesProgram = files.some(({ path }) => !isDocPath(path) && !isTestPath(path));
  return changesProgram && (plan.find(step)?.kind === 'fix' || issue.find(step)?.isBug === true);
}

/** After a few repairs in a row the change goes on as it is, to be capped by the score. */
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
    prose`Fix the cause in the checkout, then submit. Keys that you leave out keep their values.`,
  );
}
