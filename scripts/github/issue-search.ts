import type { Repo } from '../lib/repo.ts';
import type { GitHub } from './client.ts';
import { type Nodes, nodesOf } from './pages.ts';
import { type PullRequestState, STATES } from './pull-request.ts';

const HITS_EACH = 6;
const MAX_WORDS_LENGTH = 100;

export interface Hit {
  kind: 'issue' | 'pull request';
  number: number;
  url: string;
  title: string;
  body: string;
  state: PullRequestState;
}

type HitNode = Pick<Hit, 'number' | 'url' | 'title' | 'body'> & {
  issue?: 'OPEN' | 'CLOSED';
  pull?: keyof typeof STATES;
};

const HITS = `nodes {
  ... on Issue { number url title body issue: state }
  ... on PullRequest { number url title body pull: state }
}`;

const SEARCH = `
  query SearchThreads($issues: String!, $pulls: String!) {
    issues: search(type: ISSUE, query: $issues, first: ${HITS_EACH}) { ${HITS} }
    pulls: search(type: ISSUE, query: $pulls, first: ${HITS_EACH}) { ${HITS} }
  }`;

/** The repo's issues and pull requests, open or not, that hold all of the words. */
export async function searchThreads(github: GitHub, repo: Repo, words: string): Promise<Hit[]> {
  // Lower case and no punctuation leave nothing that GitHub would read as an operator or a qualifier.
  const terms = words.toLowerCase().match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*/gu) ?? [];
  if (terms.length === 0) return [];
  const query = (kind: string): string => `repo:${repo} is:${kind} ${terms.join(' ').slice(0, MAX_WORDS_LENGTH)}`;
  const { issues, pulls } = await github.query<Record<'issues' | 'pulls', Nodes<HitNode>>>(SEARCH, {
    issues: query('issue'),
    pulls: query('pr'),
  });
  return [...nodesOf(issues), ...nodesOf(pulls)].map(({ issue, pull, ...hit }) => ({
    ...hit,
    kind: pull ? 'pull request' : 'issue',
    state: STATES[pull ?? issue ?? 'OPEN'],
  }));
}
