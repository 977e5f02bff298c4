// The one way to send what needs an approval.
import type { Action } from '../github/outbox/actions.ts';
import type { ResultsOf } from '../github/outbox/deliver.ts';
import { historyOf } from '../github/outbox/journal.ts';
import { type Obstacle, Stopped } from '../github/outbox/obstacle.ts';
import { type Failure, isFinal } from '../lib/errors.ts';
import { approvalOf } from '../runtime/consent.ts';
import { goesOn, type HookResult, pass, type Step } from '../runtime/hook.ts';
import { holdLease } from '../runtime/leased-walk.ts';
import { proposalFor, seekApproval } from './approve.ts';
import type { Flow } from './flow.ts';
import { workAround } from './obstacles.ts';
import { deliverFor, partlySent, type UnderWay, underWay } from './outbox.ts';
import { requireParties } from './parties.ts';
import { type PreflightOutcome, preflight } from './preflight.ts';

export interface Refusal {
  is: 'refused';
  failure: Failure;
  obstacle?: Obstacle;
  /** What went out before it. */
  through: Action[];
}

export type Sent<A extends Action[], Outcome extends string> =
  | { is: 'sent'; actions: A; results: ResultsOf<A> }
  | Refusal
  /** The hook gives this back. */
  | { is: 'held'; result: HookResult<Outcome | PreflightOutcome> };

/** Sends what has a yes, provided that it is still what the flow would send. */
export async function sendApproved<A extends Action[], Outcome extends string = never>(
  step: Step,
  flow: Flow<A, Outcome>,
): Promise<Sent<A, Outcome | 'unapproved'>> {
  const { run } = step;
  const begun = await partlySent(step);
  if (begun) {
    // What is out in part is finished as it was approved, whatever has been edited since.
    await requireParties(step);
    return send<A>(step, begun);
  }
  const halt = (await preflight(step)) ?? (await flow.recheck?.(step));
  if (halt) return { is: 'held', result: halt };
  const { actions, subject } = await proposalFor(step, flow, run.approval?.by ?? 'person');
  const approval = approvalOf(step, subject);
  return approval ? send<A>(step, { actions, by: approval.by }) : { is: 'held', result: pass('unapproved') };
}

/** For a flow that asks and sends at one node. */
export async function approveAndSend<A extends Action[], Outcome extends string = never>(
  step: Step,
  flow: Flow<A, Outcome>,
): Promise<Sent<A, Outcome>> {
  const result = await seekApproval(step, flow);
  if (!goesOn(result)) return { is: 'held', result };
  const sent = await sendApproved(step, flow);
  const isOutdated = sent.is === 'held' && sent.result.kind === 'pass' && sent.result.outcome === 'unapproved';
  if (!isOutdated) return sent as Sent<A, Outcome>;
  delete step.run.question;
  return approveAndSend(step, flow);
}

async function send<A extends Action[]>(step: Step, { actions, by }: UnderWay): Promise<Sent<A, 'unapproved'>> {
  const { run } = step;
  holdLease(run, step.now());
  underWay.set(step, { actions, by });
  step.save();
  try {
    const results = await deliverFor(step, actions as A, by);
    underWay.clear(step);
    // A yes is good for one delivery.
    delete run.approval;
    return { is: 'sent', actions: actions as A, results };
  } catch (failure) {
    if (!isFinal(failure)) throw failure;
    underWay.clear(step);
    const obstacle = failure instanceof Stopped ? failure.obstacle : undefined;
    const result = obstacle && (await workAround(step, obstacle, actions));
    if (result) return { is: 'held', result };
    return { is: 'refused', failure, obstacle, through: actions.filter((action) => historyOf(run.id, action).result) };
  }
}
