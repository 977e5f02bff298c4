// The files of the check tree: a second clone, which reads the checkout's objects and which nobody edits.

import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import picomatch from 'picomatch';
import type { Workspace } from '../../exec/workspace.ts';
import { resetTo } from '../../git/branch.ts';
import { git, splitNul } from '../../git/git.ts';
import { statusOf } from '../../git/status.ts';
import { fromLanguages } from '../../languages/languages.ts';
import { isManifest } from '../../languages/paths.ts';
import { removeTree } from '../../state/disk.ts';

const SHARED_WITH_CHECKOUT = ['HEAD', 'config', 'packed-refs', 'refs', 'shallow', 'info/attributes'];

const isInstalledName = picomatch(
  fromLanguages(({ toolchain }) => toolchain?.installed),
  { dot: true },
);
const BUILD_CACHES = fromLanguages(({ toolchain }) => toolchain?.buildCaches).map((cache) => cache.split('/'));

/** `git clone` cannot copy a blobless clone, and to some tools a linked worktree is no repo. */
export function makeClone(checkout: string, tree: string): void {
  mkdirSync(join(tree, '.git/objects/info'), { recursive: true });
  writeFileSync(join(tree, '.git/objects/info/alternates'), `${join(checkout, '.git/objects')}\n`);
  for (const name of SHARED_WITH_CHECKOUT.filter((name) => existsSync(join(checkout, '.git', name)))) {
    const filter = (path: string): boolean => !path.endsWith('.lock');
    cpSync(join(checkout, '.git', name), join(tree, '.git', name), { recursive: true, filter });
  }
}

/** Undoes what a command did to tracked files, and names them. */
export async function undoRewrites(tree: Workspace): Promise<string[]> {
  const paths = (await statusOf(tree.checkout, { untracked: false })).map(({ path }) => path);
  if (paths.length > 0) await resetTo(tree, 'HEAD');
  return paths;
}

/** Whatever the commit lacks, ignored or not. A folder with no tracked file stands for all in it, and ends in `/`. */
export async function untrackedIn(checkout: string): Promise<string[]> {
  return splitNul(await git(checkout, ['ls-files', '-z', '--others', '--directory']));
}

export function remove(checkout: string, paths: readonly string[]): void {
  for (const path of paths) removeTree(join(checkout, path.replace(/\/$/, '')));
}

/** Packages, and a lock file that the project does not commit. */
export function isInstalled(path: string): boolean {
  return isManifest(path) || path.split('/').some((name) => name !== '' && isInstalledName(name));
}

export function isBuildCache(checkout: string, path: string): boolean {
  const name = path.split('/').at(-2);
  return (
    path.endsWith('/') &&
    BUILD_CACHES.some(
      ([folder, mark = '']) => (folder === '*' || folder === name) && existsSync(join(checkout, path, mark)),
    )
  );
}

/** Whether a path is one of these, or inside one. */
export function among(paths: readonly string[]): (path: string) => boolean {
  const listed = new Set(paths);
  return (path) =>
    listed.has(path) || [...path.matchAll(/\//g)].some(({ index }) => listed.has(path.slice(0, index + 1)));
}

/** Whether a file below these folders has changed since `stamp` did, other than in a tool's own cache. */
export async function hasChangedSince(stamp: string, folders: string[]): Promise<boolean> {
  const present = folders.filter((folder) => existsSync(folder));
  if (present.length === 0) return false;
  const caches = ['(', '-name', '.cache', '-o', '-name', '.vite*', '-o', '-name', '__pycache__', ')', '-prune'];
  const newer = ['-type', 'f', '-cnewer', stamp, '-print', '-quit'];
  return (await execa('find', [...present, ...caches, '-o', ...newer], { reject: false })).stdout !== '';
}
