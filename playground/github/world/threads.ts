// What issues and pull requests have in common.
import { Refusal } from '../errors.ts';
import type {
  Comment,
  Conversation,
  GitObject,
  Issue,
  Login,
  Node,
  Post,
  PullRequest,
  Repository,
  Thread,
  TimelineEvent,
} from './model.ts';
import { isPullRequest, mayPush, type World } from './world.ts';

/** An admin of every repo unless it names its collaborators, and who acts unless another is named. */
export const MAINTAINER = 'maintainer';

const MAX_TITLE = 256;
const MAX_BODY = 65_536;

export interface Words {
  body: string;
  author?: Login;
}

export interface NewThread extends Partial<Words> {
  title: string;
  number?: number;
  labels?: string[];
  assignees?: Login[];
}

export interface Closing {
  by?: Login;
  reason?: Issue['stateReason'];
  /** The commit or pull request that landed the work. */
  closer?: GitObject | PullRequest;
}

export function openIssue(world: World, repo: Repository, { type, ...thread }: NewThread & { type?: string }): Issue {
  const issue = world.add<Issue>('Issue', () => ({
    ...newThread(world, repo, 'issues', { author: 'reporter', ...thread }),
    state: 'OPEN',
    stateReason: null,
    issueType: type ? { name: type } : null,
  }));
  repo.threads.push(issue);
  return issue;
}

export function comment(world: World, thread: Thread, { body, author = MAINTAINER }: Words): Comment {
  requireCommentable(thread, { body, author });
  const posted = world.add<Comment>('IssueComment', (id) => ({
    ...newPost(world, thread.repository, `${thread.url}#issuecomment-${id}`, { body, author }),
    thread,
  }));
  thread.comments.push(posted);
  thread.updatedAt = posted.createdAt;
  return posted;
}

/** Changes the words of a comment, a review or an opening post. */
export function edit(world: World, post: Post, { body, by = post.author }: { body: string; by?: Login }): void {
  requireAuthorOrWriter(post, by, 'UpdateComment');
  requireLength('Body', body, MAX_BODY);
  Object.assign(post, { body, editor: by, lastEditedAt: world.timestamp(), updatedAt: world.timestamp() });
}

export function assign(world: World, thread: Thread, assignee: Login, by = MAINTAINER): void {
  thread.assignees = [...new Set([...thread.assignees, assignee])];
  addEvent(world, thread, 'AssignedEvent', by, { assignee });
}

export function label(world: World, thread: Thread, name: string, by = MAINTAINER): void {
  if (hasLabel(thread, name)) return;
  thread.labels.push(name);
  addEvent(world, thread, 'LabeledEvent', by, { label: { name } });
}

export function unlabel(world: World, thread: Thread, name: string, by = MAINTAINER): void {
  if (!hasLabel(thread, name)) throw new Refusal('NOT_FOUND', 'Label does not exist');
  thread.labels = thread.labels.filter((other) => other.toLowerCase() !== name.toLowerCase());
  addEvent(world, thread, 'UnlabeledEvent', by, { label: { name } });
}

function hasLabel({ labels }: Thread, name: string): boolean {
  return labels.some((other) => other.toLowerCase() === name.toLowerCase());
}

export function close(world: World, thread: Thread, { by = MAINTAINER, reason, closer }: Closing = {}): void {
  requireState(thread, 'OPEN');
  Object.assign(thread, { state: 'CLOSED', closedAt: world.timestamp() });
  const stateReason = reason ?? 'COMPLETED';
  if (!isPullRequest(thread)) thread.stateReason = stateReason;
  addEvent(world, thread, 'ClosedEvent', by, { closer: closer ?? null, stateReason });
}

export function reopen(world: World, thread: Thread, by = MAINTAINER): void {
  requireState(thread, 'CLOSED');
  Object.assign(thread, { state: 'OPEN', closedAt: null }, !isPullRequest(thread) && { stateReason: 'REOPENED' });
  addEvent(world, thread, 'ReopenedEvent', by);
}

export function addEvent(world: World, thread: Thread, type: string, actor: Login, details: object = {}): void {
  thread.updatedAt = world.timestamp();
  thread.events.push(world.add<TimelineEvent>(type, () => ({ actor, createdAt: thread.updatedAt, ...details })));
}

export function newPost(
  world: World,
  repository: Repository,
  url: string,
  words: Required<Words>,
): Omit<Post, keyof Node> {
  requireLength('Body', words.body, MAX_BODY);
  const now = world.timestamp();
  return {
    ...words,
    repository,
    url,
    createdAt: now,
    updatedAt: now,
    editor: null,
    lastEditedAt: null,
    isMinimized: false,
  };
}

export function newThread(
  world: World,
  repo: Repository,
  path: 'issues' | 'pull',
  { title, author, body = '', labels = [], assignees = [], ...given }: NewThread & { author: Login },
): Omit<Conversation<string>, keyof Node> {
  requireTitle(title);
  const number = given.number ?? repo.threads.reduce((last, thread) => Math.max(last, thread.number), 0) + 1;
  return {
    ...newPost(world, repo, `${world.url}/${repo.nameWithOwner}/${path}/${number}`, { body, author }),
    number,
    title,
    closedAt: null,
    locked: false,
    labels: [...labels],
    assignees: [...assignees],
    comments: [],
    events: [],
  };
}

export function requireTitle(title: string): void {
  if (title.trim() === '') throw new Refusal('UNPROCESSABLE', "Title can't be blank");
  requireLength('Title', title, MAX_TITLE);
}

export function requireCommentable({ repository, locked }: Thread, { body, author }: Required<Words>): void {
  if (body.trim() === '') throw new Refusal('UNPROCESSABLE', "Body can't be blank");
  if (repository.isArchived) throw new Refusal('FORBIDDEN', 'Repository was archived so is read-only.');
  if (locked && !mayPush(repository, author)) {
    throw new Refusal('FORBIDDEN', 'Unable to create comment because issue is locked.');
  }
}

export function requireAuthorOrWriter({ author, repository }: Post, login: Login, mutation: string): void {
  if (author !== login && !mayPush(repository, login)) throw forbidden(login, mutation);
}

export function requireState({ number, state }: Thread, wanted: Thread['state']): void {
  if (state !== wanted) throw new Refusal('UNPROCESSABLE', `#${number} is ${state.toLowerCase()}.`);
}

export function forbidden(login: Login, mutation: string): Refusal {
  return new Refusal('FORBIDDEN', `${login} does not have the correct permissions to execute \`${mutation}\``);
}

function requireLength(field: string, text: string, limit: number): void {
  if ([...text].length > limit) {
    throw new Refusal('UNPROCESSABLE', `${field} is too long (maximum is ${limit} characters)`);
  }
}
