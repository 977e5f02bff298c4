import { join } from 'node:path';
import { git, splitNul } from './git.ts';
import { readCommits } from './history.ts';

export interface ChangedFile {
  path: string;
  oldPath?: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  added: number;
  removed: number;
  binary: boolean;
}

/** Two commits. */
export interface Span {
  base: string;
  head: string;
}

export interface Change extends Span {
  files: ChangedFile[];
  changedLines: number;
}

/** `diff-tree` ignores the person's diff settings, and these flags keep a checkout's attributes from running code. */
export const DIFF_TREE = ['diff-tree', '-r', '--find-renames', '--no-ext-diff', '--no-textconv'];

/** With no working tree and no index git finds no `.gitattributes`, whose `-diff` would pass text off as binary. */
export function diffByContent(checkout: string, args: string[]): Promise<string> {
  return git(join(checkout, '.git'), [...DIFF_TREE, ...args], {
    config: ['core.attributesFile=/dev/null'],
    env: { GIT_DIR: '.', GIT_INDEX_FILE: 'no-index', GIT_LITERAL_PATHSPECS: '1' },
  });
}

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

/** One step's gates and briefs each ask for the change, which stays the same while both of its commits do. */
let latest: { key: string; change: Change } | undefined;

/** What HEAD holds that `baseRef` does not. It starts at the merge base, so upstream's commits are never counted. */
export async function describeChange(checkout: string, baseRef: string): Promise<Change> {
  const commits = await git(checkout, ['rev-parse', '--revs-only', '--end-of-options', 'HEAD', baseRef, '--']);
  const key = `${checkout}\n${commits}`;
  if (latest?.key !== key) latest = { key, change: await changeTo(checkout, baseRef, commits.split('\n')[0] ?? '') };
  return structuredClone(latest.change);
}

export async function changeTo(checkout: string, baseRef: string, head: string): Promise<Change> {
  return describeSpan(checkout, { base: await git(checkout, ['merge-base', '--end-of-options', baseRef, head]), head });
}

/** How two commits differ, whether or not one descends from the other. */
export async function describeSpan(checkout: string, { base, head }: Span): Promise<Change> {
  const files = parseFiles(splitNul(await diffByContent(checkout, ['--raw', '--numstat', '-z', base, head, '--'])));
  return { base, head, files, changedLines: files.reduce((sum, { added, removed }) => sum + added + removed, 0) };
}

/** The files that `head` has added or changed since `base`. Submodules and deleted files have no text to read. */
export async function writtenBetween(checkout: string, { base, head }: Span): Promise<string[]> {
  const listing = ['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--ignore-submodules', '--diff-filter=d'];
  return base === head ? [] : splitNul(await git(checkout, [...listing, base, head, '--']));
}

export function changedPaths({ files }: Pick<Change, 'files'>): string[] {
  return files.map(({ path }) => path);
}

/** The same, with a renamed file under both of its names. */
export function touchedPaths({ files }: Pick<Change, 'files'>): string[] {
  return files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path));
}

/** The patch for people to read, of the whole change or of some paths. */
export async function patchOf(checkout: string, { base, head }: Span, paths: string[] = []): Promise<string> {
  const patch = await diffByContent(checkout, ['--patch', '--end-of-options', base, head, '--', ...paths]);
  return patch && `${patch}\n`;
}

/** Oldest first, without merges. */
export async function commitMessages(checkout: string, { base, head }: Span): Promise<string[]> {
  const commits = await readCommits(checkout, ['--no-merges', `${base}..${head}`]);
  return commits.map(({ message }) => message);
}

/** Git prints a raw record for every file, then a count for each in the same order. Paths are fields of their own. */
function parseFiles(fields: string[]): ChangedFile[] {
  let position = 0;
  const next = (): string => fields[position++] ?? '';
  const named: Pick<ChangedFile, 'path' | 'oldPath' | 'status'>[] = [];
  while (fields[position]?.startsWith(':')) {
    const status = STATUSES[next().split(' ')[4]?.charAt(0) ?? ''] ?? 'modified';
    named.push(status === 'renamed' ? { oldPath: next(), path: next(), status } : { path: next(), status });
  }
  return named.map((file) => {
    const [added, removed] = next().split('\t');
    if (file.status === 'renamed') position += 2;
    return { ...file, added: Number(added) || 0, removed: Number(removed) || 0, binary: added === '-' };
  });
}
