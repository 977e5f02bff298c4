import { closeSync, constants, existsSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { Failure } from '../lib/errors.ts';
import { oneLine } from '../lib/text.ts';
import { git, splitNul, tryGit } from './git.ts';

const MAX_FILE_BYTES = 1024 * 1024;

/** The files of a working tree. Reading never follows a symbolic link. */
export interface Checkout {
  root: string;
  paths: readonly string[];
  has(path: string): boolean;
  /** The start of a file, or nothing if it is missing, a link or unreadable. */
  read(path: string, maxBytes?: number): string | undefined;
}

/** Opens the checkout that `dir` is in. Until git tracks a file, every file that it does not ignore counts. */
export async function openCheckout(dir: string): Promise<Checkout> {
  const root = await rootOf(dir);
  const list = async (...options: string[]): Promise<string[]> =>
    splitNul(await git(root, ['ls-files', '-z', '--deduplicate', ...options]));
  const tracked = await list();
  const paths = tracked.length > 0 ? tracked : await list('--others', '--exclude-standard');
  const known = new Set(paths);
  return { root, paths, has: (path) => known.has(path), read: readerFor(root) };
}

async function rootOf(dir: string): Promise<string> {
  const fix = 'Give the folder of a local git clone.';
  if (!existsSync(dir) || !statSync(dir).isDirectory()) {
    throw new Failure('bad-input', `${dir} is not a folder.`, fix);
  }
  const { ok, stdout, stderr } = await tryGit(dir, ['rev-parse', '--show-toplevel']);
  if (ok) return realpathSync(stdout);
  const cause = /not a git repository/.test(stderr) ? 'is not a git checkout' : `cannot be read (${oneLine(stderr)})`;
  throw new Failure('bad-input', `${dir} ${cause}.`, fix);
}

function readerFor(root: string): Checkout['read'] {
  const buffer = Buffer.allocUnsafe(MAX_FILE_BYTES);
  const decoder = new TextDecoder();
  const realFolders = new Map<string, boolean>();
  const isRealFolder = (folder: string): boolean => {
    const full = join(root, folder);
    const isReal =
      realFolders.get(folder) ?? (`${full}${sep}`.startsWith(root + sep) && realpathSync.native(full) === full);
    realFolders.set(folder, isReal);
    return isReal;
  };
  return (path, maxBytes = MAX_FILE_BYTES) => {
    let file: number | undefined;
    try {
      if (!isRealFolder(posix.dirname(path))) return undefined;
      file = openSync(`${root}/${path}`, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
      return decoder.decode(buffer.subarray(0, readSync(file, buffer, 0, maxBytes, 0)));
    } catch {
      return undefined;
    } finally {
      if (file !== undefined) closeSync(file);
    }
  };
}

/** A folder named relative to the checkout, in its plain form, or nothing if it lies outside. */
export function folderInside(folder: string): string | undefined {
  const plain = posix.normalize(folder).replace(/(?<=.)\/$/, '');
  return /^(?:[/~]|\.\.(?:\/|$))/.test(plain) ? undefined : plain;
}
