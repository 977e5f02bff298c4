// Whose turn it is on a pull request that has nothing new for the model. Every reason is in our own words.
import type { Waiting } from '../../schemas/types/run.ts';
import { isSameLogin } from '../github/actor.ts';
import type { Checks, ChecksState } from '../github/checks.ts';
import type { Feedback } from '../github/feedback.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { plural } from '../lib/text.ts';
import { DAY, elapsed, later } from '../lib/time.ts';
import type { Cause, FailedCheck } from './ci.ts';
import { speakers } from './comments.ts';

export const REMIND_AFTER_DAYS = 14;
export const STALE_AFTER_DAYS = 60;
/** Some checks never start on a draft. */
const STUCK_AFTER_DAYS = 2;

export interface Situation {
  pullRequest: Pick<PullRequest, 'isDraft' | 'mergeable'> & { checks: Pick<Checks, 'state'> };
  feedback: readonly Feedback[];
  failed: readonly Pick<FailedCheck, 'cause'>[];
  /** It has never been marked ready, and the person has not been asked to for this commit. */
  mayOffer: boolean;
  /** The person's login. */
  viewer: string;
  pushedAt: string;
  remindedAt?: string;
  now: Date;
}

/** `until` is when time alone will change the answer. */
export type Turn =
  | ({ is: 'waiting'; until?: string } & Waiting)
  | { is: 'ready'; reason: string }
  | { is: 'reminder' }
  | { is: 'stale' };

const CAUSES: Record<Cause, string> = {
  ours: 'failing, and not fixed',
  private: 'failing with a log that only a person can read',
  base: 'failing on the base branch too',
  flake: 'failing for a reason known to be flaky',
  cancelled: 'cancelled',
};

const CHECKS: Partial<Record<ChecksState, string>> = {
  passed: 'Its checks pass.',
  absent: 'No checks have run on it.',
  'awaiting-approval': 'Its workflows wait for a maintainer to let them run.',
};

export function turnOf(situation: Situation): Turn {
  const { pullRequest, feedback, failed, mayOffer, viewer, pushedAt, remindedAt, now } = situation;
  const theirs = byMaintainers(feedback);
  const hasCome = (time: string): boolean => elapsed(time, now) >= 0;

  const isPending = pullRequest.checks.state === 'pending';
  const isStuck = isPending && hasCome(after(pushedAt, STUCK_AFTER_DAYS));
  const isOurs = pullRequest.mergeable === 'conflicting' || failed.some(({ cause }) => cause === 'ours');
  const troubles = [
    ...(pullRequest.mergeable === 'conflicting' ? ['It conflicts with its base.'] : []),
    ...(isStuck ? [`Its checks have not finished in ${STUCK_AFTER_DAYS} days.`] : []),
    ...failures(failed),
  ].join(' ');
  if (isPending && !isStuck) return { is: 'waiting', on: 'github', reason: 'Its checks are still running.' };
  if (pullRequest.isDraft && mayOffer && !isOurs && troubles !== '') return { is: 'ready', reason: troubles };
  if (isOurs || pullRequest.isDraft || failed.some(({ cause }) => cause === 'private')) {
    const reason = `${troubles} ${pullRequest.isDraft ? 'It is a draft, so nobody will review it.' : ''}`.trim();
    return { is: 'waiting', on: 'person', reason };
  }

  // A reminder, like any word of ours, gets its own time to be answered, however late it was sent.
  const due = reminderDueAt(feedback, viewer, pushedAt);
  const quietSince = latest(pushedAt, ...theirs.map(({ createdAt }) => createdAt));
  const until = remindedAt
    ? latest(due, after(remindedAt, REMIND_AFTER_DAYS), after(quietSince, STALE_AFTER_DAYS))
    : due;
  if (hasCome(until)) return { is: remindedAt ? 'stale' : 'reminder' };
  return {
    is: 'waiting',
    on: 'maintainer',
    reason: [reviewOf(theirs), CHECKS[pullRequest.checks.state], troubles].filter(Boolean).join(' '),
    until,
  };
}

/** Counted from our last push, or the last word of either side. A review needs no words to count. */
export function reminderDueAt(feedback: readonly Feedback[], viewer: string, pushedAt: string): string {
  const ours = feedback.filter(({ author }) => isSameLogin(author.login, viewer));
  const times = [...byMaintainers(feedback), ...ours].map(({ createdAt }) => createdAt);
  return after(latest(pushedAt, ...times), REMIND_AFTER_DAYS);
}

function byMaintainers(feedback: readonly Feedback[]): Feedback[] {
  const speakerOf = speakers(feedback);
  return feedback.filter((post) => speakerOf(post) === 'maintainer' && post.review?.state !== 'PENDING');
}

function after(since: string, days: number): string {
  return later(new Date(since), days * DAY);
}

function latest(...times: [string, ...string[]]): string {
  return times.sort().at(-1) ?? times[0];
}

function failures(failed: Situation['failed']): string[] {
  return Object.entries(CAUSES).flatMap(([cause, words]) => {
    const count = failed.filter((check) => check.cause === cause).length;
    return count > 0 ? `${plural(count, 'check is', 'checks are')} ${words}.` : [];
  });
}

function reviewOf(theirs: readonly Feedback[]): string {
  const reviews = theirs.filter(({ review }) => review && review.state !== 'COMMENTED');
  const latest = [...new Map(reviews.map(({ author, review }) => [author.login, review?.state])).values()];
  if (latest.includes('CHANGES_REQUESTED')) {
    return 'Changes were requested. No comment is left open, so it waits for another review.';
  }
  if (latest.includes('APPROVED')) return 'It is approved, and waits to be merged.';
  return theirs.length > 0
    ? 'No comment is left open, so it waits for a maintainer.'
    : 'It waits for a first review, and is no longer a draft.';
}
