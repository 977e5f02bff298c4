// What has happened so far, in figures.

import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import { endingOf } from '../follow/account.ts';
import type { Sources } from './sources.ts';
import type { Work } from './work.ts';
import { progressOf } from './work.ts';

export interface PhaseTime {
  phase: string;
  seconds: number;
  /** How often the phase ran. */
  count: number;
}

export interface Month {
  /** YYYY-MM, in UTC. */
  month: string;
  merged: number;
  closed: number;
  other: number;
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

/** Decided pull requests that had an estimate: how many merges the estimates add up to, and how many there were. */
export interface Tally {
  count: number;
  estimated: number;
  merged: number;
}

export interface Calibration extends Tally {
  bands: (Tally & { from: number; to: number })[];
}

const MONTHS = 12;
const LATEST = 5;
const BANDS = 5;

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

export function summarizeOutcomes(sources: Sources, now: Date): Outcomes {
  const { outcomes: rows } = sources;
  const counts: Outcomes['counts'] = {};
  for (const { outcome } of rows) counts[outcome] = (counts[outcome] ?? 0) + 1;
  const { merged = 0, closed_no_merge = 0 } = counts;
  const decided = merged + closed_no_merge;
  return {
    total: rows.length,
    counts: Object.fromEntries(Object.entries(counts).sort(([, one], [, other]) => other - one)),
    decided,
    merge_rate: decided > 0 ? merged / decided : null,
    months: byMonth(rows, now),
    latest: rows
      .slice(-LATEST)
      .reverse()
      .map((row) => endingIn(row, sources)),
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

function byMonth(rows: readonly MergeOutcome[], now: Date): Month[] {
  const months = new Map<string | undefined, Month>();
  for (let back = MONTHS - 1; back >= 0; back--) {
    const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7);
    months.set(month, { month, merged: 0, closed: 0, other: 0 });
  }
  for (const { outcome, closed_at } of rows) {
    const inUtc = closed_at.endsWith('Z') ? closed_at : new Date(closed_at).toJSON();
    const month = months.get(inUtc?.slice(0, 7));
    if (month) month[outcome === 'merged' ? 'merged' : outcome === 'closed_no_merge' ? 'closed' : 'other']++;
  }
  return [...months.values()];
}

export function calibrate(rows: readonly MergeOutcome[]): Calibration {
  const whole: Tally = { count: 0, estimated: 0, merged: 0 };
  const bands = Array.from({ length: BANDS }, (_, index) => ({
    from: index / BANDS,
    to: (index + 1) / BANDS,
    ...whole,
  }));
  for (const { outcome, predicted } of rows) {
    if (!predicted || (outcome !== 'merged' && outcome !== 'closed_no_merge')) continue;
    for (const tally of [whole, bands.findLast(({ from }) => from <= predicted.p)]) {
      if (!tally) continue;
      tally.count++;
      tally.estimated += predicted.p;
      tally.merged += Number(outcome === 'merged');
    }
  }
  return { ...whole, bands: bands.filter(({ count }) => count > 0) };
}
