// The lease keeps other runs out of a repo. The run's lock keeps other processes out of one run, while one walks it.
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tolerating } from '../lib/errors.ts';
import { SECOND } from '../lib/time.ts';
import { makePrivateDir } from './disk.ts';
import { isAbandoned, ownSignature, withLock } from './lock.ts';
import { runDir, stateRoot } from './paths.ts';

const RETRY_MS = 100;

/** A wait can take minutes, and a silent one looks like a hang. */
interface Waiter {
  run: string;
  progress(message: string): void;
}

/** Returns the way to unlock it, or nothing while another has it. */
export function lockRun(run: string): (() => void) | undefined {
  return take(runLockPath(run), `run.${run}`);
}

/**
 * Waits until no other process is changing the checkout's files, and keeps them out until `work` is done. It may be
 * nested. Whoever only reads needs no lock.
 */
export function withCheckoutLock<T>({ run, progress }: Waiter, work: () => Promise<T>): Promise<T> {
  const onWait = (): void => progress('Waiting for another command that uses the checkout.');
  return withSlowLock(join(runDir(run), 'checkout-lock'), work, onWait);
}

/** Waits for the lock at `path`, however long its holder takes. It may be nested. */
export function withSlowLock<T>(path: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  return holderAt(path) === ownSignature() ? work() : onceLocked(path, work, onWait);
}

/** Waits until nothing else, in any process, uses the tree in which the run's checks work. */
export function withCheckTreeLock<T>({ run, progress }: Waiter, work: () => Promise<T>): Promise<T> {
  return onceLocked(join(runDir(run), 'checks-lock'), work, () => progress('Waiting for other checks to finish.'));
}

async function onceLocked<T>(path: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  const name = `slow.${basename(dirname(path))}`;
  let unlock = take(path, name);
  if (!unlock) onWait?.();
  while (!unlock) {
    await sleep(RETRY_MS);
    unlock = take(path, name);
  }
  try {
    return await work();
  } finally {
    unlock();
  }
}

/** One watcher to a state root. */
export function lockWatcher(): (() => void) | undefined {
  return take(watchersPath(), 'watcher');
}

export function holdsWatcherLock(): boolean {
  return tolerating(['ENOENT'], () => readFileSync(watchersPath(), 'utf8')) === ownSignature();
}

function take(path: string, lock: string): (() => void) | undefined {
  const isTaken = withLock(lock, () => {
    if (holderAt(path)) return false;
    makePrivateDir(dirname(path));
    writeFileSync(path, ownSignature(), { mode: 0o600 });
    return true;
  });
  if (!isTaken) return undefined;
  const heartbeat = setInterval(
    () => tolerating(['ENOENT'], () => utimesSync(path, new Date(), new Date())),
    SECOND,
  ).unref();
  return () => {
    clearInterval(heartbeat);
    if (holderAt(path) === ownSignature()) rmSync(path, { force: true });
  };
}

/** The signature of the live process that is walking the run. */
export function runLockHolder(run: string): string | undefined {
  return holderAt(runLockPath(run));
}

function holderAt(path: string): string | undefined {
  return tolerating(['ENOENT'], () => {
    const signature = readFileSync(path, 'utf8');
    return isAbandoned(signature, Date.now() - statSync(path).mtimeMs) ? undefined : signature;
  });
}

/** The holder's process id, provided that it means the same process here. */
export function runLockHolderPid(run: string): number | undefined {
  const [pid, space] = runLockHolder(run)?.split('@') ?? [];
  return space === ownSignature().split('@')[1] ? Number(pid) : undefined;
}

function runLockPath(run: string): string {
  return join(runDir(run), 'turn');
}

function watchersPath(): string {
  return join(stateRoot(), 'locks', 'watcher');
}
