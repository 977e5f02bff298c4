// What runs have cost. Only a session that the watcher started reports its tokens.
import type { Run } from '../../schemas/types/run.ts';
import type { RunTelemetry } from '../../schemas/types/run_telemetry.ts';
import type { Spending } from '../../schemas/types/spending.ts';
import { parseRepo } from '../lib/repo.ts';
import { duration } from '../lib/time.ts';
import { readState } from './read.ts';

export interface Cost extends Partial<Pick<Spending, 'tokens' | 'usd'>> {
  /** Working time. Time spent parked is not counted. */
  seconds: number;
}

export function costOf({ id, repo }: Run): Cost {
  const telemetry = readState('run_telemetry.jsonl', { repo: parseRepo(repo) });
  return costsByRun(telemetry, readState('spending.jsonl')).get(id) ?? { seconds: 0 };
}

export function costsByRun(
  telemetry: readonly Pick<RunTelemetry, 'run_id' | 'duration_s'>[],
  spending: readonly Spending[],
): Map<string, Cost> {
  const costs = new Map<string, Cost>();
  const entry = (run: string): Cost => costs.get(run) ?? { seconds: 0 };
  for (const { run_id, duration_s } of telemetry) {
    if (run_id) costs.set(run_id, { seconds: entry(run_id).seconds + duration_s });
  }
  for (const row of spending) {
    const { seconds, tokens = 0, usd = 0 } = entry(row.run_id);
    costs.set(row.run_id, { seconds, tokens: tokens + row.tokens, usd: usd + row.usd });
  }
  return costs;
}

/** As `12m` or `12m, 1,200,000 tokens ($3.10)`. */
export function describeCost({ seconds, tokens, usd = 0 }: Cost): string {
  const time = duration(seconds);
  return tokens === undefined ? time : `${time}, ${tokens.toLocaleString('en')} tokens ($${usd.toFixed(2)})`;
}
