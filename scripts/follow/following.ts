// The list that notice.ts reads.
import { ORCHESTRATOR } from '../state/roles.ts';
import { readState, updateState, writeState } from '../state/state.ts';

const FILE = 'following.json';
const WRITER = { role: ORCHESTRATOR } as const;

export function lastSync(): string | undefined {
  return readState(FILE)?.synced_at;
}

export function addFollowed(run: string, now: Date): void {
  if (readState(FILE)?.runs.includes(run)) return;
  updateState(FILE, WRITER, (list) =>
    list?.runs.length ? { ...list, runs: [...list.runs, run] } : { synced_at: now.toISOString(), runs: [run] },
  );
}

export function noteSync(runs: string[], now: Date): void {
  // An idle watcher would otherwise wake the disk at every poll.
  if (runs.length === 0 && readState(FILE)?.runs.length === 0) return;
  writeState(FILE, { synced_at: now.toISOString(), runs }, WRITER);
}
