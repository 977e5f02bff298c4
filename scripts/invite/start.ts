// From a command on a thread to the run that answers it.

import type { Control, Invitation } from '../../schemas/types/control.ts';
import type { Run } from '../../schemas/types/run.ts';
import { project } from '../contribution/facts.ts';
import { requireDeliverable } from '../delivery/parties.ts';
import { canPush, NO_FORKS } from '../github/access.ts';
import type { Comment } from '../github/comments.ts';
import { fetchDiscussion, type OpenDiscussion } from '../github/discussion.ts';
import type { Address } from '../github/queries.ts';
import { fetchRepo, type RepoFacts } from '../github/repo.ts';
import { Failure, isFinal } from '../lib/errors.ts';
import { reserveRun } from '../prepare/start.ts';
import { DEFAULT_LOOP, loadGraph, shippedLoop } from '../runtime/graph.ts';
import { createRun } from '../runtime/leased-walk.ts';
import type { Runtime } from '../runtime/walk.ts';
import { readConfig } from '../state/config.ts';
import { checkEligibility, requireEligible } from '../state/eligibility.ts';
import { withLock } from '../state/lock.ts';
import { unfinishedRuns } from '../state/runs.ts';
import { statePath } from '../state/state.ts';
import { blankControl, INVITED_LOOP, itemKey, noteCommands, OPERATOR, readControl, updateControl } from './control.ts';
import { declineReason, head, invitation } from './facts.ts';
import { reviveRun } from './steering.ts';
import { viewOf } from './thread.ts';

export interface ThreadState {
  item: Address;
  discussion: OpenDiscussion;
  authorized: Comment[];
  control: Control;
}

export function requireAuthorizedUsers(): void {
  if (readConfig().authorizedUsers.length > 0) return;
  throw new Failure(
    'refused',
    'Nobody may steer the invited loop, because authorizedUsers is empty.',
    `Add GitHub logins to authorizedUsers in ${statePath('config.json')}.`,
  );
}

/** Brings the control record up to date. On a thread that has none, commands count from the first of `newIds`. */
export async function readCommands(item: Address, newIds: string[], runtime: Runtime): Promise<ThreadState> {
  const { keywords } = readConfig();
  const discussion = await fetchDiscussion(await runtime.github(), item.repo, item.number);
  const stored = readControl(item);
  const { authorized } = viewOf(discussion, stored?.run_id);
  const first = authorized.find(({ id }) => newIds.includes(id));
  const control = noteCommands(item, stored ?? blankControl(authorized, first), authorized, keywords);
  return { item, discussion, authorized, control };
}

/** Which loop it walks is settled by the run that exists, then by the control record, then by the default. */
export async function runFor(state: ThreadState, runtime: Runtime): Promise<string> {
  const { item, control } = state;
  if (control.run_id && control.is_resuming) {
    await reviveRun(control.run_id, runtime);
    updateControl(item, (current = control) => ({ ...current, is_resuming: undefined }));
  }
  if (control.run_id) return control.run_id;
  // Left armed, an invitation that was refused would swallow the next one.
  const disarm = (error: unknown): never => {
    if (isFinal(error)) updateControl(item, (current = control) => ({ ...current, status: 'stopped' }));
    throw error;
  };
  const { id } = unfinishedRunOn(state) ?? (await newRun(state, runtime).catch(disarm));
  updateControl(item, (current = control) =>
    current.invitation?.id === control.invitation?.id && current.status !== 'stopped'
      ? { ...current, run_id: id }
      : { ...current, dismissed: [...current.dismissed, id] },
  );
  return id;
}

function unfinishedRunOn({ item, control }: ThreadState): Run | undefined {
  return unfinishedRuns().find(
    ({ id, repo, issue }) => repo === item.repo && issue?.number === item.number && !control.dismissed.includes(id),
  );
}

async function newRun(state: ThreadState, runtime: Runtime): Promise<Run> {
  const { item, discussion, control } = state;
  if (shippedLoop(control.loop) !== DEFAULT_LOOP || !discussion.isOpen) return newInvitedRun(state, runtime);
  try {
    return (await reserveRun(item, runtime)).run;
  } catch (error) {
    if (!isFinal(error)) throw error;
    runtime.progress(`${itemKey(item)}: ${error.message}`);
    // The reason may be the operator's own business, such as their cap on pull requests.
    return newInvitedRun(state, runtime, 'it cannot start a contribution here now, and has told its operator why');
  }
}

/**
 * A job that cannot be taken gets a run too, which reads whether the project takes an agent's comments before it tells
 * the thread. Only a blocked repo hears nothing.
 */
async function newInvitedRun(state: ThreadState, runtime: Runtime, refusal?: string): Promise<Run> {
  const { item, discussion, control } = state;
  const facts = await fetchRepo(await runtime.github(), item.repo);
  await requireDeliverable(await runtime.github(), facts, runtime.now());
  const invited = { ...(control.invitation as Invitation), item };
  const obstacles = obstaclesTo(discussion, facts).join(', and ');
  const isOperators = invited.by === OPERATOR;
  if (obstacles && isOperators) {
    throw new Failure('refused', `Nothing can be delivered to ${itemKey(item)}: ${obstacles}.`, 'Choose another.');
  }
  const graph = loadGraph(INVITED_LOOP, runtime.registry);
  return withLock('start', () => {
    const meanwhile = unfinishedRunOn(state);
    if (meanwhile) return meanwhile;
    const eligibility = checkEligibility(facts.repo, runtime.now());
    const isCooling = !isOperators && !eligibility.eligible && eligibility.cause === 'cooldown';
    if (!isCooling) requireEligible(facts.repo, runtime.now());
    const reason = obstacles || (isCooling ? 'it is keeping out of this repo for a while' : refusal);
    return createRun(graph, facts.repo, runtime.now(), (run) => {
      run.issue = { number: item.number, title: discussion.title, url: discussion.url };
      project.set({ run }, facts);
      invitation.set({ run }, invited);
      if (discussion.head) head.set({ run }, discussion.head);
      if (reason) declineReason.set({ run }, reason);
    });
  });
}

function obstaclesTo({ isOpen, head }: OpenDiscussion, { closedBecause, viewerPermission }: RepoFacts): string[] {
  const closed = closedBecause.filter((reason) => reason !== NO_FORKS || !canPush(viewerPermission));
  return [
    ...(isOpen ? [] : ['the thread is closed']),
    ...(head && !head.repo ? ['its fork has been deleted'] : []),
    ...(head?.isWritable ? [] : closed.map((reason) => reason.replace(/^it\b/, 'the repo'))),
  ];
}
