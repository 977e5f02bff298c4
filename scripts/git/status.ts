import { type GitOptions, git, splitNul } from './git.ts';

export interface StatusEntry {
  path: string;
  /** How the index differs from HEAD, in the same letters. */
  staged: string;
  /** How the file differs from the index, as `git status` puts it: a space if it does not, `D` if it is gone. */
  unstaged: string;
}

/** Every file that differs from HEAD, new ones included and ignored ones not. */
export async function uncommittedPaths(checkout: string): Promise<string[]> {
  return [...new Set((await statusOf(checkout)).map(({ path }) => path))];
}

/** Nested repos are left out and never entered: git would obey their config, which the checkout's code can write. */
export async function statusOf(
  checkout: string,
  { untracked = true, options }: { untracked?: boolean; options?: GitOptions } = {},
): Promise<StatusEntry[]> {
  const flags = [
    '--porcelain',
    '-z',
    '--no-renames',
    `--untracked-files=${untracked ? 'all' : 'no'}`,
    '--ignore-submodules=all',
  ];
  return splitNul(await git(checkout, ['status', ...flags], options))
    .map((record) => ({ path: record.slice(3), staged: record.charAt(0), unstaged: record.charAt(1) }))
    .filter(({ path }) => !path.endsWith('/'));
}

export async function conflictedPaths(checkout: string): Promise<string[]> {
  const records = splitNul(await git(checkout, ['ls-files', '--unmerged', '-z']));
  return [...new Set(records.map((record) => record.slice(record.indexOf('\t') + 1)))];
}
