// A run's files are what people and models read beside a brief: the thread, the diff, the preview, drafts.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../lib/text.ts';
import { replaceFile } from './disk.ts';
import { withLock } from './lock.ts';
import { runDir } from './paths.ts';

export function runFilePath(run: string, name: string): string {
  return join(runDir(run), 'papers', name);
}

/** Returns the file's path. */
export function writeRunFile(run: string, name: string, content: string): string {
  const path = runFilePath(run, name);
  withLock(`run.${run}`, () => replaceFile(path, content));
  return path;
}

export function readRunFile(run: string, name: string): string | undefined {
  const path = runFilePath(run, name);
  return existsSync(path) ? decodeText(readFileSync(path), path) : undefined;
}

export function removeRunFile(run: string, name: string): void {
  rmSync(runFilePath(run, name), { force: true });
}

/** For a file that our own code wrote. */
export function readRunJson<T>(run: string, name: string): T {
  const stored = readRunFile(run, name);
  if (stored === undefined) throw new Error(`${name} is missing from the run's folder`);
  return JSON.parse(stored);
}
