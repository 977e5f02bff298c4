import * as fs from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { tolerating } from '../lib/errors.ts';

/** One name a folder is enough, as writers hold the folder's lock. The next write reuses what a killed one left. */
export const DRAFT_NAME = '.superhuman.tmp';

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export function makePrivateDir(dir: string): string {
  fs.mkdirSync(dir, { recursive: true, mode: PRIVATE_FOLDER });
  return dir;
}

/** Also closes a folder that an earlier tool left open to others. */
export function keepPrivate(dir: string): void {
  fs.chmodSync(makePrivateDir(dir), PRIVATE_FOLDER);
}

/** Whether a path is the folder or lies beneath it. Links are not resolved. */
export function isWithin(path: string, folder: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** The names in a folder, or none if there is no such folder. */
export function namesIn(dir: string): string[] {
  return tolerating(['ENOENT', 'ENOTDIR'], () => fs.readdirSync(dir)) ?? [];
}

/** Readers see the old content or the new, even after a power cut. A link to the file stays a link. */
export function replaceFile(path: string, content: string): void {
  const target = fs.existsSync(path) ? fs.realpathSync(path) : path;
  const folder = makePrivateDir(dirname(target));
  const draft = join(folder, DRAFT_NAME);
  try {
    durably(draft, 'w', (file) => fs.writeFileSync(file, content));
    fs.renameSync(draft, target);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
  durably(folder, 'r');
}

/** Starts on a line of its own, so that a line torn by a crash cannot spoil the next. */
export function appendLines(path: string, lines: string): void {
  const isNew = !fs.existsSync(path);
  const folder = makePrivateDir(dirname(path));
  durably(path, 'a+', (file) => {
    fs.fchmodSync(file, PRIVATE_FILE);
    const { size } = fs.fstatSync(file);
    try {
      fs.writeFileSync(file, `${endsMidLine(file, size) ? '\n' : ''}${lines}${lines.endsWith('\n') ? '' : '\n'}`);
    } catch (error) {
      // A disk that fills up takes part of the text, which a second try would then repeat.
      fs.ftruncateSync(file, size);
      throw error;
    }
  });
  if (isNew) durably(folder, 'r');
}

/** Moves an invalid file out of the way, for the person to look at. Only the latest is kept. */
export function setAside(path: string): string {
  const aside = `${path}.invalid`;
  tolerating(['ENOENT'], () => fs.renameSync(path, aside));
  return aside;
}

function endsMidLine(file: number, size: number): boolean {
  const last = Buffer.from('\n');
  if (size > 0) fs.readSync(file, last, 0, 1, size - 1);
  return last.toString() !== '\n';
}

function durably(path: string, flags: string, write?: (file: number) => void): void {
  const file = fs.openSync(path, flags, PRIVATE_FILE);
  try {
    write?.(file);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Removes the files of a folder that were last written more than this long ago. */
export function removeOlder(folder: string, milliseconds: number, now: Date): void {
  for (const name of namesIn(folder)) {
    const written = fs.statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (written !== undefined && now.getTime() - written > milliseconds) fs.rmSync(join(folder, name), { force: true });
  }
}

/** The path itself, and then each folder above it. */
export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}

/** For a folder that strangers' code has filled. A link is never followed. */
export function removeTree(path: string): void {
  const remove = (): void => fs.rmSync(path, { recursive: true, force: true });
  try {
    remove();
  } catch {
    // Go makes the folders of its module cache read-only.
    makeWritable(path);
    remove();
  }
}

function makeWritable(path: string): void {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  fs.chmodSync(path, 0o700);
  for (const name of fs.readdirSync(path)) makeWritable(join(path, name));
}
