// Everything that has been said on a pull request: its conversation, its reviews and their threads.

import { type Repo, splitRepo } from '../lib/repo.ts';
import { ACTOR, type ActorNode, isMaintainer } from './actor.ts';
import type { GitHub } from './client.ts';
import { allComments, COMMENT_FIELDS, type Comment, type CommentNode, toComment } from './comments.ts';
import { type Nodes, nodesOf, PAGE_INFO, type Page, withEarlierPages } from './pages.ts';
import { queryPullRequest } from './queries.ts';

export interface ReviewThread {
  id: string;
  path: string;
  /** The last line that it is about. Null once a commit has changed those lines, and for a whole file. */
  line: number | null;
  startLine: number | null;
  /** `LEFT` is the side of the lines that the pull request removes. */
  diffSide: 'LEFT' | 'RIGHT';
  isResolved: boolean;
}

export interface Review {
  state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED' | 'PENDING';
  authorCanPushToRepository: boolean;
}

/** With `review` it is a review's body, with `thread` an inline comment, and otherwise part of the conversation. */
export interface Feedback extends Comment {
  review?: Review;
  thread?: ReviewThread;
  /** The diff as the reviewer saw it, up to the line that they commented on. */
  diffHunk?: string;
  /** Its author has merged pull requests here. Looked up only for those who would pass for outsiders. */
  authorMerges?: true;
}

export type ReviewNode = CommentNode & Review;

type InlineNode = CommentNode & { diffHunk: string };
type ThreadNode = ReviewThread & { comments: Page<InlineNode> };

interface Lists {
  author: ActorNode;
  comments: Page<CommentNode>;
  reviews: Page<ReviewNode>;
  reviewThreads: Page<ThreadNode>;
}

const paged = (name: string, size: number, fields: string, cursor = '$before'): string =>
  `${name}(last: ${size}, before: ${cursor}) { ${PAGE_INFO} nodes { ${fields} } }`;

const INLINE_FIELDS = `${COMMENT_FIELDS} diffHunk`;
export const REVIEW_FIELDS = `${COMMENT_FIELDS} state authorCanPushToRepository`;
const REVIEWS = paged('reviews', 100, REVIEW_FIELDS);
const THREADS = paged(
  'reviewThreads',
  100,
  `id path line startLine diffSide isResolved ${paged('comments', 20, INLINE_FIELDS, 'null')}`,
);

const FEEDBACK = `author ${ACTOR} ${paged('comments', 100, COMMENT_FIELDS)} ${REVIEWS} ${THREADS}`;

const EARLIER_REPLIES = `
  query EarlierReplies($id: ID!, $before: String) {
    node(id: $id) { ... on PullRequestReviewThread { ${paged('comments', 100, INLINE_FIELDS)} } }
  }`;

const MERGERS = `
  query Mergers($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) {
      pullRequests(states: [MERGED], first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) {
        nodes { mergedBy ${ACTOR} }
      }
    }
  }`;

/** Oldest first. One request, one more for each further page of any list, and one if an outsider seems to speak. */
export async function fetchFeedback(github: GitHub, repo: Repo, number: number): Promise<Feedback[]> {
  const last = await queryPullRequest<Lists>(github, 'Feedback', { repo, number }, FEEDBACK);
  const reviews = await withEarlierPages(
    last.reviews,
    async (before) =>
      (await queryPullRequest<Lists>(github, 'EarlierReviews', { repo, number, before }, REVIEWS)).reviews,
  );
  const threads = await withEarlierPages(
    last.reviewThreads,
    async (before) =>
      (await queryPullRequest<Lists>(github, 'EarlierThreads', { repo, number, before }, THREADS)).reviewThreads,
  );
  const feedback: Feedback[] = [...(await allComments(github, repo, number, last.comments)), ...reviews.map(toReview)];
  for (const thread of threads) feedback.push(...(await inlineComments(github, thread)));
  const outsiders = feedback.filter(
    ({ author, association }) => !author.isBot && !isMaintainer(association) && author.login !== last.author?.login,
  );
  const mergers = outsiders.length > 0 ? await fetchMergers(github, repo) : new Set();
  for (const post of outsiders) if (mergers.has(post.author.login)) post.authorMerges = true;
  return feedback.sort(byAge);
}

export function toReview({ state, authorCanPushToRepository, ...node }: ReviewNode): Feedback {
  return { ...toComment(node), review: { state, authorCanPushToRepository } };
}

export function byAge(one: Feedback, other: Feedback): number {
  return one.createdAt.localeCompare(other.createdAt);
}

export async function fetchMergers(github: GitHub, repo: Repo): Promise<Set<string>> {
  type Answer = { repository: { pullRequests: Nodes<{ mergedBy: ActorNode }> } };
  const { repository } = await github.query<Answer>(MERGERS, splitRepo(repo));
  return new Set(nodesOf(repository.pullRequests).flatMap(({ mergedBy }) => mergedBy?.login ?? []));
}

async function inlineComments(github: GitHub, { comments, ...thread }: ThreadNode): Promise<Feedback[]> {
  const nodes = await withEarlierPages(
    comments,
    async (before) =>
      (await github.query<{ node: ThreadNode }>(EARLIER_REPLIES, { id: thread.id, before })).node.comments,
  );
  return nodes.map((node) => ({ ...toComment(node), thread, diffHunk: node.diffHunk }));
}
