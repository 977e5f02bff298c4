import { digestOf } from '../lib/digest.ts';
import { type Repo, splitRepo } from '../lib/repo.ts';
import { SECOND } from '../lib/time.ts';
import { ACTOR, type Actor, type ActorNode, type Association, toActor } from './actor.ts';
import type { GitHub } from './client.ts';
import { PAGE_INFO, type Page, withEarlierPages } from './pages.ts';

/** Something that a user wrote: a comment, or the opening post of a thread. */
export interface Post {
  id: string;
  url: string;
  body: string;
  author: Actor;
  association: Association;
  createdAt: string;
  /** Anyone with write access can edit another's words. */
  editor?: Actor;
  editedAt?: string;
}

export interface Comment extends Post {
  isMinimized: boolean;
}

export interface PostNode {
  id: string;
  url: string;
  body: string;
  author: ActorNode;
  authorAssociation: Association;
  createdAt: string;
  editor: ActorNode;
  lastEditedAt: string | null;
}

export interface CommentNode extends PostNode {
  isMinimized: boolean;
}

export const POST_FIELDS = `id url body author ${ACTOR} authorAssociation createdAt editor ${ACTOR} lastEditedAt`;

/** Fits conversation comments, review comments and reviews alike. */
export const COMMENT_FIELDS = `${POST_FIELDS} isMinimized`;

const COMMENTS = `comments(last: $pageSize, before: $before) { ${PAGE_INFO} nodes { ${COMMENT_FIELDS} } }`;

const EARLIER_COMMENTS = `
  query EarlierComments($owner: String!, $name: String!, $number: Int!, $pageSize: Int!, $before: String) {
    repository(owner: $owner, name: $name) {
      thread: issueOrPullRequest(number: $number) { ... on Issue { ${COMMENTS} } ... on PullRequest { ${COMMENTS} } }
    }
  }`;

export function toPost({ id, url, body, createdAt, ...node }: PostNode): Post {
  return {
    id,
    url,
    body,
    author: toActor(node.author),
    association: node.authorAssociation,
    createdAt,
    ...(node.lastEditedAt && { editor: toActor(node.editor), editedAt: node.lastEditedAt }),
  };
}

export function toComment(node: CommentNode): Comment {
  return { ...toPost(node), isMinimized: node.isMinimized };
}

/** Steps that follow at once each read the thread. An edit before its last page is seen this much later at most. */
const REUSED_FOR = 5 * SECOND;

const lastRead = new WeakMap<GitHub, { digest: string; at: number; nodes: CommentNode[] }>();

/** The conversation of an issue or a pull request, given its last page. Costs no request when that is all of it. */
export async function allComments(
  github: GitHub,
  repo: Repo,
  number: number,
  lastPage: Page<CommentNode>,
): Promise<Comment[]> {
  const digest = digestOf([repo, number, lastPage]);
  const at = github.timer.now().getTime();
  const known = lastRead.get(github);
  if (known?.digest === digest && Math.abs(at - known.at) < REUSED_FOR) return known.nodes.map(toComment);
  const nodes = await withEarlierPages(lastPage, async (before) => {
    const { repository } = await github.query<{ repository: { thread: { comments: Page<CommentNode> } } }>(
      EARLIER_COMMENTS,
      { ...splitRepo(repo), number, pageSize: 100, before },
    );
    return repository.thread.comments;
  });
  lastRead.set(github, { digest, at, nodes });
  return nodes.map(toComment);
}
