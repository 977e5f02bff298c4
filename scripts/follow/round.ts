import type { Operation } from '../../schemas/types/answers/classification.ts';
import { checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { concerns, statement, work } from '../contribution/facts.ts';
import { forkPoint, forkPointOf, setBase } from '../delivery/base.ts';
import { underWay } from '../delivery/outbox.ts';
import { abortRebase } from '../delivery/rebase.ts';
import { resetTo } from '../git/branch.ts';
import { commitAll } from '../git/commit.ts';
import { commitOf } from '../git/git.ts';
import { abortMerge } from '../git/merge.ts';
import { remoteGit } from '../git/remote.ts';
import { uncommittedPaths } from '../git/status.ts';
import type { Check } from '../github/checks.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { conjoined, plural } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { type NewComment, versionOf } from './comments.ts';
import type { Texts } from './draft.ts';
import type { Task } from './tasks.ts';
import { naming } from './turn.ts';

/** What is kept from round to round. */
export interface Followed {
  /** The digest of the snapshot at the last reading, and what that found. */
  seen?: { snapshot: string; head: string; title?: string; isDraft?: boolean };
  /** When to read it again even if nothing has changed. */
  dueAt?: string;
  rounds: number;
  /** The `versionOf` each comment that has been dealt with. */
  handled: string[];
  /** Each trouble gets one round for a commit. */
  tried: string[];
  /** Rounds in a row that went to red checks alone. */
  redRounds: number;
  remindedAt?: string;
  /** Ordinary accounts that the model has found to be programs. */
  bots?: string[];
  tasks?: Task[];
  /** The keys of what it needs of the person now, and of what they have dismissed. */
  needs?: string[];
  dismissed?: string[];
  /** Where a maintainer asked for no more contributions. */
  askedToStop?: string;
  /** The state in which GitHub last showed it, once it is not open. */
  endedAs?: 'merged' | 'closed';
}

export interface RedCheck extends Check {
  excerpt: string;
  /** The path of the whole log. */
  log: string;
}

/** What calls for a round. */
export interface Triggers {
  comments?: NewComment[];
  redChecks?: RedCheck[];
  isConflicting?: boolean;
  /** A round that nobody asked for: a reminder, or the offer of a draft whose checks will not pass. */
  nudge?: 'reminder' | 'ready';
  /** For `tried`. */
  troubles?: string[];
  /** Ready as Markdown. Each needs a person's eye. */
  cautions?: string[];
}

export interface Round extends Required<Omit<Triggers, 'nudge'>>, Pick<Triggers, 'nudge'> {
  pullRequest: Pick<PullRequest, 'branch' | 'baseBranch' | 'head' | 'title' | 'body'>;
  /** The commit that the pull request stands at, which the push must build on. */
  published: string;
  /** Where those commits leave the base, once that has been needed. */
  publishedStart?: string;
  /** The project's commit that the work stood on when the round began. */
  forkPoint?: string;
  /** Those that the person asked for. A maintainer's are in the readings. */
  operations?: Operation[];
  /** The files that the pull request changed before the base was taken in, if it was. */
  pathsBeforeMerge?: string[];
  /** A conflict was resolved, so the change is no longer the one that was there before. */
  hadConflicts?: boolean;
  /** The model has been shown the project's commands, conventions and cards. */
  isBriefed?: boolean;
  isAudited?: boolean;
  isAddressed?: boolean;
  /** The last commit that passed the gate on changes. */
  gated?: string;
  /** The comments whose suggested change code has applied. */
  applied: number[];
  repairs: number;
  /** What was not done and why, and the like. Plain text, which may come from outside. */
  notes: string[];
  /** What the person asked for in place of approving. */
  request?: { about: 'code' | 'text'; note: string };
  /** The texts as we wrote them, for the commit `head` and the description `over`. */
  written?: { texts: Texts; head: string; over: string };
  /** Why the round cannot go on, ready for a brief. */
  obstacle?: string;
  /** The keys of what an earlier try got through. */
  delivered: string[];
}

export const followed = fact<Followed>('followed');
export const round = fact<Round>('round');

export function followedOf(step: Step): Followed {
  const record = followed.find(step) ?? { rounds: 0, handled: [], tried: [], redRounds: 0 };
  followed.set(step, record);
  return record;
}

export function newRound(step: Step, pullRequest: Round['pullRequest'], triggers: Triggers): Round {
  const { branch, baseBranch, head, title, body } = pullRequest;
  return {
    comments: [],
    redChecks: [],
    isConflicting: false,
    troubles: [],
    cautions: [],
    ...triggers,
    pullRequest: { branch, baseBranch, head, title, body },
    published: work.find(step)?.anchor ?? head,
    forkPoint: forkPointOf(step),
    applied: [],
    repairs: 0,
    notes: [],
    delivered: [],
  };
}

export function openRound(step: Step, pullRequest: Round['pullRequest'], triggers: Triggers): void {
  round.set(step, newRound(step, pullRequest, triggers));
  delete followedOf(step).dueAt;
  delete step.run.early;
  concerns.clear(step);
  underWay.clear(step);
  setBase(step, { branch: pullRequest.baseBranch });
  const earlier = statement.find(step);
  if (earlier) statement.set(step, { ...earlier, body: undefined, declined: undefined });
}

/** What the round was for is not brought up again, whether it was sent or skipped. */
export function closeRound(step: Step): void {
  const { comments, troubles, redChecks, nudge } = round.of(step);
  const record = followedOf(step);
  const isRedAlone = redChecks.length > 0 && !comments.some(({ speaker }) => speaker === 'maintainer');
  record.rounds += 1;
  record.handled.push(...comments.map(versionOf));
  record.tried.push(...troubles);
  record.redRounds = isRedAlone ? record.redRounds + 1 : 0;
  if (nudge === 'reminder') record.remindedAt = step.now().toISOString();
  round.clear(step);
}

/** Returns whether it is new. */
export function addCaution(step: Step, caution: string): boolean {
  const { cautions } = round.of(step);
  if (cautions.includes(caution)) return false;
  cautions.push(caution);
  return true;
}

export async function hasUnsentWork(step: Step, { published } = round.of(step)): Promise<boolean> {
  const checkout = checkoutOf(step);
  return (await commitOf(checkout)) !== published || (await uncommittedPaths(checkout)).length > 0;
}

/** Takes the checkout back to what is published. The work stays on a branch of its own. */
export async function setWorkAside(step: Step, current = round.of(step)): Promise<void> {
  const { checkout, origin } = await workspaceOf(step);
  const { published } = current;
  await abortMerge(checkout);
  await abortRebase(step);
  if (await hasUnsentWork(step, current)) {
    const head = await commitAll(checkout, { message: 'Set aside', identity: await personOf(step) });
    await remoteGit(checkout, origin, ['branch', '--force', `set-aside/${head.slice(0, 10)}`, head]);
    await resetTo({ checkout, origin }, published);
  }
  work.of(step).anchor = published;
  // A rebase that is set aside has moved the fork point past what the published commits still stand on.
  if (current.forkPoint) forkPoint.set(step, current.forkPoint);
}

/** For the person. It can hold outside text. */
export function describeTriggers({ comments, redChecks, isConflicting }: Round): string {
  const parts = [
    comments.length > 0 && plural(comments.length, 'new comment'),
    redChecks.length > 0 && plural(redChecks.length, 'failing check'),
    isConflicting && 'a conflict with its base',
  ];
  const point = `It has ${conjoined(parts.filter((part) => part !== false)) || 'a round under way'}.`;
  return naming(point, redChecks) ?? point;
}
