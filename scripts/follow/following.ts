// What the last sync found, apart from the runs' own records.
import type { Following } from '../../schemas/types/following.ts';
import { DAY } from '../lib/time.ts';
import { ORCHESTRATOR } from '../state/roles.ts';
import { readState, updateState } from '../state/state.ts';

const FILE = 'following.json';

/** How long the inbox tells of a merge or a close, from the sync that saw it. */
export const ANNOUNCED_FOR = 7 * DAY;

type Lists = Required<Omit<Following, 'synced_at'>>;

const EMPTY: Lists = { runs: [], unfollowed: [], notified: [], learned_from: [] };

export function readFollowing(): Lists & Partial<Following> {
  return { ...EMPTY, ...readState(FILE) };
}

export function updateFollowing(now: Date, change: (known: Lists) => Partial<Following>): void {
  updateState(FILE, { role: ORCHESTRATOR }, (stored) => {
    const known = { synced_at: now.toISOString(), ...EMPTY, ...stored };
    return { ...known, ...change(known) };
  });
}

export function addFollowed(run: string, now: Date): void {
  if (readFollowing().runs.includes(run)) return;
  updateFollowing(now, ({ runs, unfollowed }) => ({
    runs: [...runs, run],
    ...(runs.length + unfollowed.length === 0 && { synced_at: now.toISOString() }),
  }));
}

export function noteSync(runs: string[], now: Date, unfollowed?: Lists['unfollowed']): void {
  // An idle watcher would otherwise wake the disk at every poll.
  if (runs.length === 0 && !unfollowed && readFollowing().runs.length === 0) return;
  updateFollowing(now, () => ({ synced_at: now.toISOString(), runs, ...(unfollowed && { unfollowed }) }));
}
