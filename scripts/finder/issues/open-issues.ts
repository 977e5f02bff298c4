import type { GitHub } from '../../github/client.ts';
import { GitHubUnavailable, type QueryError, queryRefusal } from '../../github/errors.ts';
import { type IssueNode, type IssueThread, issueThreadFragment, toIssueThread } from '../../github/issue.ts';
import type { Nodes } from '../../github/pages.ts';
import { requireRepository } from '../../github/queries.ts';
import type { Variables } from '../../github/transport.ts';
import { type Repo, splitRepo } from '../../lib/repo.ts';

const MAX_ISSUES = 100;
const PAGE_SIZE = 50;

export const OPEN_AND_ACTIVE = 'states: [OPEN], orderBy: { field: UPDATED_AT, direction: DESC }';

export interface OpenIssues {
  threads: IssueThread[];
  /** How many issues GitHub listed without giving all of their facts. */
  unread: number;
  total: number;
}

interface IssuePage extends Nodes<IssueNode> {
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

const OPEN_ISSUES = `
  query OpenIssues($owner: String!, $name: String!, $pageSize: Int!, $after: String) {
    repository(owner: $owner, name: $name) {
      issues(${OPEN_AND_ACTIVE}, first: $pageSize, after: $after) {
        totalCount pageInfo { hasNextPage endCursor } nodes { ...IssueThread }
      }
    }
  }
  ${issueThreadFragment(20)}`;

/** The open issues that were last active, each with the end of its conversation. */
export async function fetchOpenIssues(github: GitHub, repo: Repo): Promise<OpenIssues> {
  const threads = new Map<number, IssueThread>();
  let listed = 0;
  let unread = 0;
  let total = 0;
  let after: string | null = null;
  do {
    const variables: Variables = { ...splitRepo(repo), pageSize: Math.min(PAGE_SIZE, MAX_ISSUES - listed), after };
    const answer = await github.queryPartial<{ repository: { issues: IssuePage } | null }>(OPEN_ISSUES, variables);
    const { nodes, totalCount, pageInfo }: IssuePage = requireRepository(repo, answer).issues;
    if (!nodes) throw queryRefusal(answer.errors);
    const whole = wholeThreads(nodes, answer.errors);
    for (const thread of whole) threads.set(thread.number, thread);
    listed += nodes.length;
    unread += nodes.length - whole.length;
    total = totalCount;
    after = pageInfo.hasNextPage && nodes.length > 0 ? pageInfo.endCursor : null;
  } while (after && listed < MAX_ISSUES);
  if (threads.size === 0 && unread > 0) throw new GitHubUnavailable(`it gave none of the issues of ${repo} in full`);
  return { threads: [...threads.values()], unread, total };
}

/** Reads threads again with their last 100 comments, in one request. */
export async function fetchLongThreads(github: GitHub, repo: Repo, numbers: number[]): Promise<IssueThread[]> {
  if (numbers.length === 0) return [];
  const fields = numbers.map((number) => `issue${number}: issue(number: ${number}) { ...IssueThread }`);
  const answer = await github.queryPartial<{ repository: Record<string, IssueNode | null> | null }>(
    `query LongThreads($owner: String!, $name: String!) {
      repository(owner: $owner, name: $name) { ${fields.join('\n')} }
    }
    ${issueThreadFragment()}`,
    splitRepo(repo),
  );
  return Object.entries(requireRepository(repo, answer)).flatMap(([alias, node]) =>
    node && !answer.errors.some(({ path = [] }) => path[1] === alias && isGap(path.slice(2)))
      ? toIssueThread(node)
      : [],
  );
}

/** The issues of a list at `ALIAS.issues.nodes` that no error has left a gap in. */
export function wholeThreads(nodes: (IssueNode | null)[], errors: QueryError[]): IssueThread[] {
  const gaps = errors.flatMap(({ path = [] }) => (path[1] === 'issues' && isGap(path.slice(4)) ? [path[3]] : []));
  return nodes.flatMap((node, index) => (node && !gaps.includes(index) ? toIssueThread(node) : []));
}

/** A list that failed as a whole would read as "no competing work". One node hidden from the token is harmless. */
function isGap(pathInIssue: (string | number)[]): boolean {
  return typeof pathInIssue[2] !== 'number';
}
