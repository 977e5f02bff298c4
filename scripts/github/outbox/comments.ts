import { Failure } from '../../lib/errors.ts';
import { nodesOf, withEarlierPages } from '../pages.ts';
import type { Applied, EditComment, PostComment, Posted, React, Reply } from './actions.ts';
import { markerOf } from './marker.ts';
import { type Finding, ifPermitted, type Kinds, type Sending } from './sender.ts';
import { fetchConversation, fetchReviewThread, type ReviewThread, type Thread } from './threads.ts';

const COMMENT = `
  mutation Comment($id: ID!, $body: String!) {
    sent: addComment(input: { subjectId: $id, body: $body }) { commentEdge { node { id url } } }
  }`;

const REPLY = `
  mutation Reply($id: ID!, $body: String!) {
    sent: addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $id, body: $body }) { comment { id url } }
  }`;

const EDIT = `
  mutation EditComment($id: ID!, $body: String!) {
    updateIssueComment(input: { id: $id, body: $body }) { issueComment { id } }
  }`;

const REACT = `
  mutation React($id: ID!) { addReaction(input: { subjectId: $id, content: THUMBS_UP }) { subject { id } } }`;

export const COMMENT_KINDS = {
  comment: { lookFor: lookForComment, deed: () => 'post a comment' },
  reply: { lookFor: lookForReply, deed: () => 'post a comment' },
  'edit-comment': { lookFor: lookForEdit, deed: () => 'edit a comment' },
  react: { lookFor: lookForReaction, deed: () => 'react to a comment' },
} satisfies Partial<Kinds>;

/** Making the same edit twice does no harm, so nothing is looked up first. */
async function lookForEdit({ github }: Sending, action: EditComment): Promise<Finding<Applied>> {
  return ifPermitted(() => github.mutate(EDIT, { id: action.commentId, body: markedBody(action) }).then(() => true));
}

/** GitHub keeps one reaction of a kind for each account. */
async function lookForReaction({ github }: Sending, { commentId }: React): Promise<Finding<Applied>> {
  return ifPermitted(() => github.mutate(REACT, { id: commentId }).then(() => true));
}

function markedBody(action: PostComment | EditComment | Reply): string {
  return `${action.body.trimEnd()}\n\n${markerOf(action)}`;
}

function lookForComment(sending: Sending, action: PostComment): Promise<Finding<Posted>> {
  const { github } = sending;
  return lookForPost(sending, action, {
    read: (before) => fetchConversation(github, action, before),
    post: async (variables) =>
      (await github.mutate<{ sent: { commentEdge: { node: Posted } } }>(COMMENT, variables)).sent.commentEdge.node,
  });
}

function lookForReply(sending: Sending, action: Reply): Promise<Finding<Posted>> {
  const { github } = sending;
  return lookForPost(sending, action, {
    read: (before) => fetchReviewThread(github, action, before),
    post: async (variables, thread) => {
      requireNoUnsubmittedReview(thread);
      return (await github.mutate<{ sent: { comment: Posted } }>(REPLY, variables)).sent.comment;
    },
  });
}

/** GitHub would add the reply to that review, where nobody else sees it, and answer as if it were posted. */
function requireNoUnsubmittedReview({ pullRequest }: ReviewThread): void {
  if (!pullRequest.unsubmitted?.totalCount) return;
  throw new Failure(
    'refused',
    `You have begun a review on ${pullRequest.url}, and a reply would stay hidden in it.`,
    'Submit or discard that review, and try again.',
  );
}

interface Channel<T> {
  read: (before?: string) => Promise<T>;
  post: (variables: { id: string; body: string }, thread: T) => Promise<Posted>;
}

async function lookForPost<T extends Thread>(
  { isInDoubt }: Sending,
  action: PostComment | Reply,
  { read, post }: Channel<T>,
): Promise<Finding<Posted>> {
  const marker = markerOf(action);
  const thread = await read();
  const comments = isInDoubt
    ? await withEarlierPages(thread.comments, async (before) => (await read(before)).comments)
    : nodesOf(thread.comments);
  const ours = comments.find(({ body, viewerDidAuthor }) => viewerDidAuthor && body.includes(marker));
  if (ours) return { found: { id: ours.id, url: ours.url } };
  return { send: () => post({ id: thread.id, body: markedBody(action) }, thread) };
}
