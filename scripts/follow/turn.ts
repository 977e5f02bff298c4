// Whose turn it is on a pull request that has nothing new for the model, and why, in words for the person.
import type { Waiting } from '../../schemas/types/run.ts';
import type { Check, CheckState, Checks, ChecksState } from '../github/checks.ts';
import type { Feedback } from '../github/feedback.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { lastOfEach } from '../lib/collections.ts';
import { abridged, clip, oneLine, plural } from '../lib/text.ts';
import { DAY, elapsed } from '../lib/time.ts';
import type { Cause, FailedCheck } from './ci.ts';
import { speakers } from './speakers.ts';

/** Some checks never start on a draft. */
const STUCK_AFTER_DAYS = 2;
const MAX_NAMED = 3;

/** Something that the person has to do. It keeps its key for as long as it is the same thing. */
export interface Need {
  key: string;
  /** Can hold outside text. */
  text: string;
}

export interface Situation {
  pullRequest: Pick<PullRequest, 'url' | 'head' | 'isDraft' | 'mergeable'> & { checks: Checks };
  feedback: readonly Feedback[];
  failed: readonly FailedCheck[];
  /** What people have asked of the person. */
  asked: readonly Need[];
  /** The keys of the needs that the person has dismissed. */
  dismissed: readonly string[];
  pushedAt: string;
  now: Date;
}

export interface Turn {
  on: Waiting['on'];
  /** A line for each point, and one for each check that it names. Can hold outside text. */
  why: string;
  /** The keys of what makes it the person's turn. */
  needs: string[];
}

const CAUSES: Record<Cause, string> = {
  ours: 'failing, and not fixed',
  private: 'failing with a log that only you can read',
  unread: 'failing',
  base: 'failing on the base branch too',
  flake: 'failing for a reason known to be flaky',
  cancelled: 'cancelled',
};
const PERSONS_CAUSES: Cause[] = ['ours', 'private', 'unread'];

const CHECKS: Partial<Record<ChecksState, string>> = {
  passed: 'Its checks pass.',
  absent: 'No checks have run on it.',
};

export function turnOf(situation: Situation): Turn {
  const { pullRequest, feedback, failed, dismissed } = situation;
  const { checks } = pullRequest;
  const needs = needsOf(situation).filter(({ key }) => !dismissed.includes(key));
  const turn = (on: Turn['on'], ...points: (string | undefined)[]): Turn => ({
    on,
    why: points.filter(Boolean).join('\n'),
    needs: needs.map(({ key }) => key),
  });
  const harmless = failed.filter(({ cause }) => !PERSONS_CAUSES.includes(cause));
  if (needs.length > 0) return turn('person', ...needs.map(({ text }) => text), ...checkProblems(situation, harmless));
  if (isRunning(situation)) return turn('github', naming('Its checks are still running.', inState(checks, 'pending')));
  return turn(
    'maintainer',
    [reviewOf(byMaintainers(feedback), pullRequest.isDraft), CHECKS[checks.state]].filter(Boolean).join(' '),
    naming('Its workflows wait for a maintainer to let them run.', inState(checks, 'awaiting-approval')),
    naming('A check waits for a maintainer.', inState(checks, 'awaiting-maintainer')),
    ...checkProblems(situation, failed),
  );
}

function needsOf(situation: Situation): Need[] {
  const { pullRequest, failed, asked } = situation;
  const { url, head, checks, mergeable, isDraft } = pullRequest;
  const needs = [...asked];
  const add = (key: string, text: string | undefined): unknown => text && needs.push({ key, text });
  add('agreement', naming('Sign the CLA.', inState(checks, 'unsigned')));
  if (mergeable === 'conflicting') add(`${head} conflict`, 'It conflicts with its base.');
  for (const cause of PERSONS_CAUSES) {
    const names = failed.flatMap((check) => (check.cause === cause ? check.name : []));
    add(`${head} checks ${names.sort()}`, failures(failed, cause));
  }
  if (isDraft && !isRunning(situation)) {
    add('draft', `It is a draft, so nobody will review it until you press "Ready for review" at ${url}`);
  }
  return needs;
}

export function isRunning({ pullRequest, pushedAt, now }: Situation): boolean {
  return pullRequest.checks.state === 'pending' && elapsed(pushedAt, now) < STUCK_AFTER_DAYS * DAY;
}

/** What keeps its checks from passing: those that hang, and these that fail. */
export function checkProblems(situation: Situation, failed: Situation['failed']): string[] {
  const { checks } = situation.pullRequest;
  const hanging = checks.state === 'pending' && !isRunning(situation) ? inState(checks, 'pending') : [];
  return [
    naming(`Its checks have not finished in ${STUCK_AFTER_DAYS} days.`, hanging),
    ...(Object.keys(CAUSES) as Cause[]).map((cause) => failures(failed, cause)),
  ].filter((point) => point !== undefined);
}

function failures(failed: Situation['failed'], cause: Cause): string | undefined {
  const checks = failed.filter((check) => check.cause === cause);
  return naming(`${plural(checks.length, 'check is', 'checks are')} ${CAUSES[cause]}.`, checks);
}

function inState({ all }: Checks, state: CheckState): Check[] {
  return all.filter((check) => check.state === state);
}

/** Nothing where there is no check to say it of. */
export function naming(point: string, checks: readonly Check[]): string | undefined {
  const lines = checks.map(({ name, description, url = '' }) =>
    oneLine(`${clip(name, 100)}${description ? `: ${clip(description, 200)}` : ''} ${url}`),
  );
  return checks.length > 0 ? [point, ...abridged(lines, MAX_NAMED).map((line) => `- ${line}`)].join('\n') : undefined;
}

export function byMaintainers(feedback: readonly Feedback[]): Feedback[] {
  const speakerOf = speakers(feedback);
  return feedback.filter((post) => speakerOf(post) === 'maintainer' && post.review?.state !== 'PENDING');
}

function reviewOf(theirs: readonly Feedback[], isDraft: boolean): string {
  const reviews = theirs.filter(({ review }) => review && review.state !== 'COMMENTED');
  const latest = lastOfEach(reviews, ({ author }) => author.login).map(({ review }) => review?.state);
  if (latest.includes('CHANGES_REQUESTED')) {
    return 'Changes were requested. No comment is left open, so it waits for another review.';
  }
  if (latest.includes('APPROVED')) return 'It is approved, and waits to be merged.';
  if (theirs.length > 0) return 'No comment is left open, so it waits for a maintainer.';
  return isDraft ? 'It is a draft.' : 'It waits for a first review.';
}
