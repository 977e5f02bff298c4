import { parseRepo, type Repo, splitRepo } from '../../lib/repo.ts';
import { isSameLogin } from '../actor.ts';
import type { GitHub } from '../client.ts';
import { type Nodes, nodesOf, PAGE_INFO, type Page, withEarlierPages } from '../pages.ts';
import { PULL_REQUEST_FIELDS, type PullRequest, type PullRequestNode, toPullRequest } from '../pull-request.ts';
import { requireOpen } from './obstacle.ts';

/** What GitHub holds about one branch name, as seen from the repo that its pull request goes to. */
export interface BranchFacts {
  login: string;
  repoId: string;
  /** The name that the repo has now. */
  repo: Repo;
  defaultBranch?: string;
  /** Under the name that it has now. For a repo of the person's own, that repo. */
  fork?: Repo;
  /** From a branch of this name in anyone's repo, oldest first. */
  pullRequests: PullRequest[];
}

interface Answer {
  viewer: { login: string };
  repository: {
    id: string;
    nameWithOwner: string;
    defaultBranchRef: { name: string } | null;
    forks: Nodes<{ nameWithOwner: string }>;
    pullRequests: Page<PullRequestNode>;
  };
}

const BRANCH = `
  query Branch($owner: String!, $name: String!, $branch: String!, $before: String) {
    viewer { login }
    repository(owner: $owner, name: $name) {
      id nameWithOwner
      defaultBranchRef { name }
      forks(affiliations: [OWNER], first: 10) { nodes { nameWithOwner } }
      pullRequests(headRefName: $branch, last: 100, before: $before) { ${PAGE_INFO} nodes { ${PULL_REQUEST_FIELDS} } }
    }
  }`;

export async function fetchBranchFacts(github: GitHub, repo: Repo, branch: string): Promise<BranchFacts> {
  const ask = (before?: string): Promise<Answer> => github.query(BRANCH, { ...splitRepo(repo), branch, before });
  const { viewer, repository } = await ask();
  const nodes = await withEarlierPages(
    repository.pullRequests,
    async (before) => (await ask(before)).repository.pullRequests,
  );
  return {
    login: viewer.login,
    repoId: repository.id,
    repo: parseRepo(repository.nameWithOwner),
    defaultBranch: repository.defaultBranchRef?.name,
    fork: [repository, ...nodesOf(repository.forks)]
      .map(({ nameWithOwner }) => parseRepo(nameWithOwner))
      .find((candidate) => isSameLogin(splitRepo(candidate).owner, viewer.login)),
    pullRequests: nodes.map(toPullRequest),
  };
}

/** Those from the person's fork, even from one that has since been deleted. With `home`, those from that repo. */
export function ownPullRequests({ login, pullRequests }: BranchFacts, home?: Repo): PullRequest[] {
  if (home) return pullRequests.filter(({ headRepo }) => headRepo === home);
  return pullRequests.filter(({ headRepo, author }) =>
    isSameLogin(headRepo ? splitRepo(headRepo).owner : author.login, login),
  );
}

/** The open one among a branch's pull requests, if it has any. Stops the delivery if they have all ended. */
export function openAmong(pullRequests: PullRequest[]): PullRequest | undefined {
  const current = pullRequests.find(({ state }) => state === 'open') ?? pullRequests.at(-1);
  if (current) requireOpen(current);
  return current;
}
