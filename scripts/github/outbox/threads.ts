import { Failure } from '../../lib/errors.ts';
import { type Repo, splitRepo } from '../../lib/repo.ts';
import type { GitHub } from '../client.ts';
import { type Nodes, PAGE_INFO, type Page } from '../pages.ts';
import type { Posted } from './actions.ts';

export interface Thread {
  id: string;
  comments: Page<Posted & { body: string; viewerDidAuthor: boolean }>;
}

type Conversation = Thread & { labels: Nodes<{ name: string }> | null };

export interface ReviewThread extends Thread {
  repository?: { id: string };
  /** A review that has not been submitted shows only to its author, so any here is the person's. */
  pullRequest: { url: string; unsubmitted: { totalCount: number } | null };
}

const THREAD = `id comments(last: 100, before: $before) { ${PAGE_INFO} nodes { id url body viewerDidAuthor } }`;
const LABELS = 'labels(first: 100) { nodes { name } }';

const CONVERSATION = `
  query Conversation($owner: String!, $name: String!, $number: Int!, $before: String) {
    repository(owner: $owner, name: $name) {
      thread: issueOrPullRequest(number: $number) {
        ... on Issue { ${THREAD} ${LABELS} }
        ... on PullRequest { ${THREAD} ${LABELS} }
      }
    }
  }`;

const REVIEW_THREAD = `
  query ReviewThread($owner: String!, $name: String!, $threadId: ID!, $before: String) {
    repository(owner: $owner, name: $name) { id }
    thread: node(id: $threadId) {
      ... on PullRequestReviewThread {
        ${THREAD} repository { id }
        pullRequest { url unsubmitted: reviews(states: [PENDING], first: 1) { totalCount } }
      }
    }
  }`;

export async function fetchConversation(
  github: GitHub,
  { repo, number }: { repo: Repo; number: number },
  before?: string,
): Promise<Conversation> {
  const variables = { ...splitRepo(repo), number, before };
  return (await github.query<{ repository: { thread: Conversation } }>(CONVERSATION, variables)).repository.thread;
}

export async function fetchReviewThread(
  github: GitHub,
  { repo, threadId }: { repo: Repo; threadId: string },
  before?: string,
): Promise<ReviewThread> {
  const { repository, thread } = await github.query<{ repository: { id: string }; thread: ReviewThread | null }>(
    REVIEW_THREAD,
    { ...splitRepo(repo), threadId, before },
  );
  // An id can point anywhere, and the person approved a reply in this repo.
  if (thread?.repository?.id === repository.id) return thread;
  throw new Failure('refused', `${repo} has no review thread with that id.`, 'Run `superhuman sync` and try again.');
}
