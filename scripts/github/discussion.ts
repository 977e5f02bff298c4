// An issue or a pull request, where either will do.
import { Failure } from '../lib/errors.ts';
import { parseRepo, type Repo, splitRepo } from '../lib/repo.ts';
import { canPush, type Permission } from './access.ts';
import type { GitHub } from './client.ts';
import { allComments, COMMENT_FIELDS, POST_FIELDS, type Post, toPost } from './comments.ts';
import type { IssueNode, IssueThread } from './issue.ts';
import { nodesOf, PAGE_INFO } from './pages.ts';
import { requireNoGaps, requireRepository } from './queries.ts';

export type Discussion = Post & Pick<IssueThread, 'number' | 'title' | 'labels' | 'comments' | 'commentCount'>;

export interface Head {
  baseBranch: string;
  branch: string;
  /** Missing once the fork has been deleted. */
  repo?: Repo;
  /** The person has the right to add commits to it. */
  isWritable: boolean;
}

/** With `head` it is a pull request. */
export type OpenDiscussion = Discussion & { isOpen: boolean; head?: Head };

interface Node extends Omit<IssueNode, 'state'> {
  closed: boolean;
  baseRefName?: string;
  headRefName: string;
  maintainerCanModify: boolean;
  headRepository: { nameWithOwner: string; viewerPermission: Permission | null } | null;
}

const SHARED = `
  ${POST_FIELDS} number title closed labels(first: 100) { nodes { name } }
  comments(last: 100) { totalCount ${PAGE_INFO} nodes { ${COMMENT_FIELDS} } }`;

const DISCUSSION = `
  query Discussion($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) {
      viewerPermission
      thread: issueOrPullRequest(number: $number) {
        ... on Issue { ${SHARED} }
        ... on PullRequest {
          ${SHARED} baseRefName headRefName maintainerCanModify headRepository { nameWithOwner viewerPermission }
        }
      }
    }
  }`;

/** One request, and one more for each further 100 comments. */
export async function fetchDiscussion(github: GitHub, repo: Repo, number: number): Promise<OpenDiscussion> {
  const answer = await github.queryPartial<{
    repository: { viewerPermission: Permission | null; thread: Node | null } | null;
  }>(DISCUSSION, { ...splitRepo(repo), number });
  const { thread, viewerPermission } = requireRepository(repo, answer);
  requireNoGaps(answer.errors, 'repository', 'thread');
  if (!thread) throw new Failure('bad-input', `${repo} has no issue or pull request #${number}.`, 'Check the number.');
  return {
    ...toPost(thread),
    number,
    title: thread.title,
    isOpen: !thread.closed,
    labels: nodesOf(thread.labels).map(({ name }) => name),
    comments: await allComments(github, repo, number, thread.comments),
    commentCount: thread.comments.totalCount,
    head: headOf(thread, viewerPermission),
  };
}

function headOf(node: Node, onBase: Permission | null): Head | undefined {
  const { baseRefName, headRefName, headRepository, maintainerCanModify } = node;
  if (baseRefName === undefined) return undefined;
  return {
    baseBranch: baseRefName,
    branch: headRefName,
    repo: headRepository ? parseRepo(headRepository.nameWithOwner) : undefined,
    isWritable: canPush(headRepository?.viewerPermission ?? null) || (maintainerCanModify && canPush(onBase)),
  };
}
