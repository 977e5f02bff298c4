import { isMaintainer, isSameLogin } from '../../github/actor.ts';
import type { IssueThread, LinkedPullRequest } from '../../github/issue.ts';
import { tryParseRepo } from '../../lib/repo.ts';
import { DAY, elapsed } from '../../lib/time.ts';
import { describedAs, isStarterIssue, labelledAs } from './labels.ts';
import { activeClaims, maintainersStance } from './statements.ts';

export interface IssueContext {
  /** The person's login. */
  viewer: string;
  tried: ReadonlySet<number>;
  /** The repo keeps its starter issues for people who work without AI. */
  reserveStarterIssues: boolean;
  now: Date;
}

export interface IssueWarning {
  code: WarningCode;
  /** One sentence in our own words. It holds no outside text, so it may go to the model as it is. */
  reason: string;
}

export type WarningCode = keyof typeof RULES;

type Rule = (thread: IssueThread, context: IssueContext) => string | false | undefined;

const CLAIM_DAYS = 14;
/** A maintainer's word holds longer than a passer-by's. */
const MAINTAINER_CLAIM_DAYS = 60;

const RULES = {
  closed: ({ state }) => state === 'closed' && 'It is closed.',
  locked: ({ isLocked }) => isLocked && 'Its conversation is locked.',
  tried: ({ number }, { tried }) => tried.has(number) && 'You have already tried it.',
  own_pull_request: (thread, { viewer }) =>
    relatedPullRequests(thread).some(({ author }) => isSameLogin(author.login, viewer)) &&
    'You have already sent a pull request for it.',
  too_new: ({ createdAt }, { now }) => elapsed(createdAt, now) < DAY && 'It is less than 24 hours old.',
  assigned: (thread, { viewer }) =>
    thread.assignees.length > 0 && !isAssignedTo(thread, viewer) && 'It is assigned to someone else.',
  competing_pull_request: (thread, context) => competingPullRequests(thread, context).map(describeRival)[0],
  claimed: (thread, context) =>
    isClaimed(thread, context, 'outsider') && `Someone offered to work on it in the last ${CLAIM_DAYS} days.`,
  in_progress: (thread) => labelledAs(thread).has('inProgress') && 'It is labelled as being worked on.',
  maintainer_fixing: (thread, context) =>
    isClaimed(thread, context, 'maintainer') && 'A maintainer has said that they will fix it.',
  maintainers_own: (thread, context) =>
    isMaintainersFreshIssue(thread, context) && 'A maintainer opened it lately and is likely to fix it themselves.',
  declined: (thread) =>
    (labelledAs(thread).has('declined') || maintainersStance(thread) === 'declined') &&
    'The maintainers want no pull request for it.',
  discussion: (thread) =>
    describedAs(thread).has('discussion') && 'It is a question, a discussion, a proposal or a tracking issue.',
  docs_only: (thread) => describedAs(thread).has('docs') && !describedAs(thread).has('bug') && 'It is about docs only.',
  redesign: (thread) => describedAs(thread).has('redesign') && 'It calls for a design decision or a large change.',
  reserved_starter: (thread, { reserveStarterIssues }) =>
    reserveStarterIssues && isStarterIssue(thread) && 'The repo keeps starter issues for people who work without AI.',
} satisfies Record<string, Rule>;

/** Every reason to leave an issue alone. Empty when there is none. */
export function issueWarnings(thread: IssueThread, context: IssueContext): IssueWarning[] {
  return (Object.entries(RULES) as [WarningCode, Rule][]).flatMap(([code, rule]) => {
    const reason = rule(thread, context);
    return reason ? [{ code, reason }] : [];
  });
}

/** Others' pull requests for the issue that are open, merged, or closed so lately that they may come back. */
export function competingPullRequests(
  thread: IssueThread,
  { viewer, now }: Pick<IssueContext, 'viewer' | 'now'>,
): LinkedPullRequest[] {
  return relatedPullRequests(thread).filter(
    ({ author, state, closedAt, updatedAt }) =>
      !isSameLogin(author.login, viewer) && (state !== 'closed' || elapsed(closedAt ?? updatedAt, now) < DAY),
  );
}

export function isInvited(thread: IssueThread): boolean {
  return labelledAs(thread).has('invitation') || maintainersStance(thread) === 'invited';
}

/** A mention counts, except from another project or from a pull request that ended before the issue was opened. */
function relatedPullRequests({ url, createdAt, pullRequests }: IssueThread): LinkedPullRequest[] {
  const home = tryParseRepo(url);
  return pullRequests.filter(({ repo, closesIssue, closedAt }) => {
    const endedBefore = closedAt !== undefined && Date.parse(closedAt) < Date.parse(createdAt);
    return closesIssue || (repo === (home ?? repo) && !endedBefore);
  });
}

function describeRival({ number, state }: LinkedPullRequest): string {
  const fate = { open: 'is open', merged: 'was merged', closed: 'was closed in the last 24 hours' }[state];
  return `Pull request #${number} refers to it and ${fate}.`;
}

function isClaimed(thread: IssueThread, { viewer, now }: IssueContext, by: 'maintainer' | 'outsider'): boolean {
  if (isAssignedTo(thread, viewer)) return false;
  const days = by === 'maintainer' ? MAINTAINER_CLAIM_DAYS : CLAIM_DAYS;
  return activeClaims(thread, viewer).some(
    ({ association, createdAt }) =>
      isMaintainer(association) === (by === 'maintainer') && elapsed(createdAt, now) < days * DAY,
  );
}

function isMaintainersFreshIssue(thread: IssueThread, { viewer, now }: IssueContext): boolean {
  if (!isMaintainer(thread.association) || elapsed(thread.createdAt, now) >= CLAIM_DAYS * DAY) return false;
  const isOurs = isSameLogin(thread.author.login, viewer) || isAssignedTo(thread, viewer);
  return !isOurs && !isInvited(thread) && !isStarterIssue(thread);
}

function isAssignedTo({ assignees }: IssueThread, viewer: string): boolean {
  return assignees.some((login) => isSameLogin(login, viewer));
}
