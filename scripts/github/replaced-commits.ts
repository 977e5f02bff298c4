import { splitRepo } from '../lib/repo.ts';
import type { GitHub } from './client.ts';
import { type Nodes, nodesOf } from './pages.ts';
import type { Address } from './snapshot.ts';

interface Answer {
  repository: { pullRequest: { timelineItems: Nodes<{ beforeCommit: { history: Nodes<{ oid: string }> } | null }> } };
}

const REPLACED = `
  query ReplacedCommits($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) {
      pullRequest(number: $number) {
        timelineItems(last: 20, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
          nodes { ... on HeadRefForcePushedEvent { beforeCommit { history(first: 20) { nodes { oid } } } } }
        }
      }
    }
  }`;

/** The last commits that a pull request's branch held before each of its recent force-pushes. */
export async function fetchReplacedCommits(github: GitHub, { repo, number }: Address): Promise<string[]> {
  const { repository } = await github.query<Answer>(REPLACED, { ...splitRepo(repo), number });
  const events = nodesOf(repository.pullRequest.timelineItems);
  return events.flatMap(({ beforeCommit }) => nodesOf(beforeCommit?.history).map(({ oid }) => oid));
}
