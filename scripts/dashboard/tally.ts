// The log of outcomes in figures. It can be long, so each row is counted as it is read, and few are kept.
import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';

export interface Month {
  /** YYYY-MM, in UTC. */
  month: string;
  merged: number;
  closed: number;
  other: number;
}

/** Decided pull requests that had an estimate: how many merges the estimates add up to, and how many there were. */
interface Estimates {
  count: number;
  estimated: number;
  merged: number;
}

export interface Calibration extends Estimates {
  bands: (Estimates & { from: number; to: number })[];
}

const MONTHS = 12;
const LATEST = 5;
const BANDS = 5;
const NONE: Estimates = { count: 0, estimated: 0, merged: 0 };

/** It is given the rows the last first. */
export class OutcomeTally {
  total = 0;
  readonly counts = new Map<MergeOutcome['outcome'], number>();
  readonly latest: MergeOutcome[] = [];
  readonly months = new Map<string | undefined, Month>();
  readonly #whole = { ...NONE };
  readonly #bands = Array.from({ length: BANDS }, (_, at) => ({ from: at / BANDS, to: (at + 1) / BANDS, ...NONE }));

  constructor(now: Date) {
    for (let back = MONTHS - 1; back >= 0; back--) {
      const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7);
      this.months.set(month, { month, merged: 0, closed: 0, other: 0 });
    }
  }

  add(row: MergeOutcome): void {
    const { outcome, closed_at, predicted } = row;
    const kind = outcome === 'merged' ? 'merged' : outcome === 'closed_no_merge' ? 'closed' : 'other';
    if (this.total++ < LATEST) this.latest.push(row);
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
    const inUtc = closed_at.endsWith('Z') ? closed_at : new Date(closed_at).toJSON();
    const month = this.months.get(inUtc?.slice(0, 7));
    if (month) month[kind]++;
    if (!predicted || kind === 'other') return;
    for (const estimates of [this.#whole, this.#bands.findLast(({ from }) => from <= predicted.p)]) {
      if (!estimates) continue;
      estimates.count++;
      estimates.estimated += predicted.p;
      estimates.merged += Number(kind === 'merged');
    }
  }

  calibration(): Calibration {
    return { ...this.#whole, bands: this.#bands.filter(({ count }) => count > 0) };
  }
}
