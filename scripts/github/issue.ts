import { lastOfEach } from '../lib/collections.ts';
import { Failure } from '../lib/errors.ts';
import { parseRepo, type Repo, splitRepo } from '../lib/repo.ts';
import { ACTOR, type Actor, type ActorNode, toActor } from './actor.ts';
import type { GitHub } from './client.ts';
import {
  allComments,
  COMMENT_FIELDS,
  type Comment,
  type CommentNode,
  POST_FIELDS,
  type Post,
  type PostNode,
  toComment,
  toPost,
} from './comments.ts';
import type { QueryError } from './errors.ts';
import { type Nodes, nodesOf, PAGE_INFO, type Page } from './pages.ts';
import { type PullRequestState, STATES } from './pull-request.ts';
import { requireNoGaps, requireRepository } from './queries.ts';

export interface IssueThread extends Post {
  number: number;
  title: string;
  state: 'open' | 'closed';
  stateReason?: 'COMPLETED' | 'DUPLICATE' | 'NOT_PLANNED' | 'REOPENED';
  updatedAt: string;
  isLocked: boolean;
  issueType?: string;
  labels: string[];
  assignees: string[];
  /** Oldest first. Fewer than `commentCount` when the oldest were left unread. */
  comments: Comment[];
  commentCount: number;
  pullRequests: LinkedPullRequest[];
}

/** A pull request, in any repo, that would close the issue or that mentions it. */
export interface LinkedPullRequest {
  repo: Repo;
  number: number;
  url: string;
  title: string;
  author: Actor;
  state: PullRequestState;
  isDraft: boolean;
  closesIssue: boolean;
  createdAt: string;
  updatedAt: string;
  closedAt?: string;
}

interface LinkedNode
  extends Pick<LinkedPullRequest, 'number' | 'url' | 'title' | 'isDraft' | 'createdAt' | 'updatedAt'> {
  repository: { nameWithOwner: string };
  author: ActorNode;
  state: keyof typeof STATES;
  closedAt: string | null;
}

export interface IssueNode extends PostNode {
  number: number;
  title: string;
  state: 'OPEN' | 'CLOSED';
  stateReason: IssueThread['stateReason'] | null;
  updatedAt: string;
  locked: boolean;
  issueType?: { name: string } | null;
  labels: Nodes<{ name: string }> | null;
  assignees: Nodes<{ login: string }>;
  comments: Page<CommentNode> & { totalCount: number };
  closedByPullRequestsReferences: Nodes<LinkedNode> | null;
  timelineItems: Nodes<{ willCloseTarget: boolean; source: LinkedNode | Record<string, never> | null }>;
}

/** Defines `...IssueThread`, with the newest `comments` comments. A batch should ask for few. */
export function issueThreadFragment(comments = 100): string {
  return `
    fragment IssueThread on Issue {
      ${POST_FIELDS} number title state stateReason updatedAt locked
      issueType { name }
      labels(first: 50) { nodes { name } }
      assignees(first: 10) { nodes { login } }
      comments(last: ${comments}) { totalCount ${PAGE_INFO} nodes { ${COMMENT_FIELDS} } }
      closedByPullRequestsReferences(first: 25, includeClosedPrs: true) { nodes { ...LinkedPullRequest } }
      timelineItems(last: 100, itemTypes: [CROSS_REFERENCED_EVENT]) {
        nodes { ... on CrossReferencedEvent { willCloseTarget source { ...LinkedPullRequest } } }
      }
    }
    fragment LinkedPullRequest on PullRequest {
      repository { nameWithOwner } number url title author ${ACTOR} state isDraft createdAt updatedAt closedAt
    }`;
}

const ISSUE = `
  query Issue($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) { issue(number: $number) { ...IssueThread } }
  }
  ${issueThreadFragment()}`;

/** One request, and one more for each further 100 comments, up to 3,000. */
export async function fetchIssue(github: GitHub, repo: Repo, number: number): Promise<IssueThread> {
  const answer = await github.queryPartial<{ repository: { issue: IssueNode | null } | null }>(ISSUE, {
    ...splitRepo(repo),
    number,
  });
  return wholeThread(github, { repo, number }, requireRepository(repo, answer).issue, answer.errors);
}

/** Completes the issue that a query returned, or says why it returned none. */
export async function wholeThread(
  github: GitHub,
  { repo, number }: { repo: Repo; number: number },
  node: IssueNode | null | undefined,
  errors: QueryError[],
): Promise<IssueThread> {
  // A list that failed as a whole would read as "no comments" or "no competing work".
  requireNoGaps(errors, 'repository', 'issue');
  if (!node) {
    throw new Failure(
      'bad-input',
      `${repo} has no issue #${number}.`,
      "Check the number, and that it is an issue's and not a pull request's.",
    );
  }
  return { ...toIssueThread(node), comments: await allComments(github, repo, number, node.comments) };
}

export function toIssueThread(node: IssueNode): IssueThread {
  return {
    ...toPost(node),
    number: node.number,
    title: node.title,
    state: STATES[node.state],
    stateReason: node.stateReason ?? undefined,
    updatedAt: node.updatedAt,
    isLocked: node.locked,
    issueType: node.issueType?.name,
    labels: nodesOf(node.labels).map(({ name }) => name),
    assignees: nodesOf(node.assignees).map(({ login }) => login),
    comments: nodesOf(node.comments).map(toComment),
    commentCount: node.comments.totalCount,
    pullRequests: linkedPullRequests(node),
  };
}

function linkedPullRequests(issue: IssueNode): LinkedPullRequest[] {
  const mentioning = nodesOf(issue.timelineItems).flatMap(({ source, willCloseTarget }) =>
    source?.url ? [toLinked(source as LinkedNode, willCloseTarget)] : [],
  );
  const closing = nodesOf(issue.closedByPullRequestsReferences).map((node) => toLinked(node, true));
  return lastOfEach([...mentioning, ...closing], ({ url }) => url);
}

function toLinked(
  { repository, author, state, closedAt, ...same }: LinkedNode,
  closesIssue: boolean,
): LinkedPullRequest {
  return {
    ...same,
    repo: parseRepo(repository.nameWithOwner),
    author: toActor(author),
    state: STATES[state],
    closedAt: closedAt ?? undefined,
    closesIssue,
  };
}
