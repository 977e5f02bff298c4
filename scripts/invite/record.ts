// What a run has agreed, made and found. The spec files and the status comment are written from it.

import type { BriefingAnswer } from '../../schemas/types/answers/briefing.ts';
import type { InspectionAnswer } from '../../schemas/types/answers/inspection.ts';
import type { Plan } from '../../schemas/types/answers/plan.ts';
import type { Goal } from './comments/goal.ts';
import type { Stance } from './comments/stance.ts';
import type { ProbedFinding } from './probes.ts';

/** Who said it, and where. */
export interface Source {
  by: string;
  url: string;
  /** Otherwise their words are for the model alone, and what we publish links to them. */
  isQuotable: boolean;
}

export interface Contribution {
  goal: Goal & Source & { at?: string };
  /** The goals that came before it. */
  replaced?: Omit<Source, 'isQuotable'>[];
  skipped: { node: string; by: string }[];
  context?: string[];
  plan?: Plan;
  feedback: (Source & { node: string; stance: Stance; text: string })[];
  /** Each time that the work was sent back, and why. A person's doing is no failure. */
  returns: { node: string; points: string[]; isPersons?: boolean }[];
  waivers?: (Omit<Source, 'isQuotable'> & { criterion: number })[];
  /** What the first commit says of the whole change, once a request has added another. */
  headline?: { subject: string; body?: string };
  probed?: ProbedFinding[];
  results?: Results;
}

/** All of it is about one commit, and goes with it. */
export interface Results {
  commit: string;
  /** Written from the receipts. */
  testing: string;
  /** For each criterion, in order. */
  evidence?: string[];
  /** The numbers of the criteria that could not be observed. Their evidence says why. */
  unobserved?: number[];
  reviews: Record<string, InspectionAnswer>;
  briefing?: BriefingAnswer;
}

export function resultsOf({ results }: Contribution): Results {
  if (results) return results;
  throw new Error('a step that needs receipts was reached without them');
}

/** The numbers of the criteria that could not be observed, and that nobody has waived. */
export function unwaived({ results, waivers = [] }: Contribution): number[] {
  return (results?.unobserved ?? []).filter((number) => !waivers.some(({ criterion }) => criterion === number));
}
