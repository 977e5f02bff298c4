// A cheap look at many pull requests, which tells whether any of them is worth reading in full.
import { digestOf } from '../lib/digest.ts';
import { type Repo, splitRepo } from '../lib/repo.ts';
import type { GitHub } from './client.ts';
import { type PullRequestState, STATES } from './pull-request.ts';

export interface Snapshot {
  state: PullRequestState;
  /** Changes with a comment, an edit, a push, a check or a conflict. */
  digest: string;
  /** GitHub starts to look for conflicts only when it is asked. */
  isSettled: boolean;
}

export interface Address {
  repo: Repo;
  number: number;
}

interface SnapshotNode {
  state: keyof typeof STATES;
  mergeable: string;
}

const BATCH_SIZE = 20;

// An edit or a check need not move `updatedAt`.
const EDITS = 'totalCount nodes { lastEditedAt }';
const SNAPSHOT = `
  fragment Snapshot on PullRequest {
    state mergeable updatedAt isDraft headRefOid
    comments(last: 50) { ${EDITS} }
    reviews(last: 50) { ${EDITS} }
    reviewThreads(last: 30) { totalCount nodes { isResolved comments(last: 10) { ${EDITS} } } }
    commits(last: 1) { nodes { commit { statusCheckRollup {
      state
      contexts(last: 100) { nodes { ... on CheckRun { conclusion } ... on StatusContext { state } } }
    } } } }
  }`;

/** In the order of the addresses, with nothing for one that could not be read. One request for every 20. */
export async function fetchSnapshots(github: GitHub, addresses: readonly Address[]): Promise<(Snapshot | undefined)[]> {
  const snapshots: (Snapshot | undefined)[] = [];
  for (let start = 0; start < addresses.length; start += BATCH_SIZE) {
    snapshots.push(...(await fetchBatch(github, addresses.slice(start, start + BATCH_SIZE))));
  }
  return snapshots;
}

async function fetchBatch(github: GitHub, addresses: Address[]): Promise<(Snapshot | undefined)[]> {
  const parameters = addresses.map((_, at) => `$owner${at}: String!, $name${at}: String!, $number${at}: Int!`);
  const fields = addresses.map(
    (_, at) =>
      `at${at}: repository(owner: $owner${at}, name: $name${at}) { pullRequest(number: $number${at}) { ...Snapshot } }`,
  );
  const variables = addresses.flatMap(({ repo, number }, at) =>
    Object.entries({ ...splitRepo(repo), number }).map(([name, value]) => [`${name}${at}`, value]),
  );
  const { data } = await github.queryPartial<Record<string, { pullRequest: SnapshotNode | null } | null>>(
    `query Snapshots(${parameters.join(', ')}) { ${fields.join('\n')} } ${SNAPSHOT}`,
    Object.fromEntries(variables),
  );
  return addresses.map((_, at) => {
    const node = data[`at${at}`]?.pullRequest;
    return node ? toSnapshot(node) : undefined;
  });
}

function toSnapshot({ mergeable, ...rest }: SnapshotNode): Snapshot {
  return {
    state: STATES[rest.state],
    digest: digestOf([rest, mergeable === 'CONFLICTING']),
    isSettled: rest.state !== 'OPEN' || mergeable !== 'UNKNOWN',
  };
}
