import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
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
const READING_ORDER: DocumentKind[] = ['ai-policy', 'template', 'agent-guide', 'readme', 'guide'];

/** A path to a text file, as it stands in a link of any markup, after any `blob/BRANCH/` of a URL. */
const LINKED_PATH = /(?<![\w./-])[\w./-]{1,200}\.(?:mdx?|markdown|rst|txt|adoc)\b/gi;
const BLOB_URL_PREFIX = /^.*\/(?:blob|tree)\/[^/]+\//;
const HISTORY = /(?:^|\/)(?:change(?:s|log)|history|news|release[-_]?notes)\b/i;
const WORTH_FOLLOWING = /\b(?:ai|llms?|generative|polic(?:y|ies)|contribut\w+|guidelines?|rules|pull requests?)\b/i;

/** The files of a checkout that may hold its rules, and the files that they send a contributor to. */
export function readPolicyDocuments(dir: string, trackedPaths: readonly string[]): PolicyDocument[] {
  const root = realpathSync(dir);
  const prosePaths = trackedPaths.filter(isProsePath);
  const tracked = new Set(prosePaths);
  const named = prosePaths.filter(isPolicyPath).sort(byImportance);
  const documents = named.slice(0, MAX_DOCUMENTS).flatMap((path) => readDocument(root, path) ?? []);
  const linked = new Set(documents.flatMap((document) => linkedPaths(document, tracked)));
  const further = [...linked].filter((path) => !isPolicyPath(path) && !HISTORY.test(path)).slice(0, MAX_DOCUMENTS);
  return [...documents, ...further.flatMap((path) => readDocument(root, path) ?? [])];
}

function byImportance(a: string, b: string): number {
  const rank = (path: string): number => READING_ORDER.indexOf(kindOf(path));
  return rank(a) - rank(b) || a.split('/').length - b.split('/').length;
}

function readDocument(root: string, path: string): PolicyDocument | undefined {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const file = realpathSync(join(root, path));
  const [top] = relative(root, file).split(sep);
  if (top === '..' || top === '.git') return { path, text: '', unread: 'is a link that leaves the tracked files' };
  if (stats.size > MAX_DOCUMENT_BYTES) return { path, text: '', unread: 'is larger than 1 MB' };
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
