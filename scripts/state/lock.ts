import { readlinkSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { Failure, tolerating, unlessThrown } from '../lib/errors.ts';
import { MINUTE, SECOND } from '../lib/time.ts';
import { makePrivateDir, namesIn } from './disk.ts';
import { stateRoot } from './paths.ts';

const STALE_MS = 2 * SECOND;
/** For a holder whose process cannot be seen from here, as in another container. */
const UNSEEN_HOLDER_MS = 5 * SECOND;
/** No write takes this long, so the holder's process id must have passed to another program. */
const LIVE_HOLDER_MS = MINUTE;
const PATIENCE_MS = 2 * MINUTE;
const MAX_PAUSE_MS = 100;
/** What the file system answers when another process takes or breaks the lock at the same moment. */
const CONTENTION = ['ELOCKED', 'ENOTEMPTY', 'EEXIST', 'ENOENT'];

const held = new Set<string>();

/** Runs synchronous work while no other process runs any under this name. It may be nested. */
export function withLock<T>(name: string, work: () => T): T {
  const path = join(stateRoot(), 'locks', `${encodeURIComponent(name)}.lock`);
  if (held.has(path)) return work();
  makePrivateDir(join(stateRoot(), 'locks'));
  const release = acquire(path);
  held.add(path);
  try {
    return work();
  } finally {
    held.delete(path);
    release();
  }
}

function acquire(path: string): () => void {
  const deadline = Date.now() + PATIENCE_MS;
  for (let attempt = 1; Date.now() < deadline; attempt++) {
    const release = tryAcquire(path);
    if (release) return release;
    breakIfAbandoned(path);
    sleepSync(Math.random() * Math.min(2 ** attempt, MAX_PAUSE_MS));
  }
  throw new Failure('held', `Other processes kept ${path} locked for two minutes.`, 'Try again when they are done.');
}

/**
 * proper-lockfile alone would break the lock of a slow synchronous holder, and two waiters can both break a stale one.
 * So the holder signs the lock's folder: a signed folder cannot be removed, and only a sole signature counts.
 */
function tryAcquire(path: string): (() => void) | undefined {
  const unlock = tolerating(CONTENTION, () =>
    lockfile.lockSync(path, { lockfilePath: path, realpath: false, stale: STALE_MS }),
  );
  if (!unlock) return undefined;
  const signature = ownSignature();
  const release = (): void => {
    rmSync(join(path, signature), { force: true });
    tolerating(CONTENTION, unlock);
  };
  tolerating(CONTENTION, () => writeFileSync(join(path, signature), '', { mode: 0o600 }));
  if (namesIn(path).join('/') === signature) return release;
  release();
  return undefined;
}

function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function breakIfAbandoned(path: string): void {
  for (const signature of namesIn(path)) {
    const signed = statSync(join(path, signature), { throwIfNoEntry: false });
    if (!signed || !isAbandoned(signature, Date.now() - signed.mtimeMs)) continue;
    rmSync(join(path, signature), { force: true });
    tolerating(CONTENTION, () => rmdirSync(path));
  }
}

export function ownSignature(): string {
  return `${process.pid}@${processSpace()}`;
}

/** Whether the process that signed has gone, given the milliseconds since its last sign of life. */
export function isAbandoned(signature: string, age: number): boolean {
  const [pid, space] = signature.split('@');
  if (space !== processSpace()) return age > UNSEEN_HOLDER_MS;
  return !isRunning(Number(pid)) || age > LIVE_HOLDER_MS;
}

export function isRunning(pid: number): boolean {
  return unlessThrown(() => process.kill(pid, 0)) ?? false;
}

/** Where a process id has its meaning: this machine and, on Linux, this namespace. */
function processSpace(): string {
  const namespace = tolerating(['ENOENT'], () => readlinkSync('/proc/self/ns/pid')) ?? '';
  return `${hostname()}-${namespace}`.replace(/\W+/g, '-');
}
