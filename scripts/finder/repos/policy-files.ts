import { posix } from 'node:path';
import type { Bind } from '../../github/queries.ts';
import type { PolicyDocument } from '../../policy/documents.ts';
import { isOwnersPath, isPolicyPath, kindOf } from '../../policy/paths.ts';

/** A run reads the whole checkout. These folders hold enough to keep most bans off the shortlist. */
const FOLDERS = ['', '.github', 'docs', 'doc', 'docs/contributing'];
const MAX_FILES = 12;

export interface PolicyPaths {
  own: string[];
  inherited: string[];
}

export type ListingNode = Record<`folder${number}`, { entries?: { name: string; type: string }[] | null } | null>;
export type TextsNode = Record<`file${number}`, { text?: string | null } | null>;

const ENTRIES = '... on Tree { entries { name type } }';

export const LISTING_FRAGMENT = `
  fragment Listing on Repository {
    ${FOLDERS.map((folder, n) => `folder${n}: object(expression: "HEAD:${folder}") { ${ENTRIES} }`).join('\n')}
  }`;

/** The repo's own policy files, and those of the owner's `.github` repo for each kind that it has none of. */
export function policyPaths(repo: ListingNode, owner: ListingNode | null): PolicyPaths {
  const own = pathsIn(repo);
  const covered = new Set(['readme', 'agent-guide', ...own.map(kindOf)]);
  return { own, inherited: pathsIn(owner).filter((path) => !covered.has(kindOf(path))) };
}

/** Also the file in which a run found a ban, wherever it is, to see whether it has changed. */
export function withPath({ own, inherited }: PolicyPaths, path: string | undefined): PolicyPaths {
  if (path === undefined) return { own, inherited };
  if (!isOwnersPath(path)) return { own: [...new Set([...own, path])], inherited };
  return { own, inherited: [...new Set([...inherited, path.slice(path.indexOf(':') + 1)])] };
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
    .filter((path) => isPolicyPath(path) && kindOf(path) !== 'security' && !isTranslation(path))
    .sort((a, b) => isAboutAi(b) - isAboutAi(a))
    .slice(0, MAX_FILES);
}
