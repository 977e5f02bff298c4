// A round is gated by receipts alone. The maintainers have taken over from the score.

import { commitWork } from '../build/commit.ts';
import { currentEvidence, evidence, shortcomings } from '../build/evidence.ts';
import { setUp, takeBaseline } from '../checks/checks.ts';
import { changeOf, workspaceOf } from '../contribution/context.ts';
import { baseline, commands, PREPARED, statement, work } from '../contribution/facts.ts';
import { commitOf } from '../git/git.ts';
import { remoteGit } from '../git/remote.ts';
import { paragraphs, prose } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { hasUnsentWork, round } from './round.ts';

const MAX_REPAIRS = 3;

/** The commit to return to, while the checkout is at the base. */
const away = fact<string>('away');

export const hooks = {
  'need-receipts': hook(needReceipts, { needs: [round], outcomes: ['done', 'unneeded'] }),
  'renew-baseline': hook(renewBaseline, { needs: [...PREPARED, statement] }),
  'hold-to-receipts': hook(holdToReceipts, { needs: [round, evidence], outcomes: ['done', 'failed', 'stuck'] }),
  'require-round-receipts': hook(requireReceipts, { needs: [round], outcomes: ['done', 'changed'] }),
};

async function isVouchedFor(step: Step): Promise<boolean> {
  if (!(await hasUnsentWork(step))) return true;
  const found = await currentEvidence(step);
  return found !== undefined && shortcomings(found).length === 0;
}

async function needReceipts(step: Step): Promise<HookResult<'unneeded'>> {
  return (await isVouchedFor(step)) ? pass('unneeded') : pass();
}

async function requireReceipts(step: Step): Promise<HookResult<'changed'>> {
  return (await isVouchedFor(step)) ? pass() : pass('changed');
}

/** A newer base may need other packages, and fail checks that are none of our doing. */
async function renewBaseline(step: Step): Promise<HookResult> {
  const workspace = await workspaceOf(step);
  const { checkout, origin } = workspace;
  const comeBack = async (head: string): Promise<void> => {
    await remoteGit(checkout, origin, ['switch', '--quiet', '--force', '--force-create', work.of(step).branch, head]);
    away.clear(step);
    step.save();
  };
  const leftAt = away.find(step);
  if (leftAt) await comeBack(leftAt);
  await commitWork(step);
  const { base } = await changeOf(step);
  if (baseline.of(step).commit === base) return pass();
  const head = await commitOf(checkout);
  away.set(step, head);
  step.save();
  await remoteGit(checkout, origin, ['switch', '--quiet', '--detach', base]);
  const installed = await setUp(workspace, commands.of(step));
  baseline.set(step, await takeBaseline(workspace, commands.of(step), installed));
  await comeBack(head);
  return pass();
}

function holdToReceipts(step: Step): HookResult<'failed' | 'stuck'> {
  const current = round.of(step);
  const faults = shortcomings(evidence.of(step));
  if (faults.length === 0) return pass();
  if (++current.repairs <= MAX_REPAIRS) return pass('failed');
  current.obstacle = String(paragraphs(prose`The change still fails after ${MAX_REPAIRS} repairs.`, faults[0]));
  return pass('stuck');
}
