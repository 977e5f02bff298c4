import type { GitHub } from '../github/client.ts';
import { queryRefusal } from '../github/errors.ts';
import { type Repo, splitRepo } from '../lib/repo.ts';
import type { PolicyDocument } from './documents.ts';
import { isPolicyPath, kindOf } from './paths.ts';

interface Folder {
  entries?: { name: string; object: { text?: string | null; isTruncated?: boolean } | null }[];
}

const FOLDERS = { root: '', github: '.github/', docs: 'docs/' };

const OWNER_DOCUMENTS = `
  query OwnerDocuments($owner: String!) {
    repository(owner: $owner, name: ".github") {
      root: object(expression: "HEAD:") { ...Folder }
      github: object(expression: "HEAD:.github") { ...Folder }
      docs: object(expression: "HEAD:docs") { ...Folder }
    }
  }
  fragment Folder on Tree { entries { name object { ... on Blob { text isTruncated } } } }`;

/** The policy files in the owner's `.github` repo, which no clone holds. Most owners have none. */
export async function fetchOwnerDocuments(github: GitHub, repo: Repo): Promise<PolicyDocument[]> {
  const { owner } = splitRepo(repo);
  type Answer = { repository: Record<string, Folder | null> | null };
  const { data, errors } = await github.queryPartial<Answer>(OWNER_DOCUMENTS, { owner });
  if (errors.some(({ type }) => type !== 'NOT_FOUND')) throw queryRefusal(errors);
  return Object.entries(FOLDERS).flatMap(([alias, prefix]) =>
    (data.repository?.[alias]?.entries ?? []).flatMap(({ name, object }) => {
      if (typeof object?.text !== 'string' || !isPolicyPath(prefix + name)) return [];
      const path = `${owner}/.github:${prefix}${name}`;
      return {
        path,
        text: object.text,
        ...(object.isTruncated && { unread: 'is too large for GitHub to send whole' }),
      };
    }),
  );
}

/** As on GitHub, a repo's own template replaces the owner's. The owner's other rules hold beside the repo's. */
export function withOwnerDocuments(own: PolicyDocument[], owners: readonly PolicyDocument[]): PolicyDocument[] {
  const hasTemplate = own.some(({ path }) => kindOf(path) === 'template');
  return [...own, ...owners.filter(({ path }) => !hasTemplate || kindOf(path) !== 'template')];
}
