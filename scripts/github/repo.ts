import { parseRepo, type Repo, splitRepo } from '../lib/repo.ts';
import { ACCESS_FIELDS, type Access, type Permission, whyClosedToPullRequests } from './access.ts';
import type { GitHub } from './client.ts';
import { type IssueNode, type IssueThread, issueThreadFragment, wholeThread } from './issue.ts';
import { type Nodes, nodesOf } from './pages.ts';
import { requireNoGaps, requireRepository } from './queries.ts';
import {
  ENDING_FIELDS,
  type EndingNode,
  FINISHED_FIELDS,
  type FinishedNode,
  fromOutsiders,
  type MergeRecord,
  mergeRecordOf,
} from './record.ts';

export interface Viewer {
  login: string;
  name: string | null;
  databaseId: number | null;
}

export interface OwnPullRequest {
  number: number;
  url: string;
  title: string;
  branch: string;
}

export interface RepoFacts {
  viewer: Viewer;
  /** The name that the repo has now, which after a rename is not the one asked for. */
  repo: Repo;
  id: string;
  /** This and `head` are empty for a repo without commits, which `closedBecause` reports. */
  defaultBranch: string;
  head: string;
  language?: string;
  stars: number;
  viewerPermission: Permission | null;
  /** Every reason why the repo takes no pull request from the person. */
  closedBecause: string[];
  ownOpenPullRequests: OwnPullRequest[];
  /** Newest first. */
  ownFinishedPullRequests?: Pick<OwnPullRequest, 'number' | 'url'>[];
  /** The person's record here, among their last 100 finished pull requests anywhere. */
  ownRecord: MergeRecord;
  /** The record of outsiders, among the repo's last 100 finished pull requests. */
  outsiderRecord: MergeRecord;
  issue?: IssueThread;
}

type InRepo = { repository: { id: string } };

interface Answer {
  viewer: Viewer & {
    open: Nodes<OwnPullRequest & InRepo>;
    finished: Nodes<EndingNode & Pick<OwnPullRequest, 'number' | 'url'> & InRepo>;
  };
  repository: RepositoryNode | null;
}

interface RepositoryNode extends Access {
  id: string;
  nameWithOwner: string;
  stargazerCount: number;
  primaryLanguage: { name: string } | null;
  defaultBranchRef: { name: string; target: { oid: string } } | null;
  finished: Nodes<FinishedNode>;
  issue?: IssueNode | null;
}

const NEWEST_FIRST = 'orderBy: { field: UPDATED_AT, direction: DESC }';
const FINISHED = `finished: pullRequests(states: [MERGED, CLOSED], first: $pageSize, ${NEWEST_FIRST})`;

// The person's pull requests come from `viewer`, because search lags behind and does not follow a rename.
const REPO_FACTS = `
  query RepoFacts($owner: String!, $name: String!, $number: Int!, $withIssue: Boolean!, $pageSize: Int!) {
    viewer {
      login name databaseId
      open: pullRequests(states: [OPEN], first: 100, ${NEWEST_FIRST}) {
        nodes { repository { id } number url title branch: headRefName }
      }
      ${FINISHED} { nodes { repository { id } number url ${ENDING_FIELDS} } }
    }
    repository(owner: $owner, name: $name) {
      id nameWithOwner stargazerCount ${ACCESS_FIELDS}
      primaryLanguage { name }
      defaultBranchRef { name target { oid } }
      ${FINISHED} { nodes { ${FINISHED_FIELDS} } }
      issue(number: $number) @include(if: $withIssue) { ...IssueThread }
    }
  }
  ${issueThreadFragment()}`;

/** All that a run needs to know at its start, in one request unless the issue has over 100 comments. */
export async function fetchRepo(github: GitHub, repo: Repo, issueNumber?: number): Promise<RepoFacts> {
  const answer = await github.queryPartial<Answer>(REPO_FACTS, {
    ...splitRepo(repo),
    number: issueNumber ?? 0,
    withIssue: issueNumber !== undefined,
    pageSize: 100,
  });
  const repository = requireRepository(repo, answer);
  // The rest only informs, or GitHub enforces it when the pull request is opened.
  requireNoGaps(answer.errors, 'repository', 'defaultBranchRef');
  requireNoGaps(answer.errors, 'viewer', 'open');
  const facts = toRepoFacts(answer.data.viewer, repository);
  if (issueNumber === undefined) return facts;
  return { ...facts, issue: await wholeThread(github, { repo, number: issueNumber }, repository.issue, answer.errors) };
}

function toRepoFacts({ open, finished, ...viewer }: Answer['viewer'], node: RepositoryNode): RepoFacts {
  const isHere = ({ repository }: InRepo): boolean => repository.id === node.id;
  const finishedHere = nodesOf(finished).filter(isHere);
  const ownRecord = mergeRecordOf(finishedHere);
  return {
    viewer,
    repo: parseRepo(node.nameWithOwner),
    id: node.id,
    defaultBranch: node.defaultBranchRef?.name ?? '',
    head: node.defaultBranchRef?.target.oid ?? '',
    language: node.primaryLanguage?.name,
    stars: node.stargazerCount,
    viewerPermission: node.viewerPermission,
    closedBecause: whyClosedToPullRequests(node, { hasContributed: ownRecord.merged > 0 }),
    ownOpenPullRequests: nodesOf(open)
      .filter(isHere)
      .map(({ number, url, title, branch }) => ({ number, url, title, branch })),
    ownFinishedPullRequests: finishedHere.map(({ number, url }) => ({ number, url })),
    ownRecord,
    outsiderRecord: mergeRecordOf(fromOutsiders(nodesOf(node.finished))),
  };
}
