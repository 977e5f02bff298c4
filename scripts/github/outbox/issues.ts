import { type Repo, splitRepo } from '../../lib/repo.ts';
import type { GitHub } from '../client.ts';
import { type Nodes, nodesOf } from '../pages.ts';
import type { IssueOpened, OpenIssue } from './actions.ts';
import { markerOf } from './marker.ts';
import type { Finding, Kinds, Sending } from './sender.ts';

// Search lags behind, and the person's own list does not.
const OWN_ISSUES = `
  query OwnIssues($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) { id }
    viewer { issues(first: 50, orderBy: { field: CREATED_AT, direction: DESC }) { nodes { number url body } } }
  }`;

const OPEN = `
  mutation OpenIssue($input: CreateIssueInput!) { sent: createIssue(input: $input) { issue { number url } } }`;

interface OwnIssues {
  repository: { id: string };
  viewer: { issues: Nodes<IssueOpened & { body: string }> };
}

export const ISSUE_KINDS = {
  'open-issue': { lookFor: lookForIssue, deed: () => 'open an issue', needsPerson: () => true },
} satisfies Partial<Kinds>;

export function fetchOwnIssues(github: GitHub, repo: Repo): Promise<OwnIssues> {
  return github.query(OWN_ISSUES, { ...splitRepo(repo) });
}

async function lookForIssue({ github }: Sending, action: OpenIssue): Promise<Finding<IssueOpened>> {
  const marker = markerOf(action);
  const { repository, viewer } = await fetchOwnIssues(github, action.repo);
  const ours = nodesOf(viewer.issues).find(({ body }) => body.includes(marker));
  if (ours) return { found: { number: ours.number, url: ours.url } };
  const input = { repositoryId: repository.id, title: action.title, body: `${action.body.trimEnd()}\n\n${marker}` };
  return { send: async () => (await github.mutate<{ sent: { issue: IssueOpened } }>(OPEN, { input })).sent.issue };
}
