// A run's way to the outbox.

import { checkoutOf } from '../contribution/context.ts';
import type { Action, Authorization } from '../github/outbox/actions.ts';
import { type Delivery, deliver } from '../github/outbox/deliver.ts';
import { findLeaks, type Leak } from '../github/outbox/leaks.ts';
import type { OutboxContext } from '../github/outbox/sender.ts';
import { digestOf } from '../lib/digest.ts';
import type { Step } from '../runtime/hook.ts';

/** Sends what the approval is for. The outbox refuses anything else. */
export async function deliverApproved<const A extends readonly Action[]>(
  step: Step,
  actions: A,
  approval: Authorization,
): Promise<Delivery<A>> {
  return deliver(await outboxOf(step), actions, approval);
}

/** For actions that follow from an earlier yes, and so have no approval of their own. */
export function deliverImplied<const A extends readonly Action[]>(
  step: Step,
  actions: A,
  by: Authorization['by'],
): Promise<Delivery<A>> {
  return deliverApproved(step, actions, { digest: digestOf(actions), by });
}

/** What the outbox would refuse to send, found while it can still be fixed. */
export async function leaksIn(step: Step, actions: Action[]): Promise<Leak[]> {
  return findLeaks(await outboxOf(step), actions);
}

async function outboxOf(step: Step): Promise<OutboxContext> {
  return { github: await step.github(), run: step.run.id, checkout: checkoutOf(step) };
}
