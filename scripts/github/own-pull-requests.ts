// The person's pull requests, wherever they are and however they were made.

import { parseRepo } from '../lib/repo.ts';
import { isSameLogin } from './actor.ts';
import { CHECK_PAGE, type CheckNode, type Checks, summariseChecks } from './checks.ts';
import type { GitHub } from './client.ts';
import { COMMENT_FIELDS, type CommentNode, toComment } from './comments.ts';
import { byAge, type Feedback, REVIEW_FIELDS, type ReviewNode, toReview } from './feedback.ts';
import { type Nodes, nodesOf, PAGE_INFO, type Page, withEarlierPages } from './pages.ts';
import { PULL_REQUEST_FIELDS, type PullRequest, type PullRequestNode, toPullRequest } from './pull-request.ts';
import type { Address } from './queries.ts';
import { queryPullRequests } from './queries.ts';
import { ENDING_FIELDS, type EndingNode, hasLanded } from './record.ts';

export interface Listed extends Address {
  id: string;
  /** It is in a public repo of somebody else's. */
  isContribution: boolean;
  /** GitHub starts to look for conflicts only when it is asked. */
  isSettled: boolean;
}

interface ListedNode {
  id: string;
  number: number;
  mergeable: string;
  repository: { nameWithOwner: string; isPrivate: boolean };
}

// From `viewer`, because search lags behind and stops at 1,000.
const OPEN_PULL_REQUESTS = `
  query OpenPullRequests($pageSize: Int!, $before: String) {
    viewer {
      login
      pullRequests(states: [OPEN], last: $pageSize, before: $before) {
        ${PAGE_INFO}
        nodes { id number mergeable repository { nameWithOwner isPrivate } }
      }
    }
  }`;

/** One request for every 100. One that the token may not see is left out. */
export async function listOpenPullRequests(github: GitHub): Promise<Listed[]> {
  type Viewer = { login: string; pullRequests: Page<ListedNode> };
  const read = async (before?: string): Promise<Viewer> =>
    (await github.queryPartial<{ viewer: Viewer }>(OPEN_PULL_REQUESTS, { pageSize: 100, before })).data.viewer;
  const { login, pullRequests } = await read();
  const nodes = await withEarlierPages(pullRequests, async (before) => (await read(before)).pullRequests);
  return nodes.map(({ id, number, mergeable, repository: { nameWithOwner, isPrivate } }) => ({
    id,
    number,
    repo: parseRepo(nameWithOwner),
    isContribution: !isPrivate && !isSameLogin(nameWithOwner.split('/')[0], login),
    isSettled: mergeable !== 'UNKNOWN',
  }));
}

/** Enough of a pull request to tell whose turn it is. */
export interface Overview extends PullRequest {
  checks: Checks;
  /** The last things said. An inline comment shows as the review that it belongs to. */
  feedback: Feedback[];
  /** GitHub does not tell when a commit was pushed. */
  committedAt: string;
  hasLanded: boolean;
  isArchived: boolean;
}

interface OverviewNode extends PullRequestNode, Pick<EndingNode, 'labels'> {
  repository: { isArchived: boolean };
  comments: Nodes<CommentNode>;
  reviews: Nodes<ReviewNode>;
  commits: Nodes<{ commit: { committedDate: string; statusCheckRollup: Rollup | null } }>;
}

interface Rollup {
  state: string;
  contexts: Nodes<CheckNode>;
}

const MAX_CHECKS = 100;

const OVERVIEW = `
  ${PULL_REQUEST_FIELDS} ${ENDING_FIELDS}
  repository { isArchived }
  comments(last: 20) { nodes { ${COMMENT_FIELDS} } }
  reviews(last: 20) { nodes { ${REVIEW_FIELDS} } }
  commits(last: 1) {
    nodes { commit { committedDate statusCheckRollup { state contexts(last: ${MAX_CHECKS}) ${CHECK_PAGE} } } }
  }`;

export async function fetchOverviews(github: GitHub, addresses: readonly Address[]): Promise<(Overview | undefined)[]> {
  const nodes = await queryPullRequests<OverviewNode>(github, 'Overviews', addresses, OVERVIEW);
  return nodes.map((node) => node && toOverview(node));
}

function toOverview(node: OverviewNode): Overview {
  const head = nodesOf(node.commits)[0]?.commit;
  return {
    ...toPullRequest(node),
    checks: checksIn(head?.statusCheckRollup),
    feedback: [...nodesOf(node.comments).map(toComment), ...nodesOf(node.reviews).map(toReview)].sort(byAge),
    committedAt: head?.committedDate ?? node.createdAt,
    hasLanded: hasLanded(node),
    isArchived: node.repository.isArchived,
  };
}

/** Where those on the one page pass, GitHub's state for them all tells of the rest. */
function checksIn(rollup: Rollup | null | undefined): Checks {
  const nodes = nodesOf(rollup?.contexts);
  const checks = summariseChecks(nodes, []);
  if (!rollup || nodes.length < MAX_CHECKS || checks.state !== 'passed') return checks;
  const rest = { context: 'One of its earlier checks', state: rollup.state, description: null, targetUrl: null };
  return summariseChecks([...nodes, { __typename: 'StatusContext', ...rest }], []);
}
