// State for Claude Code's hooks, which cannot wait for a validator. `superhuman state check` reports what is damaged.
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../schemas/types/run.ts';
import { unlessThrown } from '../lib/errors.ts';
import { namesIn } from './disk.ts';
import { upgradeRun } from './migrations.ts';
import { runDir, stateRoot } from './paths.ts';
import type { Content } from './registry.ts';

/** Ended runs pile up, and this line near the start of their record saves reading the rest. */
const ENDED = '\n  "status": "ended"';
const start = Buffer.alloc(1024);

/** A run's record as it was validated when written. One that is missing or damaged earns no permission. */
export function storedRun(id: string): Run | undefined {
  const run = unlessThrown(() => upgradeRun(jsonAt(runDir(id), 'run.json')) as Run);
  return typeof run?.repo === 'string' ? run : undefined;
}

export function storedUnfinishedRuns(): Run[] {
  const runs = join(stateRoot(), 'runs');
  // Tidying each path with `join` takes longer than the look at its file.
  const candidates = namesIn(runs).filter((id) => !unlessThrown(() => beginsAsEnded(`${runs}/${id}/run.json`)));
  return candidates.flatMap((id) => storedRun(id) ?? []).filter(({ status }) => status !== 'ended');
}

export function storedGlobal<N extends 'batches.json' | 'following.json'>(name: N): Content<N> | undefined {
  return unlessThrown(() => jsonAt(stateRoot(), 'global', name) as Content<N>);
}

/** This session was the last to drive it. `/clear` keeps only the process, and `--resume` only the session's id. */
export function isDrivenHere(run: Run | undefined): boolean {
  const { CLAUDE_PID, CLAUDE_CODE_SESSION_ID: session } = process.env;
  return run?.claude_pid === Number(CLAUDE_PID) || (session !== undefined && run?.claude_session === session);
}

function jsonAt(...path: string[]): unknown {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

function beginsAsEnded(path: string): boolean {
  const file = openSync(path, 'r');
  try {
    return start.toString('latin1', 0, readSync(file, start, 0, start.length, 0)).includes(ENDED);
  } finally {
    closeSync(file);
  }
}
