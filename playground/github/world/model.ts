// The world's records. They use the names of GitHub's schema, so a plain property is a GraphQL field as it stands.
import type { Access, Permission } from '../../../scripts/github/access.ts';
import type { Association } from '../../../scripts/github/actor.ts';

/** `name[bot]` is a bot and `ghost` a deleted account. */
export type Login = string;

export interface Node<Type extends string = string> {
  __typename: Type;
  id: string;
  databaseId: number;
}

export interface Account extends Node<'User' | 'Bot'> {
  login: string;
  name: string | null;
}

export interface RepoSettings extends Required<Omit<Access, 'viewerPermission' | 'isEmpty'>> {
  description: string | null;
  language: string | null;
  topics: string[];
  stargazerCount: number;
  isPrivate: boolean;
  hasDrafts: boolean;
  /** How many pull requests an outsider may have open. */
  pullRequestCap: number;
  /** The owner is an admin without being listed. */
  collaborators: Record<Login, Permission>;
  /** Overrides what GitHub would show, as for a private member of an organisation. */
  associations: Record<Login, Association>;
  pushedAt: string;
}

export interface Repository extends Node<'Repository'>, RepoSettings {
  nameWithOwner: string;
  formerNames: string[];
  /** The bare repo. */
  dir: string;
  defaultBranch: string;
  parent: Repository | null;
  createdAt: string;
  /** Until then git does not find a new fork. */
  readyAt: number;
  threads: Thread[];
  checks: Check[];
  workflowRuns: WorkflowRun[];
}

export interface Post<Type extends string = string> extends Node<Type> {
  repository: Repository;
  url: string;
  author: Login;
  body: string;
  createdAt: string;
  updatedAt: string;
  editor: Login | null;
  lastEditedAt: string | null;
  isMinimized: boolean;
}

export type Comment = Post<'IssueComment'> & { thread: Thread; reacted?: Record<Login, string> };

export interface TimelineEvent extends Node {
  actor: Login;
  createdAt: string;
}

export interface Conversation<Type extends string> extends Post<Type> {
  number: number;
  title: string;
  closedAt: string | null;
  locked: boolean;
  labels: string[];
  assignees: Login[];
  comments: Comment[];
  events: TimelineEvent[];
}

export interface Issue extends Conversation<'Issue'> {
  state: 'OPEN' | 'CLOSED';
  stateReason: 'COMPLETED' | 'DUPLICATE' | 'NOT_PLANNED' | 'REOPENED' | null;
  issueType: { name: string } | null;
}

export interface PullRequest extends Conversation<'PullRequest'> {
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  isDraft: boolean;
  maintainerCanModify: boolean;
  baseRefName: string;
  baseRefOid: string;
  headRepository: Repository | null;
  headRefName: string;
  headRefOid: string;
  mergedAt: string | null;
  mergedBy: Login | null;
  mergeCommit: GitObject | null;
  reviews: Review[];
  reviewThreads: ReviewThread[];
}

export type Thread = Issue | PullRequest;

export interface Review extends Post<'PullRequestReview'> {
  pullRequest: PullRequest;
  state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED' | 'PENDING';
  submittedAt: string;
  commit: GitObject;
  comments: ReviewComment[];
}

export interface ReviewThread extends Node<'PullRequestReviewThread'> {
  repository: Repository;
  pullRequest: PullRequest;
  path: string;
  line: number;
  startLine: number | null;
  diffSide: 'LEFT' | 'RIGHT';
  originalCommit: GitObject;
  isResolved: boolean;
  resolvedBy: Login | null;
  comments: ReviewComment[];
}

export interface ReviewComment extends Post<'PullRequestReviewComment'> {
  reviewThread: ReviewThread;
  pullRequestReview: Review;
  replyTo: ReviewComment | null;
}

export interface GitObject {
  __typename: 'Commit' | 'Tree' | 'Blob';
  repository: Repository;
  oid: string;
}

export interface CheckRun extends Node<'CheckRun'> {
  oid: string;
  name: string;
  conclusion: string | null;
  detailsUrl: string;
  checkSuite: { workflowRun: WorkflowRun };
  log: string;
}

export interface StatusContext extends Node<'StatusContext'> {
  oid: string;
  context: string;
  state: string;
  description: string | null;
  targetUrl: string | null;
}

export type Check = CheckRun | StatusContext;

export interface WorkflowRun extends Node<'WorkflowRun'> {
  oid: string;
  url: string;
  event: string;
  workflow: { name: string };
  awaitsApproval: boolean;
}
