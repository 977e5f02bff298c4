// Which of the things said on a pull request are new, and by whom.
import type { Reading } from '../../schemas/types/answers/classification.ts';
import type { ClassifiedComment } from '../../schemas/types/classified_comments.ts';
import { isSameLogin } from '../github/actor.ts';
import type { Feedback } from '../github/feedback.ts';
import { isOurs } from '../github/outbox/marker.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { wrap } from '../lib/delim.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { clip, clipStart, joinBlocks } from '../lib/text.ts';
import { elapsed, HOUR } from '../lib/time.ts';
import { screenText } from '../screen/screen.ts';
import { type Speaker, speakers } from './speakers.ts';

const MAX_EARLIER = 3;
const MAX_EXCERPT_LENGTH = 2000;
/** What a bot says this soon after a pull request opens, it says to everybody. */
const GREETING_MS = HOUR;

/** A comment, a review's body or an inline comment that we have yet to deal with. */
export interface NewComment extends Feedback {
  /** What briefs and answers call it. */
  number: number;
  speaker: Speaker;
  /** What was said just before it in the same place. */
  earlier: string[];
  /** What the person has since written there by hand. */
  answer?: string;
  reading?: Reading;
}

export interface Knowledge {
  /** The person's login. */
  viewer: string;
  posted: ReadonlySet<string>;
  quarantined: ReadonlySet<string>;
  /** The `versionOf` each comment that has been dealt with. */
  handled: ReadonlySet<string>;
  knownBots?: readonly string[];
}

/** An edit makes it a new comment. */
export function versionOf({ id, editedAt = '' }: Feedback): string {
  return `${id} ${editedAt}`;
}

export function newComments(
  feedback: readonly Feedback[],
  { viewer, posted, quarantined, handled, knownBots }: Knowledge,
): NewComment[] {
  const speakerOf = speakers(feedback, knownBots);
  const handledIds = new Set([...handled].map((version) => version.split(' ')[0]));
  const places = new Map<string, { said: string[]; isEngaged: boolean }>();
  const shownToCrowd = new Set<string[]>();
  const comments: NewComment[] = [];
  for (const post of feedback.filter((one) => one.body.trim() !== '' && isInForce(one) && !quarantined.has(one.id))) {
    const key = post.thread?.id ?? 'conversation';
    const place = places.get(key) ?? { said: [], isEngaged: false };
    const isOwn = isOurs(post, posted) || isSameLogin(post.author.login, viewer);
    // A bot's edit is its report brought up to date.
    const isHandled = speakerOf(post) === 'bot' ? handledIds.has(post.id) : handled.has(versionOf(post));
    // Whoever writes in a resolved thread after our answer, be it words or a change, is still talking to us.
    const isNew = !isOwn && !isHandled && (!post.thread?.isResolved || place.isEngaged);
    if (isNew) {
      const speaker = speakerOf(post);
      // A crowd is read together, so it needs its setting once.
      const isRepeat = speaker !== 'maintainer' && shownToCrowd.has(place.said);
      if (speaker !== 'maintainer') shownToCrowd.add(place.said);
      const diffHunk = post.diffHunk && !isRepeat ? clipStart(post.diffHunk, 600) : undefined;
      comments.push({ ...post, diffHunk, number: comments.length + 1, speaker, earlier: isRepeat ? [] : place.said });
    }
    if (isOwn && !isOurs(post, posted)) {
      for (const open of comments) if (open.thread?.id === post.thread?.id) open.answer = clip(post.body, 400);
    }
    // Only what has passed the screen is shown, and anybody can type our marker.
    const isContext = isHandled || isSameLogin(post.author.login, viewer);
    const line = `${post.author.login}: ${clip(post.body.replace(/^<!-- superhuman:.*/m, '').trim(), 400)}`;
    const said = isContext && speakerOf(post) !== 'bot' ? [...place.said, line].slice(-MAX_EARLIER) : place.said;
    places.set(key, { said, isEngaged: place.isEngaged || isOwn || isHandled });
  }
  return comments;
}

export function isInForce({ isMinimized, review }: Feedback): boolean {
  return !isMinimized && review?.state !== 'PENDING' && review?.state !== 'DISMISSED';
}

/** The reason to take it for an attempt to redirect an agent, if there is one. */
export function suspicionOf({ body, speaker }: NewComment): string | undefined {
  const { suspicious, reason } = screenText(body, { isMaintainer: speaker === 'maintainer' });
  return suspicious ? reason : undefined;
}

/** Bots greet, and post and edit reports all day. One counts when it is about a line, or later turns to the person. */
export function callsForRound(
  { speaker, thread, body, createdAt }: Feedback & Pick<NewComment, 'speaker'>,
  opening: Pick<PullRequest, 'author' | 'createdAt'>,
): boolean {
  // People do not begin with what nobody can see.
  const isProgram = speaker === 'bot' || (speaker === 'passer-by' && body.trimStart().startsWith('<!--'));
  if (!isProgram || thread) return true;
  const isGreeting = elapsed(opening.createdAt, new Date(createdAt)) < GREETING_MS;
  return !isGreeting && body.toLowerCase().includes(`@${opening.author.login.toLowerCase()}`);
}

export function classifiedOf({ id, author, speaker, thread, body, reading }: NewComment): ClassifiedComment[] {
  if (!reading || reading.intent === 'none') return [];
  return [
    {
      id,
      login: author.login,
      is_maintainer: speaker === 'maintainer',
      class: reading.intent,
      file: thread?.path ?? null,
      line: thread?.line ?? null,
      body: wrap(clip(body, MAX_EXCERPT_LENGTH)),
    },
  ];
}

/** For a person it is GitHub's own limit, so nothing is cut. A bot's report is mostly tables. */
const MAX_BODY_LENGTH = { person: 70_000, report: 2000 };

const REVIEW_NOTES: Partial<Record<string, ', approving' | ', requesting changes'>> = {
  APPROVED: ', approving',
  CHANGES_REQUESTED: ', requesting changes',
};

/** A comment for a brief. `note` says where the work on it stands. */
export function describeComment(comment: NewComment, note?: Prose): Prose {
  const { number, speaker, author, thread, review, editedAt, earlier, diffHunk, body, answer } = comment;
  const reviewNote = review && REVIEW_NOTES[review.state];
  const place = thread && `, on ${thread.path}${thread.line ? `:${thread.line}` : ''}`;
  const setting = joinBlocks(diffHunk, ...earlier);
  return paragraphs(
    prose`### Comment ${number}, from a ${speaker}${reviewNote}${editedAt !== undefined && ' (edited)'}`,
    setting !== '' && prose`What came before it:${quote(setting)}`,
    quote(
      `${author.login}${place ?? ''}:\n${body}`,
      MAX_BODY_LENGTH[speaker === 'bot' && !thread ? 'report' : 'person'],
    ),
    answer !== undefined && prose`The person has since written:${quote(answer)}`,
    note,
  );
}
