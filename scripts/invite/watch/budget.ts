// What the watcher may still spend, by the prices that Claude Code reports.
import type { Spending } from '../../../schemas/types/spending.ts';
import { DAY, elapsed } from '../../lib/time.ts';
import type { Config } from '../../state/config.ts';
import { readState } from '../../state/read.ts';

/** In US dollars. */
export interface Left {
  forRun: number;
  today: number;
}

/** A run's sessions count for its whole life, and everybody's for a day. */
export function budgetLeft(run: string, limits: Config['watch'], now: Date): Left {
  const sessions = readState('spending.jsonl');
  const spentOn = (counts: (session: Spending) => boolean): number =>
    sessions.filter(counts).reduce((sum, { usd }) => sum + usd, 0);
  return {
    forRun: limits.maxUsdPerRun - spentOn(({ run_id }) => run_id === run),
    today: limits.maxUsdPerDay - spentOn(({ ts }) => elapsed(ts, now) < DAY),
  };
}
