import { rmSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { SECOND } from '../lib/time.ts';
import { type GitOptions, type GitResult, outputOf, tryGit } from './git.ts';

/** Only one run uses a checkout, and an editor that looks into it holds a lock for far less than this. */
const LOCK_LIFETIME = 3 * SECOND;
const MAX_LOCKS = 5;
const LOCK_IN_THE_WAY = /^(?:fatal|error): .*Unable to create '(.+\/\.git\/.+\.lock)': File exists/m;

/** `tryGit` for a command that changes a checkout. It clears the lock files that a killed git left behind. */
export async function tryGitWrite(dir: string, args: string[], options?: GitOptions): Promise<GitResult> {
  for (let cleared = 0; ; cleared++) {
    const result = await tryGit(dir, args, options);
    const lock = result.ok ? undefined : LOCK_IN_THE_WAY.exec(result.stderr)?.[1];
    if (!lock || cleared === MAX_LOCKS) return result;
    await waitOrRemove(lock);
  }
}

export async function gitWrite(dir: string, args: string[], options?: GitOptions): Promise<string> {
  return outputOf(await tryGitWrite(dir, args, options), dir, args);
}

async function waitOrRemove(lock: string): Promise<void> {
  const touchedAt = (): number | undefined => statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  const first = touchedAt();
  if (first === undefined) return;
  await setTimeout(Math.min(LOCK_LIFETIME, Math.max(0, first + LOCK_LIFETIME - Date.now())));
  if (touchedAt() === first) rmSync(lock, { force: true });
}
