// A pull request can draw more comments than a model should read. Every maintainer's is read, and the latest others.
import { lastThatFit } from '../lib/collections.ts';
import { plural } from '../lib/text.ts';
import type { Checked } from '../publish/pull-request.ts';
import { describeComment, type NewComment, versionOf } from './comments.ts';
import type { Followed } from './round.ts';
import { tasksOf } from './tasks.ts';

/** For one round, in characters. The longest comment that GitHub allows fits. */
const ROOM = 70_000;

/** The comments for the model to read. The rest count as dealt with, and the person is told of them. */
export function withoutCrowd(record: Followed, pullRequest: Checked, comments: NewComment[]): NewComment[] {
  const others = comments.filter(({ speaker }) => speaker !== 'maintainer');
  const mention = `@${pullRequest.author.login}`.toLowerCase();
  const isForUs = ({ thread, body }: NewComment): boolean => Boolean(thread) || body.toLowerCase().includes(mention);
  const byClaim = [...others.filter((one) => !isForUs(one)), ...others.filter(isForUs)];
  const read = new Set(lastThatFit(byClaim, ROOM, (one) => String(describeComment(one)).length));
  const unread = new Set(others.filter((one) => !read.has(one)));
  const [first] = unread;
  if (!first) return comments;
  record.handled.push(...[...unread].map(versionOf));
  const wants = `Look over ${plural(unread.size, 'comment')} by bots and passers-by, too many for the model to read.`;
  const reading = { number: first.number, trust: 'safe', intent: 'none', action: 'person', wants } as const;
  record.tasks = [...(record.tasks ?? []), ...tasksOf([{ ...first, reading }], pullRequest)];
  return comments.filter((one) => !unread.has(one));
}
