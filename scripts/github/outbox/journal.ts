import type { OutboxEntry } from '../../../schemas/types/outbox_entry.ts';
import { digestOf } from '../../lib/digest.ts';
import { ORCHESTRATOR } from '../../state/roles.ts';
import { appendState, readState } from '../../state/state.ts';
import type { Action, Approver, PostComment, Posted, Push, Result } from './actions.ts';

import { markerOf } from './marker.ts';

const FILE = 'outbox.jsonl';

export type Note = Pick<OutboxEntry, 'stage' | 'by' | 'reason'> & { result?: Result };

export function record(run: string, action: Action, note: Note, now: Date): void {
  const entry = { ts: now.toISOString(), id: digestOf(action), kind: action.kind, ...note };
  const sent = note.stage !== 'refused' && { action: { ...action } };
  appendState(FILE, { ...entry, ...sent }, { run, role: ORCHESTRATOR });
}

/** `wasTried` without a result means that GitHub may hold one that we never heard of. */
export function historyOf(run: string, action: Action): { result?: Result; wasTried: boolean } {
  const id = digestOf(action);
  const entries = readState(FILE, { run }).filter((entry) => entry.id === id);
  return { result: entries.find(({ stage }) => stage === 'done')?.result as Result, wasTried: entries.length > 0 };
}

/** GitHub said no to the last attempt, so nothing came of it. */
export function wasRefused(run: string, action: Action): boolean {
  const id = digestOf(action);
  return readState(FILE, { run }).findLast((entry) => entry.id === id)?.stage === 'refused';
}

/** A push whose response was lost counts, since its commit can only be on the branch if it arrived. */
export function wasPushedByUs(run: string, branch: string, commit: string | undefined): boolean {
  return readState(FILE, { run }).some(({ kind, action }) => {
    const push = action as Partial<Push> | undefined;
    return kind === 'push' && push?.branch === branch && push.commit === commit;
  });
}

/** Whose yes the latest action went out on. */
export function lastAuthority(run: string): Approver {
  return readState(FILE, { run }).at(-1)?.by ?? 'person';
}

/** The kind of each action that has gone out since a moment, in order. */
export function sentSince(run: string, since: Date): Action['kind'][] {
  const done = readState(FILE, { run }).filter(({ stage, ts }) => stage === 'done' && ts >= since.toISOString());
  return done.map(({ kind }) => kind as Action['kind']);
}

/** The ids of the comments and replies that a run has posted. */
export function postedIds(run: string): Set<string> {
  const posts = readState(FILE, { run }).filter(({ kind }) => kind === 'comment' || kind === 'reply');
  return new Set(posts.flatMap(({ result }) => (result ? [(result as Posted).id] : [])));
}

/** Those of all the words that a run has posted or tried to, edits included. */
export function markersOf(run: string): string[] {
  const worded = readState(FILE, { run }).filter(({ action }) => action && 'body' in action);
  return worded.map(({ action }) => markerOf(action as unknown as PostComment));
}
