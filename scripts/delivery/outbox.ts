// A run's way to the outbox.

import { checkoutOf } from '../contribution/context.ts';
import type { Action, Approver } from '../github/outbox/actions.ts';
import { deliver, hasArrived, type ResultsOf } from '../github/outbox/deliver.ts';
import { historyOf, lastAuthority, wasRefused } from '../github/outbox/journal.ts';
import { findLeaks, type Leak } from '../github/outbox/leaks.ts';
import type { OutboxContext } from '../github/outbox/sender.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { requireKnownParties } from './parties.ts';

export interface UnderWay {
  actions: Action[];
  by: Approver;
}

/** What has been handed to the outbox, until it has all been sent or refused. */
export const underWay = fact<UnderWay>('under_way');

/** Only `send.ts` calls this, with what has a yes. An obstacle is thrown. */
export async function deliverFor<A extends Action[]>(step: Step, actions: A, by: Approver): Promise<ResultsOf<A>> {
  return deliver(await outboxOf(step), actions, by);
}

/** For actions that follow from an earlier yes, and so have no approval of their own. */
export async function deliverImplied<const A extends readonly Action[]>(
  step: Step,
  actions: A,
  by: Approver = lastAuthority(step.run.id),
): Promise<ResultsOf<A>> {
  await requireKnownParties(step);
  return deliver(await outboxOf(step), actions, by);
}

/** Whether an interrupted delivery got as far as a write that cannot be made twice. */
export function mayBeOut(step: Step): boolean {
  return attempted(step).length > 0;
}

/** The interrupted delivery, if GitHub shows that such a write did arrive. */
export async function partlySent(step: Step): Promise<UnderWay | undefined> {
  for (const action of attempted(step)) {
    // Only the account that made a comment can find it again.
    await requireKnownParties(step);
    if (await hasArrived(await outboxOf(step), action)) return underWay.find(step);
  }
  return undefined;
}

/** The commit of an interrupted delivery's push, if that did arrive. It is given once, and no longer under way then. */
export async function takeArrivedPush(step: Step): Promise<string | undefined> {
  const begun = underWay.find(step);
  const push = begun?.actions.find((action) => action.kind === 'push');
  if (!begun || !push || !historyOf(step.run.id, push).wasTried) return undefined;
  await requireKnownParties(step);
  if (!(await hasArrived(await outboxOf(step), push))) return undefined;
  begun.actions = begun.actions.filter((action) => action !== push);
  return push.commit;
}

/** A push is left out: git tells whether it arrived, and the same one again does nothing. */
function attempted(step: Step): Action[] {
  const { id } = step.run;
  const { actions = [] } = underWay.find(step) ?? {};
  return actions.filter(
    (action) => action.kind !== 'push' && historyOf(id, action).wasTried && !wasRefused(id, action),
  );
}

/** What the outbox would refuse to send, found while it can still be fixed. */
export async function leaksIn(step: Step, actions: Action[]): Promise<Leak[]> {
  return findLeaks(await outboxOf(step), actions);
}

async function outboxOf(step: Step): Promise<OutboxContext> {
  return { github: await step.github(), run: step.run.id, checkout: checkoutOf(step) };
}
