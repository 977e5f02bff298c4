// A round is gated by receipts alone. The maintainers have taken over from the score.

import { currentEvidence, evidence, shortcomings } from '../build/evidence.ts';
import { paragraphs, prose } from '../lib/prose.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { hasUnsentWork, round } from './round.ts';

const MAX_REPAIRS = 3;

export const hooks = {
  'need-receipts': hook(needReceipts, {
    needs: [round],
    gives: { vouched: [evidence] },
    outcomes: ['done', 'vouched', 'unneeded'],
  }),
  'hold-to-receipts': hook(holdToReceipts, { needs: [round, evidence], outcomes: ['done', 'failed', 'stuck'] }),
  'require-round-receipts': hook(requireReceipts, { needs: [round], outcomes: ['done', 'changed'] }),
};

async function hasPassingReceipts(step: Step): Promise<boolean> {
  if (!(await hasUnsentWork(step))) return true;
  const found = await currentEvidence(step);
  return found !== undefined && shortcomings(found).length === 0;
}

async function needReceipts(step: Step): Promise<HookResult<'vouched' | 'unneeded'>> {
  if (!(await hasUnsentWork(step))) return pass('unneeded');
  return (await hasPassingReceipts(step)) ? pass('vouched') : pass();
}

async function requireReceipts(step: Step): Promise<HookResult<'changed'>> {
  return (await hasPassingReceipts(step)) ? pass() : pass('changed');
}

function holdToReceipts(step: Step): HookResult<'failed' | 'stuck'> {
  const current = round.of(step);
  const faults = shortcomings(evidence.of(step));
  if (faults.length === 0) return pass();
  if (++current.repairs <= MAX_REPAIRS) return pass('failed');
  current.obstacle = String(paragraphs(prose`The change still fails after ${MAX_REPAIRS} repairs.`, faults[0]));
  return pass('stuck');
}
