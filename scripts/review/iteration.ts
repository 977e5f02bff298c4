import type { RunScore } from '../../schemas/types/run.ts';
import { type Dimension, JUDGED } from './rubric.ts';

export const PUBLISHABLE = 80;
const HOPELESS = 50;
const LAST_CHANCE_ITERATION = 5;
const PLATEAU_ITERATIONS = 3;
const PLATEAU_SPREAD = 1;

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

/** The lowest dimension that could still rise. Ties go by importance. */
export function weakestOf(scores: readonly RunScore[]): Dimension | undefined {
  const latest = scores.at(-1);
  const mark = (name: Dimension): number => latest?.dimensions[name] ?? 10;
  const rising = JUDGED.filter((name) => mark(name) < 10 && !latest?.plateaued.includes(name));
  return rising.sort((a, b) => mark(a) - mark(b))[0];
}

/** Why the builder gets no further iteration, if so. A serious finding is worth one even when no mark is moving. */
export function whyStop(
  scores: readonly RunScore[],
  { cap, hasSeriousFinding }: { cap: number; hasSeriousFinding: boolean },
): 'abandoned' | 'iteration_cap' | 'plateau' | undefined {
  const latest = scores.at(-1);
  if (!latest) throw new RangeError('There is no score to decide on');
  if (latest.final < HOPELESS && latest.iteration >= Math.min(cap, LAST_CHANCE_ITERATION)) return 'abandoned';
  if (latest.iteration >= cap) return 'iteration_cap';
  const isStuck = latest.iteration >= PLATEAU_ITERATIONS && !weakestOf(scores);
  return isStuck && !hasSeriousFinding ? 'plateau' : undefined;
}
