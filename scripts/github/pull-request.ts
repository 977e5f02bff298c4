import { Failure } from '../lib/errors.ts';
import { parseRepo, type Repo, splitRepo } from '../lib/repo.ts';
import { ACTOR, type Actor, type ActorNode, toActor } from './actor.ts';
import { CHECK_PAGE, type CheckNode, type Checks, summariseChecks, type WorkflowRun } from './checks.ts';
import type { GitHub } from './client.ts';
import { GitHubRefusal, queryRefusal } from './errors.ts';
import { type Nodes, nodesOf, type Page, withEarlierPages } from './pages.ts';
import { requireRepository } from './queries.ts';

export const STATES = { OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const;
const MERGEABLE = { MERGEABLE: 'yes', CONFLICTING: 'conflicting', UNKNOWN: 'unknown' } as const;

export type PullRequestState = (typeof STATES)[keyof typeof STATES];

export interface PullRequest {
  id: string;
  number: number;
  url: string;
  title: string;
  body: string;
  author: Actor;
  state: PullRequestState;
  isDraft: boolean;
  createdAt: string;
  closedAt?: string;
  baseBranch: string;
  branch: string;
  /** The commit at the tip of `branch`. */
  head: string;
  /** Missing once the fork has been deleted. */
  headRepo?: Repo;
  maintainerCanModify: boolean;
  /** `unknown` while GitHub works it out. */
  mergeable: (typeof MERGEABLE)[keyof typeof MERGEABLE];
}

export interface PullRequestNode
  extends Pick<PullRequest, 'id' | 'number' | 'url' | 'title' | 'body' | 'isDraft' | 'maintainerCanModify'> {
  author: ActorNode;
  state: keyof typeof STATES;
  createdAt: string;
  closedAt: string | null;
  baseRefName: string;
  headRefName: string;
  headRefOid: string;
  headRepository: { nameWithOwner: string } | null;
  mergeable: keyof typeof MERGEABLE;
}

interface CheckedNode extends PullRequestNode {
  commits: Nodes<{ commit: { statusCheckRollup: { contexts: Page<CheckNode> } | null } }>;
}

export const PULL_REQUEST_FIELDS = `
  id number url title body author ${ACTOR} state isDraft createdAt closedAt maintainerCanModify mergeable
  baseRefName headRefName headRefOid headRepository { nameWithOwner }`;

const PULL_REQUEST = `
  query PullRequest($owner: String!, $name: String!, $number: Int!, $before: String) {
    repository(owner: $owner, name: $name) {
      pullRequest(number: $number) {
        ${PULL_REQUEST_FIELDS}
        commits(last: 1) {
          nodes { commit { statusCheckRollup { contexts(last: 100, before: $before) ${CHECK_PAGE} } } }
        }
      }
    }
  }`;

const NO_CHECKS: Page<CheckNode> = { nodes: [], pageInfo: { hasPreviousPage: false, startCursor: null } };

/** Two requests while it is open: workflows that await a maintainer's approval show only in REST. */
export async function fetchPullRequest(
  github: GitHub,
  repo: Repo,
  number: number,
): Promise<PullRequest & { checks: Checks }> {
  const node = await fetchNode(github, repo, number);
  const checks = await withEarlierPages(checkPage(node), async (before) =>
    checkPage(await fetchNode(github, repo, number, before)),
  );
  const workflowRuns = node.state === 'OPEN' ? await fetchWorkflowRuns(github, repo, node.headRefOid) : [];
  return { ...toPullRequest(node), checks: summariseChecks(checks, workflowRuns) };
}

export function toPullRequest(node: PullRequestNode): PullRequest {
  const { id, number, url, title, body, isDraft, maintainerCanModify } = node;
  return {
    id,
    number,
    url,
    title,
    body,
    author: toActor(node.author),
    state: STATES[node.state],
    isDraft,
    createdAt: node.createdAt,
    closedAt: node.closedAt ?? undefined,
    baseBranch: node.baseRefName,
    branch: node.headRefName,
    head: node.headRefOid,
    headRepo: node.headRepository ? parseRepo(node.headRepository.nameWithOwner) : undefined,
    maintainerCanModify,
    mergeable: MERGEABLE[node.mergeable],
  };
}

export async function fetchWorkflowRuns(github: GitHub, repo: Repo, head: string): Promise<WorkflowRun[]> {
  try {
    const { workflow_runs } = await github.get<{ workflow_runs: WorkflowRun[] }>('/repos/{owner}/{name}/actions/runs', {
      ...splitRepo(repo),
      head_sha: head,
      per_page: 100,
    });
    return workflow_runs;
  } catch (error) {
    // A host without GitHub Actions has no such route.
    if (error instanceof GitHubRefusal && error.isNotFound) return [];
    throw error;
  }
}

async function fetchNode(github: GitHub, repo: Repo, number: number, before?: string): Promise<CheckedNode> {
  const answer = await github.queryPartial<{ repository: { pullRequest: CheckedNode | null } | null }>(PULL_REQUEST, {
    ...splitRepo(repo),
    number,
    before,
  });
  const { pullRequest } = requireRepository(repo, answer);
  // Checks that could not be read must not pass for checks that are absent.
  const errors = answer.errors.filter(({ type }) => pullRequest || type !== 'NOT_FOUND');
  if (errors.length > 0) throw queryRefusal(errors);
  if (!pullRequest) throw new Failure('bad-input', `${repo} has no pull request #${number}.`, 'Check the number.');
  return pullRequest;
}

function checkPage({ commits }: CheckedNode): Page<CheckNode> {
  return nodesOf(commits)[0]?.commit.statusCheckRollup?.contexts ?? NO_CHECKS;
}
