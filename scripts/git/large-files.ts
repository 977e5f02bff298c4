// Git is told to pass over LFS files once they are fetched, so it cannot say which of them have been edited.
import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, splitNul, tryGit } from './git.ts';

const LARGE_FILES = ':(attr:filter=lfs)';

/** By the specification of LFS. */
const MAX_POINTER_BYTES = 1024;

/** Those that are neither their pointer nor what it points to. */
export async function editedLargeFiles(checkout: string): Promise<string[]> {
  const listed = splitNul(await git(checkout, ['ls-files', '-t', '-z', '--', LARGE_FILES]));
  const passedOver = listed.flatMap((record) => (record.startsWith('S ') ? record.slice(2) : []));
  if (passedOver.length === 0) return [];
  const pointers = await pointersIn(checkout);
  const edited: string[] = [];
  for (const path of passedOver) {
    const digest = pointers.get(path);
    if (digest && !(await isIntact(join(checkout, path), digest))) edited.push(path);
  }
  return edited;
}

/** The digest in each pointer that the index holds, by its path. */
export async function pointersIn(checkout: string): Promise<Map<string, string>> {
  const flags = ['--cached', '--text', '-z', '--no-line-number', '--no-column', '--no-color'];
  const { stdout } = await tryGit(checkout, ['grep', ...flags, '-e', '^oid sha256:', '--', LARGE_FILES]);
  const found = [...stdout.matchAll(/([^\0]+)\0oid sha256:(\w+).*\r?\n?/g)];
  return new Map(found.map(([, path = '', digest = '']) => [path, digest]));
}

async function isIntact(file: string, digest: string): Promise<boolean> {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return false;
  if (stats.size < MAX_POINTER_BYTES && readFileSync(file, 'utf8').includes(`oid sha256:${digest}`)) return true;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex') === digest;
}
