import { posix } from 'node:path';
import type { PolicyDocument } from '../../policy/documents.ts';
import { isPolicyPath, kindOf } from '../../policy/paths.ts';
import type { Bind } from './batches.ts';

/** A run reads the whole checkout. These folders hold enough to keep most bans off the shortlist. */
const FOLDERS = ['', '.github', 'docs', 'doc', 'docs/contributing'];
const MAX_FILES = 12;

export type ListingNode = Record<`folder${number}`, { entries?: { name: string; type: string }[] | null } | null>;
export type TextsNode = Record<`file${number}`, { text?: string | null } | null>;

export const LISTING_FRAGMENT = `
  fragment Listing on Repository {
    ${FOLDERS.map((folder, n) => `folder${n}: object(expression: "HEAD:${folder}") { ... on Tree { entries { name type } } }`).join('\n')}
  }`;

/** The repo's own policy files, and those of the owner's `.github` repo for each kind that it has none of. */
export function policyPaths(repo: ListingNode, owner: ListingNode | null): { own: string[]; inherited: string[] } {
  const own = pathsIn(repo);
  const covered = new Set(['readme', 'agent-guide', ...own.filter((path) => !/conduct/i.test(path)).map(kindOf)]);
  return { own, inherited: pathsIn(owner).filter((path) => !covered.has(kindOf(path))) };
}

export function textFields(paths: string[], bind: Bind): string {
  return paths
    .map((path, n) => `file${n}: object(expression: ${bind(`HEAD:${path}`)}) { ... on Blob { text } }`)
    .join('\n');
}

export function readDocuments(paths: string[], node: TextsNode | null | undefined, prefix = ''): PolicyDocument[] {
  return paths.map((path, n) => ({ path: prefix + path, text: node?.[`file${n}`]?.text ?? '' }));
}

function pathsIn(listing: ListingNode | null): string[] {
  const paths = FOLDERS.flatMap((folder, n) =>
    (listing?.[`folder${n}`]?.entries ?? []).flatMap(({ name, type }) =>
      type === 'blob' ? posix.join(folder, name) : [],
    ),
  );
  // A translated README repeats the original, and a project can have dozens.
  const isTranslation = (path: string): boolean => kindOf(path) === 'readme' && !/^readme(?:\.\w+)?$/i.test(path);
  const isAboutAi = (path: string): number => Number(kindOf(path) === 'ai-policy');
  return paths
    .filter((path) => isPolicyPath(path) && !isTranslation(path))
    .sort((a, b) => isAboutAi(b) - isAboutAi(a))
    .slice(0, MAX_FILES);
}
