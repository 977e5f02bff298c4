// Exactly what a round would send.

import { checkoutOf, pullRequestOf } from '../contribution/context.ts';
import { adopted, description, policy } from '../contribution/facts.ts';
import { authorship } from '../contribution/own.ts';
import { commitOf } from '../git/git.ts';
import type { Action, Approver } from '../github/outbox/actions.ts';
import { codeSpan } from '../lib/markdown.ts';
import { clip, joinBlocks, oneLine } from '../lib/text.ts';
import { AGENT, disclosureFor, disclosureOfHelp } from '../policy/enforce.ts';
import { wantsOwnWords } from '../publish/body.ts';
import { shows, withDisclosure } from '../publish/draft.ts';
import type { Step } from '../runtime/hook.ts';
import type { NewComment } from './comments.ts';
import { bodyOf } from './description.ts';
import { replyName, type Texts } from './draft.ts';
import { operationActions } from './operations.ts';
import { isRewritten } from './rewritten.ts';
import { followedOf, round } from './round.ts';
import { textsOf } from './words.ts';

const UNREVIEWED = '_Written by an AI agent, and sent without human review._';

/** The push comes first, so that no reply speaks of a change that is not there. */
export async function roundActionsOf(step: Step, approver: Approver): Promise<Action[]> {
  const { repo } = step;
  const { number } = pullRequestOf(step);
  const { pullRequest, published, comments, nudge, delivered } = round.of(step);
  const texts = textsOf(step);
  const keyOf = (name: string): string => `round ${followedOf(step).rounds + 1} ${name}`;
  const signed = (body: string): string => (approver === 'setting' ? `${body}\n\n${UNREVIEWED}` : body);
  const commit = await commitOf(checkoutOf(step));
  const edit = editOf(step, texts, commit !== published);
  const general = conversationOf(comments, texts);

  const actions: Action[] = [];
  if (commit !== published) {
    const push = {
      repo,
      branch: pullRequest.branch,
      commit,
      from: published,
      ...((await isRewritten(step)) && { rewrite: true }),
    };
    actions.push({ kind: 'push', key: keyOf(commit), ...push, ...(adopted.find(step)?.isInRepo && { onto: repo }) });
  }
  if (edit) actions.push({ kind: 'edit-pull-request', key: keyOf('edit'), repo, number, ...edit });
  for (const threadId of new Set(comments.flatMap(({ thread }) => thread?.id ?? []))) {
    const replies = comments
      .filter(({ thread }) => thread?.id === threadId)
      .flatMap((comment) => texts[replyName(comment.number)] || []);
    if (replies.length > 0) {
      actions.push({ kind: 'reply', key: keyOf(threadId), repo, threadId, body: signed(replies.join('\n\n')) });
    }
  }
  if (general !== '') actions.push({ kind: 'comment', key: keyOf('comment'), repo, number, body: signed(general) });
  if (nudge === 'ready') actions.push({ kind: 'mark-ready', key: keyOf('ready'), repo, number });
  actions.push(...operationActions(step, keyOf));
  return actions.filter(({ key }) => !delivered.includes(key));
}

/** A description that somebody has edited since ours was written is left as they made it. */
function editOf(step: Step, texts: Texts, isPushing: boolean): { title?: string; body?: string } | undefined {
  const { pullRequest, written } = round.of(step);
  const edit: { title?: string; body?: string } = {};
  const title = oneLine(texts.title ?? '');
  if (title && title !== pullRequest.title) edit.title = title;
  const isFresh = texts.description !== bodyOf(step).trim() && written?.over === pullRequest.body;
  const rewritten = isFresh ? texts.description : undefined;
  const own = authorship.find(step);
  if (own || adopted.find(step)) {
    const hasOurWords = !wantsOwnWords(step) && !round.of(step).nudge && Object.keys(texts).length > 0;
    const body = own && rewritten ? withDisclosure(rewritten, own.statement) : (rewritten ?? bodyOf(step));
    // What the person's own work says of the AI tells only of the time before it was opened.
    const isDue = (isPushing || hasOurWords) && (own !== undefined || !shows(body, AGENT));
    const disclosed = isDue ? withDisclosure(body, disclosureOfHelp(policy.of(step))).trim() : body;
    if (disclosed.trim() !== bodyOf(step).trim()) edit.body = disclosed;
  } else if (rewritten) {
    edit.body = withDisclosure(rewritten, disclosureFor(policy.of(step), !description.of(step).isUnattended));
  }
  return Object.keys(edit).length > 0 ? edit : undefined;
}

/** The conversation has no threads, so its replies go out as one comment. Of several, each names its matter. */
function conversationOf(comments: readonly NewComment[], texts: Texts): string {
  const answered = comments.filter(({ thread, number }) => !thread && texts[replyName(number)]);
  const replies = answered.map(({ number, body }) => {
    const matter = answered.length > 1 ? `> ${codeSpan(clip(oneLine(body), 80))}\n\n` : '';
    return `${matter}${texts[replyName(number)]}`;
  });
  return joinBlocks(...replies, texts.comment);
}
