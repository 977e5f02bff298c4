import { parseRepo, type Repo, splitRepo } from '../lib/repo.ts';
import type { GitHub } from './client.ts';
import { OWNER_FILES, type OwnerFile, type OwnerFilesAnswer, ownerFilesIn } from './owner-files.ts';
import { buildQuery, repositoryField, requireNoGaps, requireRepository } from './queries.ts';

/** Who the token belongs to, and what a repo's name leads to now. */
export interface RepoIdentity {
  login: string;
  id: string;
  repo: Repo;
  defaultBranch: string;
  /** Empty unless they were asked for. */
  ownerFiles: OwnerFile[];
}

interface Answer extends OwnerFilesAnswer {
  viewer: { login: string };
  repository: { id: string; nameWithOwner: string; defaultBranchRef: { name: string } | null } | null;
}

const IDENTITY = `
  query Identity($owner: String!, $name: String!, $withOwnerFiles: Boolean!) {
    viewer { login }
    repository(owner: $owner, name: $name) { id nameWithOwner defaultBranchRef { name } }
    ... @include(if: $withOwnerFiles) { ${OWNER_FILES} }
  }`;

const NAMES_AT_ONCE = 100;

export async function fetchIdentity(
  github: GitHub,
  repo: Repo,
  { withOwnerFiles = false } = {},
): Promise<RepoIdentity> {
  const answer = await github.queryPartial<Answer>(IDENTITY, { ...splitRepo(repo), withOwnerFiles });
  const { id, nameWithOwner, defaultBranchRef } = requireRepository(repo, answer);
  requireNoGaps(answer.errors, 'repository', 'defaultBranchRef');
  const { login } = answer.data.viewer;
  const ownerFiles = withOwnerFiles ? ownerFilesIn(answer) : [];
  return { login, id, repo: parseRepo(nameWithOwner), defaultBranch: defaultBranchRef?.name ?? '', ownerFiles };
}

/** Those of the names that lead to the repo with this id. GitHub follows a rename or a transfer. */
export async function namesLeadingTo(github: GitHub, id: string, names: readonly Repo[]): Promise<Repo[]> {
  const found: Repo[] = [];
  for (let start = 0; start < names.length; start += NAMES_AT_ONCE) {
    const batch = names.slice(start, start + NAMES_AT_ONCE);
    const query = buildQuery('FormerNames', (bind) =>
      batch.map((repo, n) => `repo${n}: ${repositoryField(repo, bind)} { id }`),
    );
    const { data } = await github.queryPartial<Record<string, { id: string } | null>>(...query);
    found.push(...batch.filter((_, n) => data[`repo${n}`]?.id === id));
  }
  return found;
}
