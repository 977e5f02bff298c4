// What time alone does to a pull request that waits for a maintainer: one reminder, and then it goes stale.
import { isSameLogin } from '../github/actor.ts';
import type { Feedback } from '../github/feedback.ts';
import { DAY, later } from '../lib/time.ts';
import { byMaintainers } from './turn.ts';

export const REMIND_AFTER_DAYS = 14;
export const STALE_AFTER_DAYS = 60;

/** Counted from our last push, or the last word of either side. A review needs no words to count. */
export function reminderDueAt(feedback: readonly Feedback[], viewer: string, pushedAt: string): string {
  const ours = feedback.filter(({ author }) => isSameLogin(author.login, viewer));
  const times = [...byMaintainers(feedback), ...ours].map(({ createdAt }) => createdAt);
  return after(latest(pushedAt, ...times), REMIND_AFTER_DAYS);
}

/** A reminder, like any word of ours, gets its own time to be answered, however late it was sent. */
export function staleAt(feedback: readonly Feedback[], viewer: string, pushedAt: string, remindedAt: string): string {
  const quietSince = latest(pushedAt, ...byMaintainers(feedback).map(({ createdAt }) => createdAt));
  const due = reminderDueAt(feedback, viewer, pushedAt);
  return latest(due, after(remindedAt, REMIND_AFTER_DAYS), after(quietSince, STALE_AFTER_DAYS));
}

function after(since: string, days: number): string {
  return later(new Date(since), days * DAY);
}

function latest(...times: [string, ...string[]]): string {
  return times.sort().at(-1) ?? times[0];
}
