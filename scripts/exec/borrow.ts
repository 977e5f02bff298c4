// Set-up, checks and proofs borrow the checkout at a commit, and give it back as it was, even after a kill.
import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitOf, git, splitNul } from '../git/git.ts';
import { gitWrite } from '../git/locks.ts';
import { remoteGit } from '../git/remote.ts';
import { statusOf, uncommittedPaths } from '../git/status.ts';
import { Failure } from '../lib/errors.ts';
import { clip, plural } from '../lib/text.ts';
import { makePrivateDir, replaceFile } from '../state/disk.ts';
import { runDir } from '../state/paths.ts';
import { withCheckoutLock } from '../state/run-lock.ts';
import type { Workspace } from './workspace.ts';

/** Runs `work` on the committed tree. `swapped` are the files that it will put another version of in place. */
export function borrowCheckout<T>(
  workspace: Workspace,
  work: (commit: string) => Promise<T>,
  swapped: string[] = [],
): Promise<T> {
  return withCheckoutLock(workspace.run, () => borrow(workspace, work, swapped));
}

async function borrow<T>(workspace: Workspace, work: (commit: string) => Promise<T>, swapped: string[]): Promise<T> {
  await restoreCheckout(workspace);
  const uncommitted = await uncommittedPaths(workspace.checkout);
  if (uncommitted.length > 0) {
    const cause = `The checkout has changes that are not committed: ${clip(uncommitted.join(', '), 300)}.`;
    throw new Failure('refused', cause, 'Commit or remove them, since a receipt is bound to a commit.');
  }
  makePrivateDir(runDir(workspace.run));
  replaceFile(journalOf(workspace), JSON.stringify(swapped));
  try {
    return await work(await commitOf(workspace.checkout));
  } finally {
    await giveBack(workspace);
  }
}

/**
 * Puts the commit's files back if a set-up, check or proof was killed. Nobody can tell a command's leftovers from an
 * edit made since, so both are first copied to the run's folder, whose path is returned.
 */
export async function restoreCheckout(workspace: Workspace): Promise<string | undefined> {
  if (!existsSync(journalOf(workspace))) return undefined;
  const swapped = new Set<string>(JSON.parse(readFileSync(journalOf(workspace), 'utf8')));
  const unknown = (await statusOf(workspace.checkout)).filter(
    ({ path, unstaged }) =>
      unstaged !== 'D' && (unstaged !== ' ' || (!swapped.has(path) && existsSync(join(workspace.checkout, path)))),
  );
  const folder = unknown.length > 0 ? mkdtempSync(join(runDir(workspace.run), 'rescued-')) : undefined;
  if (folder) {
    for (const { path } of unknown) {
      cpSync(join(workspace.checkout, path), join(folder, path), { recursive: true, verbatimSymlinks: true });
    }
    workspace.progress(`An interrupted command left ${plural(unknown.length, 'changed file')}, now in ${folder}.`);
  }
  await giveBack(workspace);
  return folder;
}

/** Makes the index and the tracked files those of a commit or a tree. HEAD stays. */
export async function putInPlace({ checkout, origin }: Workspace, tree: string): Promise<void> {
  await remoteGit(checkout, origin, ['read-tree', '--reset', '-u', tree]);
}

/** Undoes what a command did to tracked files, and names them. */
export async function undoRewrites(workspace: Workspace): Promise<string[]> {
  const paths = (await statusOf(workspace.checkout)).filter(({ unstaged }) => unstaged !== '?').map(({ path }) => path);
  if (paths.length > 0) await putInPlace(workspace, 'HEAD');
  return paths;
}

/** Keeps what was installed or built in place, and out of every later commit. */
export async function excludeUntracked({ checkout }: Workspace): Promise<void> {
  const listing = ['ls-files', '-z', '--others', '--exclude-standard', '--directory', '--no-empty-directory'];
  const paths = splitNul(await git(checkout, listing));
  const patterns = paths.map((path) => `\n/${path.replace(/[\\*?[ ]/g, '\\$&').replace(/[\r\n]/g, '?')}`);
  mkdirSync(join(checkout, '.git/info'), { recursive: true });
  if (paths.length > 0) appendFileSync(join(checkout, '.git/info/exclude'), `${patterns.join('')}\n`);
}

export async function removeUntracked({ checkout }: Workspace): Promise<void> {
  await gitWrite(checkout, ['clean', '--quiet', '--force', '--force', '-d']);
}

async function giveBack(workspace: Workspace): Promise<void> {
  await undoRewrites(workspace);
  await removeUntracked(workspace);
  rmSync(journalOf(workspace));
}

function journalOf({ run }: Workspace): string {
  return join(runDir(run), 'borrowed.json');
}
