import type { GitHub } from '../github/client.ts';
import { fetchOwnerFiles, type OwnerFile } from '../github/owner-files.ts';
import { type Repo, splitRepo } from '../lib/repo.ts';
import type { PolicyDocument } from './documents.ts';
import { isPolicyPath, kindOf } from './paths.ts';

export async function fetchOwnerDocuments(github: GitHub, repo: Repo): Promise<PolicyDocument[]> {
  return ownerDocumentsAmong(await fetchOwnerFiles(github, repo), repo);
}

export function ownerDocumentsAmong(files: readonly OwnerFile[], repo: Repo): PolicyDocument[] {
  return files
    .filter(({ path }) => isPolicyPath(path))
    .map(({ path, text, isTruncated }) => ({
      path: `${splitRepo(repo).owner}/.github:${path}`,
      text,
      ...(isTruncated && { unread: 'is too large for GitHub to send whole' }),
    }));
}

/** As on GitHub, a repo's own template replaces the owner's. The owner's other rules hold beside the repo's. */
export function withOwnerDocuments(own: PolicyDocument[], owners: readonly PolicyDocument[]): PolicyDocument[] {
  const hasTemplate = own.some(({ path }) => kindOf(path) === 'template');
  return [...own, ...owners.filter(({ path }) => !hasTemplate || kindOf(path) !== 'template')];
}
