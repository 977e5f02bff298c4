// A cheap look at many pull requests, which tells whether any of them is worth reading in full.

import { digestOf } from '../lib/digest.ts';
import type { GitHub } from './client.ts';
import { type PullRequestState, STATES } from './pull-request.ts';
import type { Address } from './queries.ts';
import { queryPullRequests } from './queries.ts';

export interface Snapshot {
  id: string;
  state: PullRequestState;
  /** Changes with a comment, an edit, a push, a check or a conflict. */
  digest: string;
}

interface SnapshotNode {
  id: string;
  state: keyof typeof STATES;
  mergeable: string;
}

// An edit or a check need not move `updatedAt`.
const EDITS = 'totalCount nodes { lastEditedAt }';
const SNAPSHOT = `
  id state mergeable updatedAt isDraft headRefOid
  comments(last: 50) { ${EDITS} }
  reviews(last: 50) { ${EDITS} }
  reviewThreads(last: 30) { totalCount nodes { isResolved comments(last: 10) { ${EDITS} } } }
  commits(last: 1) { nodes { commit { statusCheckRollup {
    state
    contexts(last: 100) { nodes { ... on CheckRun { conclusion } ... on StatusContext { state description } } }
  } } } }`;

export async function fetchSnapshots(github: GitHub, addresses: readonly Address[]): Promise<(Snapshot | undefined)[]> {
  const nodes = await queryPullRequests<SnapshotNode>(github, 'Snapshots', addresses, SNAPSHOT);
  return nodes.map((node) => node && toSnapshot(node));
}

function toSnapshot({ mergeable, ...rest }: SnapshotNode): Snapshot {
  return { id: rest.id, state: STATES[rest.state], digest: digestOf([rest, mergeable === 'CONFLICTING']) };
}
