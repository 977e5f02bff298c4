// From a draft to a pull request that is ready for review.

import { project, work } from '../contribution/facts.ts';
import { logOutcome } from '../contribution/outcome.ts';
import { deliverImplied } from '../delivery/outbox.ts';
import type { Action } from '../github/outbox/actions.ts';
import { Stopped } from '../github/outbox/obstacle.ts';
import { elapsed, SECOND } from '../lib/time.ts';
import { staysDraft } from '../review/assessment.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { noteUnreadChecks, unreadChecks } from './check-readings.ts';
import { type Checked, endAs, expectsWorkflows, fetchChecked, pushedAt } from './pull-request.ts';

/** After this the run parks, and a sync looks again. */
const WATCH_MS = 60 * SECOND;
/** How long checks get to appear after a push, in a repo with workflows and in one without. */
const GRACE_MS = { expected: 20 * SECOND, unexpected: 3 * SECOND };

/** It was offered for review once. If it is a draft again, somebody wants it so. */
export const offered = fact<true>('offered');
/** Never stored: after a kill or an outage much may have happened, so `parked` must read the pull request afresh. */
const offering = new WeakMap<Step['run'], Action[]>();

export const hooks = {
  'await-checks': hook(awaitChecks, {
    needs: [pushedAt, work],
    gives: { unread: [unreadChecks] },
    outcomes: ['done', 'unsettled', 'unread', 'stop'],
  }),
  'mark-ready': hook(markReady, { needs: [project], outcomes: ['done', 'stop'] }),
};

async function awaitChecks(step: Step): Promise<HookResult<'unsettled' | 'unread' | 'stop'>> {
  const github = await step.github();
  const grace = expectsWorkflows(step) ? GRACE_MS.expected : GRACE_MS.unexpected;
  for (let pause = SECOND / 2; ; pause = Math.min(pause * 2, 10 * SECOND)) {
    const pullRequest = await fetchChecked(step);
    const { state, checks, head } = pullRequest;
    if (state !== 'open') return endAs(step, state);
    const age = elapsed(pushedAt.of(step), step.now());
    // GitHub takes a moment to move a pull request to its new commit.
    const isEarly = age < grace && (checks.state === 'absent' || head !== work.of(step).anchor);
    const isSettled = !isEarly && checks.state !== 'pending';
    if (isSettled || age >= WATCH_MS) {
      if (noteUnreadChecks(step, head, checks)) return pass('unread');
      return isSettled && needsOffering(step, pullRequest) ? pass() : pass('unsettled');
    }
    if (pause === SECOND / 2) step.progress("Waiting for the project's checks.");
    await github.timer.sleep(pause);
  }
}

/** Whether `mark-ready` has anything to do. If so, it is told what. */
export function needsOffering(step: Step, { number, checks, isDraft }: Checked): boolean {
  const isHeldBack = checks.state === 'pending' || checks.state === 'failed' || (isDraft && staysDraft(step));
  if (isHeldBack || isOffered(step)) return false;
  offering.set(step.run, isDraft ? [{ kind: 'mark-ready', key: 'first', repo: step.repo, number }] : []);
  return true;
}

/** This was part of what the person approved. */
async function markReady(step: Step): Promise<HookResult<'stop'>> {
  const actions = offering.get(step.run);
  if (!actions) return pass();
  offering.delete(step.run);
  try {
    await deliverImplied(step, actions);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    if (error.obstacle.is === 'pull-request-ended') return endAs(step, error.obstacle.state);
    // It stays a draft, which `parked` then leaves to the person.
    if (error.obstacle.is !== 'ready-refused') throw error;
  }
  noteOffered(step);
  return pass();
}

export function isOffered(step: Step): boolean {
  return offered.find(step) === true;
}

export function noteOffered(step: Step): void {
  offered.set(step, true);
  logOutcome(step, { outcome: 'merge_ready', reason: 'It is ready for review.' });
}
