// What the end of a pull request means. Closed can mean landed. Code goes by what GitHub records, and the model by what
// was said.
import type { ClosingReading } from '../../schemas/types/answers/classification.ts';
import type { Ending } from '../../schemas/types/run.ts';
import { isSameLogin } from '../github/actor.ts';
import type { Closing } from '../github/timeline.ts';
import { DAY, elapsed } from '../lib/time.ts';
import type { NewComment } from './comments.ts';

const LANDED_LABEL = /^(?:status[:/ ]+)?(?:merged|landed)$/i;
const STALE_LABEL = /^(?:\w+[:/ ]+)?stale$/i;

/** Thanks or praise among these fillers says nothing that could change an ending or ask us to stop. */
const COURTESIES = new Set(['thanks', 'thank', 'thx', 'lgtm', 'merged', 'merging', 'great', 'nice', 'good']);
const FILLERS = new Set('you a lot very much for the this fix pr contribution looks to me work'.split(' '));

const closedAs = (why: string): Ending => ({ outcome: 'closed_no_merge', reason: `It was closed ${why}.` });

/** The reasons are in our own words, since briefs show them. */
export const ENDINGS: Record<ClosingReading['because'], Ending> = {
  landed: { outcome: 'merged', reason: 'It was closed, and its change landed another way.' },
  stale: { outcome: 'abandoned', reason: 'It was closed as stale.' },
  duplicate: closedAs('as a duplicate'),
  ai: closedAs('over the use of AI'),
  unassigned: closedAs('because its author is not assigned to the issue, and is followed again if it is reopened'),
  unwanted: closedAs('as unwanted'),
  other: closedAs('without being merged'),
};

/** What holds until the model has read the last comments, or for good where there are none. */
export function endingOfClosed({ labels, closer, by }: Closing, viewer: string): Ending {
  if (closer === 'Commit' || labels.some((label) => LANDED_LABEL.test(label))) return ENDINGS.landed;
  if (isSameLogin(by.login, viewer)) return { outcome: 'declined', reason: 'It was closed by its author.' };
  return labels.some((label) => STALE_LABEL.test(label)) ? ENDINGS.stale : ENDINGS.other;
}

/** Whatever a maintainer said may be a request to stop. Others count only for why they closed it. */
export function lastWords(comments: readonly NewComment[], closing: Closing, isMerged: boolean): NewComment[] {
  const isAtClosing = ({ createdAt }: NewComment): boolean =>
    !closing.at || elapsed(createdAt, new Date(closing.at)) < DAY;
  return comments.filter((comment) => {
    if (comment.speaker === 'maintainer') return !isCourtesy(comment.body);
    return (
      !isMerged && isAtClosing(comment) && (comment.speaker === 'bot' || comment.author.login === closing.by.login)
    );
  });
}

export function isCourtesy(body: string): boolean {
  const text = body.replace(/@[\w-]+/g, '').toLowerCase();
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const rest = words.filter((word) => !FILLERS.has(word));
  // "Fix this" is all fillers, and a request.
  return words.length === 0 || (rest.length > 0 && rest.every((word) => COURTESIES.has(word)));
}
