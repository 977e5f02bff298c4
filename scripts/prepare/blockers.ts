// Reasons against publishing that can appear while the work is being done.

import { issue, project } from '../contribution/facts.ts';
import { competingPullRequests, issueWarnings, type WarningCode } from '../finder/issues/warnings.ts';
import { isSameLogin } from '../github/actor.ts';
import type { IssueThread } from '../github/issue.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';

/** Rival pull requests and assignees are listed one by one instead, so that a second one is asked about too. */
const DISCOURAGING: WarningCode[] = ['locked', 'claimed', 'in_progress', 'maintainer_fixing', 'declined'];

/** Sentences for the person, which can hold a login or an address. */
export const blockers = fact<{ current: string[]; accepted: string[] }>('blockers');

export function noteBlockers(step: Step, thread: IssueThread | undefined, beyondThread: string[] = []): void {
  const current = [...(thread ? blockersIn(step, thread) : []), ...beyondThread];
  blockers.set(step, { current, accepted: blockers.find(step)?.accepted ?? [] });
}

function blockersIn(step: Step, thread: IssueThread): string[] {
  const viewer = project.of(step).viewer.login;
  const others = thread.assignees.filter((login) => !isSameLogin(login, viewer));
  const wasUnassigned = issue.of(step).isOurs && others.length === thread.assignees.length;
  const warnings = issueWarnings(thread, { viewer, tried: new Set(), reserveStarterIssues: false, now: step.now() });
  return [
    ...competingPullRequests(thread, { viewer, now: step.now() }).map(({ url }) => `${url} may already fix the issue.`),
    ...others.map((login) => `The issue is assigned to ${login}.`),
    ...(wasUnassigned ? ['The issue is no longer assigned to you.'] : []),
    ...warnings.flatMap(({ code, reason }) => (DISCOURAGING.includes(code) ? `About the issue: ${reason}` : [])),
  ];
}

/** Those that the person has not chosen to go past. */
export function newBlockers(step: Step): string[] {
  const { current = [], accepted = [] } = blockers.find(step) ?? {};
  return current.filter((blocker) => !accepted.includes(blocker));
}

export function acceptBlockers(step: Step): void {
  const { current, accepted } = blockers.of(step);
  blockers.set(step, { current, accepted: [...new Set([...accepted, ...current])] });
}
