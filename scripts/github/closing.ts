import { splitRepo } from '../lib/repo.ts';
import { ACTOR, type Actor, type ActorNode, toActor } from './actor.ts';
import type { GitHub } from './client.ts';
import { type Nodes, nodesOf } from './pages.ts';
import type { Address } from './snapshot.ts';

/** How a pull request came to be closed. */
export interface Closing {
  at: string | null;
  by: Actor;
  /** What closed it by naming it, if anything did. */
  closer?: string;
  labels: string[];
}

interface ClosedNode {
  closedAt: string | null;
  labels: Nodes<{ name: string }> | null;
  timelineItems: Nodes<{ actor: ActorNode; closer: { __typename: string } | null }>;
}

const CLOSING = `
  query Closing($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) {
      pullRequest(number: $number) {
        closedAt
        labels(first: 100) { nodes { name } }
        timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) {
          nodes { ... on ClosedEvent { actor ${ACTOR} closer { __typename } } }
        }
      }
    }
  }`;

export async function fetchClosing(github: GitHub, { repo, number }: Address): Promise<Closing> {
  const variables = { ...splitRepo(repo), number };
  const { repository } = await github.query<{ repository: { pullRequest: ClosedNode } }>(CLOSING, variables);
  const [event] = nodesOf(repository.pullRequest.timelineItems);
  return {
    at: repository.pullRequest.closedAt,
    by: toActor(event?.actor ?? null),
    closer: event?.closer?.__typename,
    labels: nodesOf(repository.pullRequest.labels).map(({ name }) => name),
  };
}
