// What a pull request's timeline tells: who closed it, and which commits a force-push took off.

import { ACTOR, type Actor, type ActorNode, toActor } from './actor.ts';
import type { GitHub } from './client.ts';
import { type Nodes, nodesOf } from './pages.ts';
import type { Address } from './queries.ts';
import { queryPullRequest } from './queries.ts';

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

interface ForcePushedNode {
  timelineItems: Nodes<{ beforeCommit: { history: Nodes<{ oid: string }> } | null }>;
}

const CLOSED = `
  closedAt
  labels(first: 100) { nodes { name } }
  timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) {
    nodes { ... on ClosedEvent { actor ${ACTOR} closer { __typename } } }
  }`;

const FORCE_PUSHED = `
  timelineItems(last: 20, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
    nodes { ... on HeadRefForcePushedEvent { beforeCommit { history(first: 20) { nodes { oid } } } } }
  }`;

export async function fetchClosing(github: GitHub, address: Address): Promise<Closing> {
  const node = await queryPullRequest<ClosedNode>(github, 'Closing', address, CLOSED);
  const [event] = nodesOf(node.timelineItems);
  return {
    at: node.closedAt,
    by: toActor(event?.actor ?? null),
    closer: event?.closer?.__typename,
    labels: nodesOf(node.labels).map(({ name }) => name),
  };
}

/** The last commits that a pull request's branch held before each of its recent force-pushes. */
export async function fetchReplacedCommits(github: GitHub, address: Address): Promise<string[]> {
  const { timelineItems } = await queryPullRequest<ForcePushedNode>(github, 'ReplacedCommits', address, FORCE_PUSHED);
  return nodesOf(timelineItems).flatMap(({ beforeCommit }) => nodesOf(beforeCommit?.history).map(({ oid }) => oid));
}
