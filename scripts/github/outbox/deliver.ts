import { Failure, isFinal } from '../../lib/errors.ts';
import { SECOND } from '../../lib/time.ts';
import { isUnanswered } from '../errors.ts';
import type { Action, Approver, Result, Results } from './actions.ts';
import { historyOf, type Note, record } from './journal.ts';
import { kindOf } from './kinds.ts';
import { requireNoLeaks } from './leaks.ts';
import type { Finding, OutboxContext, Sending } from './sender.ts';

/** How long a write whose response was lost gets to show. */
const SETTLING_TIME = SECOND;

export type ResultsOf<A extends readonly Action[]> = { -readonly [I in keyof A]: Results[A[I]['kind']] };

/**
 * The one door out. Sends the actions in order, each at most once, however often it is called: after an outage, an
 * obstacle or a kill, call it again with the same actions. An obstacle is thrown as `Stopped`, once the actions
 * before it have been sent.
 */
export async function deliver<const A extends readonly Action[]>(
  context: OutboxContext,
  actions: A,
  by: Approver,
): Promise<ResultsOf<A>> {
  const unsent = actions.filter((action) => !historyOf(context.run, action).result);
  unsent.forEach(requireSendable);
  await requireNoLeaks(context, unsent);
  const results: Result[] = [];
  for (const action of actions) results.push(await deliverOne(context, action, by));
  return results as ResultsOf<A>;
}

async function deliverOne(context: OutboxContext, action: Action, by: Approver): Promise<Result> {
  const history = historyOf(context.run, action);
  if (history.result) return history.result;
  const note = (entry: Note): void => record(context.run, action, { ...entry, by }, context.github.timer.now());
  const send = (write: () => Promise<Result>): Promise<Result> => {
    note({ stage: 'intent' });
    return write().catch((error) => recover(context, action, error));
  };
  try {
    const finding = await lookFor({ ...context, isInDoubt: history.wasTried }, action);
    const result = 'found' in finding ? finding.found : await send(finding.send);
    note({ stage: 'done', result });
    return result;
  } catch (error) {
    if (error instanceof Failure && error.kind === 'refused') note({ stage: 'refused', reason: error.reason });
    throw error;
  }
}

/** Looks once for the result of a write that got no answer. Sending again is left to a later delivery. */
async function recover(context: OutboxContext, action: Action, error: unknown): Promise<Result> {
  if (!isUnanswered(error)) throw error;
  await context.github.timer.sleep(SETTLING_TIME);
  const finding = await lookFor({ ...context, isInDoubt: true }, action);
  if ('found' in finding) return finding.found;
  throw error;
}

/** Whether an action that was tried has taken effect. It writes nothing to GitHub. */
export async function hasArrived(context: OutboxContext, action: Action): Promise<boolean> {
  if (historyOf(context.run, action).result) return true;
  try {
    return 'found' in (await lookFor({ ...context, isInDoubt: true }, action));
  } catch (error) {
    // Delivering again meets the same refusal, and tells the flow of it. A push that meets one is not on its branch.
    if (isFinal(error)) return action.kind !== 'push';
    throw error;
  }
}

function lookFor(sending: Sending, action: Action): Promise<Finding<Result>> {
  return kindOf(action).lookFor(sending, action);
}

const MAX_TITLE = 256;
/** GitHub holds 65,536 characters, and a comment also carries our marker. */
const MAX_BODY = 65_000;
const FULL_COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** Refuses up front what GitHub would refuse halfway through a delivery. */
function requireSendable(action: Action): void {
  const fault = faultOf(action);
  if (fault)
    throw new Failure('bad-input', `The ${action.kind} cannot be sent: ${fault}.`, 'Fix it and approve it again.');
}

function faultOf(action: Action): string | undefined {
  if (action.kind === 'push') return FULL_COMMIT_ID.test(action.commit) ? undefined : 'it names no full commit id';
  const title = 'title' in action ? action.title : undefined;
  const body = 'body' in action ? action.body : undefined;
  if (title?.trim() === '') return 'its title is empty';
  if ([...(title ?? '')].length > MAX_TITLE) return `its title is over ${MAX_TITLE} characters`;
  if ([...(body ?? '')].length > MAX_BODY) return `its body is over ${MAX_BODY} characters`;
  if ((action.kind === 'comment' || action.kind === 'reply') && body?.trim() === '') return 'its body is empty';
  return undefined;
}
