// Things in a repo to try our reads on.
import { CHECK_PAGE, type CheckNode } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';
import { type Nodes, nodesOf } from '../../github/pages.ts';
import { requireRepository } from '../../github/queries.ts';
import { parseRepo, type Repo, splitRepo } from '../../lib/repo.ts';

export interface Samples {
  repo: Repo;
  viewer: string;
  branch: string;
  head: string;
  issue?: number;
  /** Of the latest pull requests, one with the most kinds of feedback. */
  pullRequest?: number;
  threadId?: string;
  jobId?: number;
}

interface PullRequestNode {
  number: number;
  comments: Nodes<unknown>;
  reviewThreads: Nodes<{ id: string }>;
}

interface CheckedNode {
  commits: Nodes<{ commit: { statusCheckRollup: { contexts: Nodes<CheckNode> } | null } }>;
}

interface Answer {
  viewer: { login: string };
  repository: {
    nameWithOwner: string;
    defaultBranchRef: { name: string; target: { oid: string } } | null;
    issues: Nodes<{ number: number }>;
    pullRequests: Nodes<PullRequestNode>;
    open: Nodes<CheckedNode>;
  } | null;
}

const SAMPLES = `
  query Samples($owner: String!, $name: String!) {
    viewer { login }
    repository(owner: $owner, name: $name) {
      nameWithOwner
      defaultBranchRef { name target { oid } }
      issues(first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number } }
      pullRequests(first: 30, orderBy: { field: UPDATED_AT, direction: DESC }) {
        nodes { number comments(last: 1) { nodes { id } } reviewThreads(last: 1) { nodes { id } } }
      }
      open: pullRequests(states: [OPEN], last: 10) {
        nodes { commits(last: 1) { nodes { commit { statusCheckRollup { contexts(last: 10) ${CHECK_PAGE} } } } } }
      }
    }
  }`;

export async function findSamples(github: GitHub, repo: Repo): Promise<Samples> {
  const answer = await github.queryPartial<Answer>(SAMPLES, splitRepo(repo));
  const { nameWithOwner, defaultBranchRef, issues, pullRequests, open } = requireRepository(repo, answer);
  const richness = ({ comments, reviewThreads }: PullRequestNode): number =>
    nodesOf(comments).length + 2 * nodesOf(reviewThreads).length;
  const [richest] = nodesOf(pullRequests).toSorted((one, other) => richness(other) - richness(one));
  return {
    repo: parseRepo(nameWithOwner),
    viewer: answer.data.viewer.login,
    branch: defaultBranchRef?.name ?? '',
    head: defaultBranchRef?.target.oid ?? '',
    issue: nodesOf(issues)[0]?.number,
    pullRequest: richest?.number,
    threadId: nodesOf(richest?.reviewThreads)[0]?.id,
    jobId: nodesOf(open).flatMap(jobsWithLogs)[0],
  };
}

function jobsWithLogs({ commits }: CheckedNode): number[] {
  return nodesOf(nodesOf(commits)[0]?.commit.statusCheckRollup?.contexts).flatMap((check) =>
    check.__typename === 'CheckRun' && check.checkSuite.workflowRun && /SUCCESS|FAILURE/.test(`${check.conclusion}`)
      ? (check.databaseId ?? [])
      : [],
  );
}
