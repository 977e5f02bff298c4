import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import { regenerateCooldowns } from './cooldown.ts';
import { type LatestOutcome, lastRowsTo, outcomeKey, withoutScores } from './last-rows.ts';
import { SCORER } from './roles.ts';
import { appendState, readState } from './state.ts';
import { withFolderLock } from './store.ts';

const FILE = 'merge_outcomes.jsonl';

export type Outcome = MergeOutcome['outcome'];

/** How each contribution ended, in the order of the log, with `repo` in lower case. */
export function latestOutcomes(isWanted = (_: LatestOutcome): boolean => true): LatestOutcome[] {
  const rows: LatestOutcome[] = [];
  readState(FILE, {}, { visit: lastRowsTo((row) => isWanted(row) && rows.push(row)) });
  return rows.reverse();
}

/**
 * Appends an outcome and brings the cooldowns up to date. A resumed run may record the same outcome again: that adds
 * nothing, and returns false. To clear a halt, record another outcome for the same pull request or run.
 */
export function recordOutcome(row: MergeOutcome, now: Date): boolean {
  return withFolderLock(FILE, {}, () => {
    const last = lastRowAbout(outcomeKey(row));
    const isNew = last?.outcome !== row.outcome || last.run_id !== row.run_id || last.reason !== row.reason;
    if (isNew) appendState(FILE, row, { role: SCORER });
    regenerateCooldowns(now);
    return isNew;
  });
}

function lastRowAbout(key: string | undefined): MergeOutcome | undefined {
  let last: MergeOutcome | undefined;
  if (key === undefined) return last;
  const visit = (row: MergeOutcome): void => {
    if (!last && outcomeKey(row) === key) last = row;
  };
  // Faults before that row are reported when the cooldowns are derived.
  readState(FILE, {}, { visit, skim: (lines) => (last ? '' : withoutScores(lines)) });
  return last;
}
