import { copyFileSync } from 'node:fs';
import type { CurrentContribution } from '../../schemas/types/current_contribution.ts';
import { Failure } from '../lib/errors.ts';
import { runAloneAs } from '../lib/standalone.ts';
import { leaseConflict } from './holder.ts';
import { examine, type Place, readState, statePath } from './read.ts';
import { type Content, type Entry, type FileName, rowOf } from './registry.ts';
import type { Role } from './roles.ts';
import { store, storeEntries, withFolderLock } from './store.ts';

export { type Place, readState, statePath };

export interface Writer extends Place {
  role: Role;
  /** The time against which another run's lease is judged. The default is the system's. */
  now?: Date;
}

export function writeState<N extends FileName>(name: N, value: NonNullable<Content<N>>, writer: Writer): void {
  requireOwner(name, writer.role);
  whileEntitled(name, writer, () => {
    if (rowOf(name).format.name === 'jsonl') keepCopyOfBadLines(name, writer);
    store(name, name === 'current_contribution.json' ? withStoredLease(value, writer) : value, writer);
  });
}

/** Reads, changes and writes as one step, and returns what was written. Spread the old value to keep unknown fields. */
export function updateState<N extends FileName>(
  name: N,
  writer: Writer,
  change: (current: Content<N>) => NonNullable<Content<N>>,
): NonNullable<Content<N>> {
  requireOwner(name, writer.role);
  return withFolderLock(name, writer, () => {
    const value = change(readState(name, writer));
    writeState(name, value, writer);
    return value;
  });
}

export function appendState<N extends FileName>(name: N, entry: Entry<N>, writer: Writer): void {
  appendAll(name, [entry], writer);
}

/** Appends every entry or, if one is invalid, none. */
export function appendAll<N extends FileName>(name: N, entries: readonly Entry<N>[], writer: Writer): void {
  const { kind, owner, appenders = [] } = rowOf(name);
  if (kind !== 'log') throw new Failure('refused', `${name} is not an append-only file.`, 'Write it whole.');
  const allowed = [...new Set([owner, ...appenders])];
  if (!allowed.includes(writer.role)) {
    throw new Failure('refused', `${writer.role} may not append to ${name}.`, `Leave that to ${allowed.join(' or ')}.`);
  }
  whileEntitled(name, writer, () => storeEntries(name, entries, writer));
}

export function requireOwner(name: FileName, role: Role): void {
  const { kind, owner } = rowOf(name);
  if (kind === 'log') throw new Failure('refused', `${name} is append-only.`, 'Append to it instead.');
  if (role !== owner) throw new Failure('refused', `${role} may not write ${name}.`, `Leave that to ${owner}.`);
}

function whileEntitled(name: FileName, writer: Writer, write: () => void): void {
  const { repo, run, role, now = new Date() } = writer;
  withFolderLock(name, writer, () => {
    if (rowOf(name).scope === 'repo' && repo && role !== 'user') {
      const conflict = leaseConflict(readState('current_contribution.json', writer), { repo, run, now });
      if (conflict) throw conflict;
    }
    write();
  });
}

/** The lease shares a file with the contribution, but only lease.ts changes it. */
function withStoredLease<T>(value: T, place: Place): T {
  const stored = readState('current_contribution.json', place);
  const { lease, lock_holder } = value as CurrentContribution;
  if (lease && lease.run_id !== stored?.lease?.run_id) {
    throw new Failure('refused', 'A lease cannot be taken by writing it.', 'Start a run, which takes one.');
  }
  return {
    ...value,
    lock_holder: stored?.lease ? stored.lock_holder : lock_holder,
    lease: stored?.lease,
    run_id: stored?.run_id,
    evicted_runs: stored?.evicted_runs,
  };
}

/** A rewrite drops the lines that reading skips, and the person may want to fix them. */
function keepCopyOfBadLines(name: FileName, place: Place): void {
  const path = statePath(name, place);
  if (examine(name, path).faults.length > 0) copyFileSync(path, `${path}.invalid`);
}

runAloneAs(import.meta.url, 'state');
