// What the person sees before a round of review goes out under their name.

import { diffStat, inertList, renderPage } from '../delivery/page.ts';
import type { Change } from '../git/change.ts';
import type { Action } from '../github/outbox/actions.ts';
import { deedOf } from '../github/outbox/kinds.ts';
import { codeBlock, codeSpan, inertText } from '../lib/markdown.ts';
import { bullets, clip, conjoined, joinBlocks, oneLine, plural } from '../lib/text.ts';
import type { NewComment } from './comments.ts';
import { replyName, type Texts } from './draft.ts';
import type { Rewrite } from './rewritten.ts';

export interface RoundPreview {
  url: string;
  login: string;
  actions: readonly Action[];
  comments: readonly NewComment[];
  texts: Texts;
  /** As it is on GitHub now. */
  description: string;
  /** What the push adds to the pull request, if there is one. */
  push?: {
    files: Change['files'];
    messages: string[];
    patch: string;
    mergesBase: boolean;
    tested: string;
    operations: string[];
    rewrite?: Rewrite;
  };
  /** Ready as Markdown. Each needs a person's eye. */
  cautions: string[];
  /** Plain text, which may come from outside. */
  notes: string[];
}

const MAX_SHOWN_LENGTH = 3000;

export function summariseRound({ url, login, actions, push, cautions }: RoundPreview): string {
  const posts = actions.filter(({ kind }) => kind === 'reply' || kind === 'comment');
  const since = push?.rewrite ? ' since the last push' : '';
  const deeds = actions.flatMap((action) => {
    if (posts.includes(action)) return action === posts[0] ? `post ${plural(posts.length, 'comment')}` : [];
    const size =
      push && action.kind === 'push'
        ? ` ${plural(push.messages.length, 'commit')} (${diffStat(push.files)}${since})`
        : '';
    return `${deedOf(action)}${size}`;
  });
  const question = `On ${url}, as ${login}: ${conjoined(deeds) || 'send nothing'}?`;
  const how =
    push?.rewrite && push.operations.length > 0 ? [`As asked: ${conjoined([...new Set(push.operations)])}.`] : [];
  return [question, ...how, ...cautions.map((caution) => clip(caution, 240))].join('\n');
}

export function renderRound(preview: RoundPreview): string {
  const { url, comments, texts, push, actions, notes, cautions, description } = preview;
  const edit = actions.find((action) => action.kind === 'edit-pull-request');
  const general = actions.find((action) => action.kind === 'comment');
  const parts: Record<string, string | undefined> = {
    'What was said': comments.map((comment) => exchangeOf(comment, texts[replyName(comment.number)])).join('\n\n'),
    'The diff since the last push': push && diffOf(push),
    'How its history changes': push?.rewrite && historyOf(push.rewrite),
    'The commits': push?.messages.map((message) => codeBlock(message)).join('\n\n'),
    Proof: push?.tested,
    'Posted in the conversation': general && codeBlock(general.body),
    'The new title': edit?.title && codeBlock(edit.title),
    'The new description': edit?.body && codeBlock(edit.body),
    'The description stays as it is. Check that it is still true':
      push && !edit?.body && description ? codeBlock(description) : undefined,
    'Worth knowing': inertList(notes),
    'Before you approve': bullets([summariseRound({ ...preview, cautions: [] }), ...cautions]),
  };
  return renderPage(`# Next step for ${url}`, parts);
}

function exchangeOf(
  { number, author, speaker, thread, url, body, reading }: NewComment,
  reply: string | undefined,
): string {
  const place = thread ? ` on ${codeSpan(`${thread.path}${thread.line ? `:${thread.line}` : ''}`)}` : '';
  return joinBlocks(
    `### ${number}. ${codeSpan(author.login)} (${speaker})${place}`,
    url,
    codeBlock(clip(body, reading?.action === 'none' ? 300 : MAX_SHOWN_LENGTH)),
    reading?.wants && `Read as: ${inertText(oneLine(reading.wants))}`,
    reply ? `Your reply${thread ? '' : ', in the conversation'}:\n\n${codeBlock(reply)}` : 'No reply.',
  );
}

function diffOf({ patch, mergesBase }: NonNullable<RoundPreview['push']>): string {
  if (patch === '') return 'No file changes.';
  const note = "The base branch is taken in. Files that only the base's own commits change are left out.\n\n";
  return `${mergesBase ? note : ''}${codeBlock(patch, 'diff')}`;
}

function historyOf({ replaced, backup, rangeDiff }: Rewrite): string {
  const lease = `The push replaces ${replaced.slice(0, 10)}, and fails if the branch has moved from there.`;
  return joinBlocks(`${lease} The checkout keeps it as ${codeSpan(backup)}.`, codeBlock(rangeDiff, 'diff'));
}
