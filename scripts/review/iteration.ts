import type { RunScore } from '../../schemas/types/run.ts';
import { type Dimension, JUDGED } from './rubric.ts';

export const PUBLISHABLE = 80;
const EXCELLENT = 95;
const HOPELESS = 50;
const LAST_CHANCE_ITERATION = 5;
const PLATEAU_ITERATIONS = 3;
const PLATEAU_SPREAD = 1;

export type Decision =
  /** Weakest first. */
  | { next: 'review'; dimensions: Dimension[] }
  | { next: 'publish' }
  | { next: 'stop'; outcome: 'abandoned' | 'iteration_cap' | 'plateau' };

export function iterationCap(changedLines: number): number {
  if (changedLines <= 50) return 3;
  return changedLines <= 200 ? 6 : 10;
}

/** The dimensions that have stayed within a point for the last three iterations. */
export function plateaued(history: Record<string, number>[]): Dimension[] {
  if (history.length < PLATEAU_ITERATIONS) return [];
  return JUDGED.filter((dimension) => {
    const marks = history.slice(-PLATEAU_ITERATIONS).map((marksByName) => marksByName[dimension] ?? 0);
    return Math.max(...marks) - Math.min(...marks) <= PLATEAU_SPREAD;
  });
}

/** What follows the latest score. `spent` are dimensions whose review gave nothing in this iteration. */
export function decide(scores: RunScore[], cap: number, spent: readonly Dimension[] = []): Decision {
  const latest = scores.at(-1);
  if (!latest) throw new RangeError('There is no score to decide on');
  const settle = (outcome: 'iteration_cap' | 'plateau'): Decision =>
    latest.final >= PUBLISHABLE ? { next: 'publish' } : { next: 'stop', outcome };

  if (scores.length >= 2 && scores.slice(-2).every(({ final }) => final >= EXCELLENT)) return { next: 'publish' };
  if (latest.final < HOPELESS && latest.iteration >= Math.min(cap, LAST_CHANCE_ITERATION)) {
    return { next: 'stop', outcome: 'abandoned' };
  }
  if (latest.iteration >= cap) return settle('iteration_cap');

  const mark = (dimension: Dimension): number => latest.dimensions[dimension] ?? 0;
  const dimensions = JUDGED.filter(
    (dimension) => mark(dimension) < 10 && !latest.plateaued.includes(dimension) && !spent.includes(dimension),
  ).sort((a, b) => mark(a) - mark(b));
  return dimensions.length > 0 ? { next: 'review', dimensions } : settle('plateau');
}
