// The files of an owner's `.github` repo, which no clone holds. Most owners have none.
import { type Repo, splitRepo } from '../lib/repo.ts';
import type { GitHub, PartialAnswer } from './client.ts';
import { queryRefusal } from './errors.ts';

export interface OwnerFile {
  path: string;
  text: string;
  isTruncated: boolean;
}

interface Folder {
  entries?: { name: string; object: { text?: string | null; isTruncated?: boolean } | null }[];
}

export interface OwnerFilesAnswer {
  ownerFiles?: Record<string, Folder | null> | null;
}

const FOLDERS = { root: '', github: '.github/', docs: 'docs/' };
const FOLDER = '{ ... on Tree { entries { name object { ... on Blob { text isTruncated } } } } }';

/** For any query that has `$owner`, so that they need no request of their own. */
export const OWNER_FILES = `
  ownerFiles: repository(owner: $owner, name: ".github") {
    root: object(expression: "HEAD:") ${FOLDER}
    github: object(expression: "HEAD:.github") ${FOLDER}
    docs: object(expression: "HEAD:docs") ${FOLDER}
  }`;

export async function fetchOwnerFiles(github: GitHub, repo: Repo): Promise<OwnerFile[]> {
  const { owner } = splitRepo(repo);
  return ownerFilesIn(await github.queryPartial(`query OwnerDocuments($owner: String!) { ${OWNER_FILES} }`, { owner }));
}

export function ownerFilesIn({ data, errors }: PartialAnswer<OwnerFilesAnswer>): OwnerFile[] {
  const gaps = errors.filter(({ type, path }) => type !== 'NOT_FOUND' && (!path || path[0] === 'ownerFiles'));
  if (gaps.length > 0) throw queryRefusal(gaps);
  return Object.entries(FOLDERS).flatMap(([alias, prefix]) =>
    (data.ownerFiles?.[alias]?.entries ?? []).flatMap(({ name, object }) =>
      typeof object?.text === 'string'
        ? { path: prefix + name, text: object.text, isTruncated: object.isTruncated === true }
        : [],
    ),
  );
}
