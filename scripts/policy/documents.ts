import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { pathsAt, tryGit } from '../git/git.ts';
import { accessTo, type Remote, remoteFailure } from '../git/remote.ts';
import { type DocumentKind, isPolicyPath, isProsePath, kindOf } from './paths.ts';

export interface PolicyDocument {
  /** From the root of the checkout, or `owner/.github:PATH` for a file in the owner's `.github` repo. */
  path: string;
  text: string;
  /** Why the text is missing. Such a file leaves the policy in doubt. */
  unread?: string;
}

const MAX_DOCUMENT_BYTES = 1024 * 1024;
const MAX_DOCUMENTS = 200;
const READING_ORDER: DocumentKind[] = [
  'ai-policy',
  'guide',
  'template',
  'agent-guide',
  'conduct',
  'security',
  'readme',
];
const TOO_LARGE = 'is larger than 1 MB';
const LEADS_OUT = 'is a link that leaves the tracked files';

/** A path to a text file, as it stands in a link of any markup, after any `blob/BRANCH/` of a URL. */
const LINKED_PATH = /(?<![\w./-])[\w./-]{1,200}\.(?:mdx?|markdown|rst|txt|adoc)\b/gi;
const BLOB_URL_PREFIX = /^.*\/(?:blob|tree)\/[^/]+\//;
const HISTORY = /(?:^|\/)(?:change(?:s|log)|history|news|release[-_]?notes)\b/i;
const WORTH_FOLLOWING = /\b(?:ai|llms?|generative|polic(?:y|ies)|contribut\w+|guidelines?|rules|pull requests?)\b/i;

/** The files of a checkout that may hold its rules, and the files that they send a contributor to. */
export function readPolicyDocuments(dir: string, trackedPaths: readonly string[]): PolicyDocument[] {
  const root = realpathSync(dir);
  const read = (paths: string[]): PolicyDocument[] => paths.flatMap((path) => readDocument(root, path) ?? []);
  const named = read(namedAmong(trackedPaths));
  return [...named, ...read(linkedFrom(named, trackedPaths))];
}

/** The same, of a commit that is not checked out. */
export async function documentsAt(checkout: string, origin: Remote, commit: string): Promise<PolicyDocument[]> {
  const paths = await pathsAt(checkout, commit);
  const documents: PolicyDocument[] = [];
  const read = async (path: string): Promise<void> => {
    const args = ['cat-file', '--batch=%(objecttype) %(objectsize)', '--follow-symlinks'];
    const result = await tryGit(checkout, args, { ...accessTo(origin), input: `${commit}:${path}\n` });
    if (!result.ok) throw remoteFailure(origin, args, result);
    const [header = '', type, size] = /^(\w+) (\d+)\n/.exec(result.stdout) ?? [];
    const unread = type === 'symlink' ? LEADS_OUT : Number(size) > MAX_DOCUMENT_BYTES && TOO_LARGE;
    if (unread) documents.push({ path, text: '', unread });
    else if (type === 'blob') documents.push({ path, text: result.stdout.slice(header.length) });
  };
  for (const path of namedAmong(paths)) await read(path);
  for (const path of linkedFrom(documents, paths)) await read(path);
  return documents;
}

function namedAmong(paths: readonly string[]): string[] {
  return paths.filter(isPolicyPath).sort(byImportance).slice(0, MAX_DOCUMENTS);
}

function linkedFrom(documents: readonly PolicyDocument[], paths: readonly string[]): string[] {
  const tracked = new Set(paths.filter(isProsePath));
  const linked = new Set(documents.flatMap((document) => linkedPaths(document, tracked)));
  return [...linked].filter((path) => !isPolicyPath(path) && !HISTORY.test(path)).slice(0, MAX_DOCUMENTS);
}

/** A long manual deep in the docs comes after the files that every contributor is shown. */
function byImportance(a: string, b: string): number {
  const depth = (path: string): number => (kindOf(path) === 'ai-policy' ? 0 : Math.max(2, path.split('/').length));
  const rank = (path: string): number => READING_ORDER.indexOf(kindOf(path));
  return depth(a) - depth(b) || rank(a) - rank(b);
}

function readDocument(root: string, path: string): PolicyDocument | undefined {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const file = realpathSync(join(root, path));
  const [top] = relative(root, file).split(sep);
  if (top === '..' || top === '.git') return { path, text: '', unread: LEADS_OUT };
  if (stats.size > MAX_DOCUMENT_BYTES) return { path, text: '', unread: TOO_LARGE };
  return { path, text: new TextDecoder().decode(readFileSync(file)) };
}

function linkedPaths({ path, text }: PolicyDocument, tracked: Set<string>): string[] {
  const isReadme = kindOf(path) === 'readme';
  return [...text.matchAll(LINKED_PATH)].flatMap(({ 0: link, index }) => {
    const wording = text.slice(Math.max(0, index - 80), index + link.length).replaceAll('_', ' ');
    if (!(isReadme ? /contribut|policy/i : WORTH_FOLLOWING).test(wording)) return [];
    const candidates = [posix.join(posix.dirname(path), link), posix.join('.', link.replace(BLOB_URL_PREFIX, ''))];
    return candidates.find((candidate) => tracked.has(candidate)) ?? [];
  });
}
