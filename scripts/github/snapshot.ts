// A cheap look at many pull requests, which tells whether any of them is worth reading in full.
import { digestOf } from '../lib/digest.ts';
import { type Repo, splitRepo } from '../lib/repo.ts';
import type { GitHub } from './client.ts';
import { isUnanswered } from './errors.ts';
import { type PullRequestState, STATES } from './pull-request.ts';

export interface Snapshot {
  id: string;
  state: PullRequestState;
  /** Changes with a comment, an edit, a push, a check or a conflict. */
  digest: string;
}

export interface Address {
  repo: Repo;
  number: number;
}

interface SnapshotNode {
  id: string;
  state: keyof typeof STATES;
  mergeable: string;
}

const BATCH_SIZE = { usual: 25, least: 4 };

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
  const nodes = await fetchEach<SnapshotNode>(github, addresses, 'Snapshots', SNAPSHOT);
  return nodes.map((node) => node && toSnapshot(node));
}

/**
 * In the order of the addresses, with nothing for one that could not be read. One request for every 25, and smaller
 * ones once GitHub has cut a query off.
 */
export async function fetchEach<Node>(
  github: GitHub,
  addresses: readonly Address[],
  operation: string,
  selection: string,
): Promise<(Node | undefined)[]> {
  const nodes: (Node | undefined)[] = [];
  let size = BATCH_SIZE.usual;
  while (nodes.length < addresses.length) {
    const batch = addresses.slice(nodes.length, nodes.length + size);
    try {
      nodes.push(...(await fetchBatch<Node>(github, batch, operation, selection)));
    } catch (error) {
      const mayBeTooSlow = isUnanswered(error);
      if (!mayBeTooSlow || batch.length <= BATCH_SIZE.least) throw error;
      size = Math.ceil(batch.length / 2);
    }
  }
  return nodes;
}

async function fetchBatch<Node>(
  github: GitHub,
  batch: readonly Address[],
  operation: string,
  selection: string,
): Promise<(Node | undefined)[]> {
  const parameters = batch.map((_, at) => `$owner${at}: String!, $name${at}: String!, $number${at}: Int!`);
  const fields = batch.map(
    (_, at) =>
      `at${at}: repository(owner: $owner${at}, name: $name${at}) { pullRequest(number: $number${at}) { ...Each } }`,
  );
  const variables = batch.flatMap(({ repo, number }, at) =>
    Object.entries({ ...splitRepo(repo), number }).map(([name, value]) => [`${name}${at}`, value]),
  );
  const { data } = await github.queryPartial<Record<string, { pullRequest: Node | null } | null>>(
    `query ${operation}(${parameters.join(', ')}) { ${fields.join('\n')} }
    fragment Each on PullRequest { ${selection} }`,
    Object.fromEntries(variables),
  );
  return batch.map((_, at) => data[`at${at}`]?.pullRequest ?? undefined);
}

function toSnapshot({ mergeable, ...rest }: SnapshotNode): Snapshot {
  return { id: rest.id, state: STATES[rest.state], digest: digestOf([rest, mergeable === 'CONFLICTING']) };
}
