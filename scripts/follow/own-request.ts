// The person can begin a round too: by asking for something, or by committing in the checkout.

import type { RoundRequestAnswer } from '../../schemas/types/answers/round-request.ts';
import { checkoutOf, pullRequestOf } from '../contribution/context.ts';
import { PREPARED, work } from '../contribution/facts.ts';
import { commitOf } from '../git/git.ts';
import { fetchCurrent } from '../github/outbox/pull-requests.ts';
import type { Prose } from '../lib/prose.ts';
import { block, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { ensureClone, hasClone } from './clone.ts';
import { operationFaults } from './operations.ts';
import { openRound, round } from './round.ts';

export const hooks = {
  'take-own-request': hook(takeOwnRequest, {
    answer: 'round-request',
    needs: PREPARED,
    gives: { round: [round] },
    outcomes: ['done', 'round'],
  }),
};

async function takeOwnRequest(step: Step<RoundRequestAnswer | undefined>): Promise<HookResult<'round'>> {
  delete step.run.faults;
  const request = step.answer?.about === 'skip' ? undefined : step.answer;
  const head = hasClone(step) ? await commitOf(checkoutOf(step)) : undefined;
  const hasCommitted = head !== undefined && head !== (work.of(step).anchor ?? head);
  if (!request && !hasCommitted) return pass();
  const pullRequest = await fetchCurrent(await step.github(), step.repo, pullRequestOf(step).number);
  if (pullRequest.state !== 'open' || (!request && pullRequest.head === head)) return pass();
  openRound(step, pullRequest, {});
  await ensureClone(step);
  const faults = request ? await noteRequest(step, request) : [];
  if (faults.length === 0) return pass('round');
  round.clear(step);
  return block(...faults);
}

/** Code carries out operations, and anything else is for the model. Gives the reasons why it cannot be done. */
export async function noteRequest(step: Step, { about, note, operations = [] }: RoundRequestAnswer): Promise<Prose[]> {
  const faults = await operationFaults(step, operations);
  if (faults.length > 0) return faults;
  const current = round.of(step);
  Object.assign(current, { repairs: 0, obstacle: undefined });
  if (operations.length > 0) current.operations = [...(current.operations ?? []), ...operations];
  else if (about !== 'skip') current.request = { about, note };
  if (current.request?.about === 'code') current.isAddressed = false;
  return [];
}
