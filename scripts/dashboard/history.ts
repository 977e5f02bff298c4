// What has happened so far, in figures.

import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import { endingOf } from '../follow/account.ts';
import type { Sources } from './sources.ts';
import type { Month } from './tally.ts';
import { progressOf, type Work } from './work.ts';

export interface PhaseTime {
  phase: string;
  seconds: number;
  /** How often the phase ran. */
  count: number;
}

export interface Outcomes {
  total: number;
  /** Commonest first. */
  counts: Partial<Record<MergeOutcome['outcome'], number>>;
  /** Pull requests that were merged or closed. The merge rate is the share of these. */
  decided: number;
  merge_rate: number | null;
  months: Month[];
  latest: LatestEnding[];
}

export type LatestEnding = Pick<MergeOutcome, 'repo' | 'outcome' | 'pr_url' | 'closed_at'> &
  Pick<Work, 'issue' | 'reason' | 'scores' | 'caps' | 'weak' | 'cost'>;

/** Longest first. */
export function timeByPhase(rows: Sources['telemetry']): PhaseTime[] {
  const phases = new Map<string, PhaseTime>();
  for (const { phase, duration_s } of rows) {
    const total = phases.get(phase) ?? { phase, seconds: 0, count: 0 };
    total.seconds += duration_s;
    total.count++;
    phases.set(phase, total);
  }
  return [...phases.values()].sort((one, other) => other.seconds - one.seconds);
}

export function totalSeconds(phases: PhaseTime[]): number {
  return phases.reduce((sum, { seconds }) => sum + seconds, 0);
}

export function summarizeOutcomes(sources: Sources): Outcomes {
  const { total, counts, months, latest } = sources.outcomes;
  const merged = counts.get('merged') ?? 0;
  const decided = merged + (counts.get('closed_no_merge') ?? 0);
  return {
    total,
    counts: Object.fromEntries([...counts].sort(([, one], [, other]) => other - one)),
    decided,
    merge_rate: decided > 0 ? merged / decided : null,
    months: [...months.values()],
    latest: latest.map((row) => endingIn(row, sources)),
  };
}

/** The run's record says more than its row, for as long as it is kept. */
function endingIn(row: MergeOutcome, { runs, costs }: Sources): LatestEnding {
  const { repo, outcome, pr_url, closed_at, run_id, issue_number, reason } = row;
  const run = runs.find(({ id }) => id === run_id);
  const { scores = [], caps = [], weak = [] } = run ? progressOf(run) : {};
  return {
    repo,
    outcome,
    pr_url,
    closed_at,
    issue: run?.issue ?? (issue_number ? { number: issue_number } : null),
    reason: run?.ending ? endingOf(run) : (reason ?? ''),
    scores,
    caps,
    weak,
    cost: costs.get(run_id ?? '') ?? null,
  };
}
