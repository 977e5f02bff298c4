// The person's clone. Nothing is written there, and none of the programs that its settings name is run.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type GitOptions, git, splitNul, tryGit } from '../git/git.ts';
import { type StatusEntry, statusOf } from '../git/status.ts';
import { Failure } from '../lib/errors.ts';
import { abridged, asClause, inQuotes } from '../lib/text.ts';

/** A partial clone would otherwise fetch what it lacks. */
const NO_FETCHING = { GIT_ALLOW_PROTOCOL: '' };

/** These decide what `git add` makes of a file. */
const FILE_SETTINGS = String.raw`^core\.(autocrlf|eol|filemode|symlinks)$`;

export interface Clone {
  path: string;
  /** Missing where HEAD is detached. */
  branch?: string;
  head: string;
  /** Tracked or staged files that differ from `head`. */
  edited: StatusEntry[];
  /** Those that git ignores are not among them. */
  untracked: string[];
}

/** What is not committed belongs to the branch that is checked out, and so does not come with another. */
export async function readClone(folder: string, named?: string): Promise<Clone> {
  const ask = (...args: string[]): ReturnType<typeof tryGit> => tryGit(folder, args, { env: NO_FETCHING });
  const top = await ask('rev-parse', '--show-toplevel');
  if (!top.ok) {
    const reason = `${inQuotes(folder, 200)} is not a clone with files checked out: ${asClause(top.stderr)}.`;
    throw new Failure('bad-input', reason, 'Give --from the folder that holds your work.');
  }
  const path = realpathSync(top.stdout);
  const current = (await ask('branch', '--show-current')).stdout || undefined;
  const head = await ask('show-ref', '--verify', '--hash', named === undefined ? 'HEAD' : `refs/heads/${named}`);
  if (!head.ok) {
    const lack = named === undefined ? 'no commit' : `no branch ${inQuotes(named)}`;
    throw new Failure('bad-input', `${path} has ${lack}.`, 'Give a clone of the project, and a branch that is in it.');
  }
  const clone = { path, branch: named ?? current, head: head.stdout };
  if (clone.branch !== current) return { ...clone, edited: [], untracked: [] };
  if ((await ask('ls-files', '--unmerged')).stdout || (await ask('rev-parse', '--verify', 'MERGE_HEAD')).ok) {
    throw new Failure('refused', `A merge or a rebase is under way in ${path}.`, 'Finish it, and try again.');
  }
  const entries = await statusOf(path, { options: await withoutFilters(path) });
  const untracked = entries.flatMap(({ path, unstaged }) => (unstaged === '?' ? path : []));
  return { ...clone, edited: entries.filter(({ unstaged }) => unstaged !== '?'), untracked };
}

/** The settings go by the environment, since `-c` cannot spell every name that a filter may have. */
async function withoutFilters(path: string): Promise<GitOptions> {
  const keys = splitNul((await tryGit(path, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'])).stdout);
  const emptied = keys.flatMap((key, index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, ''],
  ]);
  return { env: { ...NO_FETCHING, GIT_CONFIG_COUNT: String(keys.length), ...Object.fromEntries(emptied) } };
}

export interface Choice {
  edited: StatusEntry[];
  untracked: string[];
}

/**
 * The tree of the clone's head with the chosen files, made by the checkout's git, which must have that head. Without
 * `isKept` it gives the id alone, and copies no file.
 */
export async function treeWith(checkout: string, clone: Clone, choice: Choice, isKept: boolean): Promise<string> {
  // `git rm --cached` leaves the file where it is.
  const removed = choice.edited.flatMap(({ path, staged }) => (staged === 'D' ? path : []));
  const written = [...choice.edited.flatMap(({ path, staged }) => (staged === 'D' ? [] : path)), ...choice.untracked];
  const settings = await tryGit(clone.path, ['config', '-z', '--get-regexp', FILE_SETTINGS]);
  const folder = mkdtempSync(join(tmpdir(), 'superhuman-index-'));
  const run = (args: string[], paths: string[] = []): Promise<string> =>
    git(clone.path, args, {
      config: splitNul(settings.stdout).map((setting) => setting.replace('\n', '=')),
      env: { GIT_DIR: join(checkout, '.git'), GIT_WORK_TREE: clone.path, GIT_INDEX_FILE: join(folder, 'index') },
      input: paths.map((path) => `${path}\0`).join(''),
    });
  try {
    await run(['read-tree', clone.head]);
    requireUnfiltered(splitNul(await run(['check-attr', '-z', '--stdin', 'filter'], written)));
    await run(['update-index', '--force-remove', '-z', '--stdin'], removed);
    const keeping = isKept ? [] : ['--info-only'];
    await run(['update-index', '--add', '--remove', '--replace', ...keeping, '-z', '--stdin'], written);
    return await run(['write-tree', '--missing-ok']);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Without its filter, a file that the project keeps encrypted would go out in the clear. */
function requireUnfiltered(attributes: string[]): void {
  const isFiltered = (index: number): boolean => !['unspecified', 'unset'].includes(attributes[index + 2] ?? '');
  const paths = attributes.filter((_, index) => index % 3 === 0 && isFiltered(index));
  if (paths.length === 0) return;
  const reason = `Only your own git can commit what passes through a filter: ${abridged(paths, 5).join(', ')}.`;
  throw new Failure('refused', reason, 'Commit that in your clone, or leave it out.');
}
