// What the reviews of the unpublished work have come to.
import { evidence } from '../build/evidence.ts';
import { work } from '../contribution/facts.ts';
import { digestOf } from '../lib/digest.ts';
import { list, ours, type Prose, prose, quoteCode } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { placeOf, type TrackedFinding } from './findings.ts';

export interface Review {
  /** The last published commit at the time. By approving a later one the person has closed what was open. */
  anchor?: string;
  /** The commit that the last reviewer saw, and the `subjectOf` that review. */
  commit: string;
  subject: string;
  /** A subagent reviewed it, and not the model that wrote it. */
  isIndependent: boolean;
  count: number;
  tried?: string;
  findings: TrackedFinding[];
  limits: string[];
  /** The builder has had its say on this review. */
  isAnswered?: boolean;
  /** A probe that still failed has sent the work back once since this review. */
  wasSentBack?: boolean;
}

export const SELF_REVIEWED = 'No subagent reviewed this change. The main model did, so the review is not independent.';

export const review = fact<Review>('review');

export function reviewOf(step: Step): Review | undefined {
  const found = review.find(step);
  return found?.anchor === work.of(step).anchor ? found : undefined;
}

export function findingsOf(step: Step): TrackedFinding[] {
  return reviewOf(step)?.findings ?? [];
}

/** A review is of one commit and the test that is said to prove it. */
export function subjectOf(step: Step): string {
  const { receipt, proof } = evidence.of(step);
  return digestOf([receipt.commit, proof?.command]);
}

export function isReviewed(step: Step): boolean {
  return reviewOf(step)?.subject === subjectOf(step);
}

export function isBySubagent({ run }: Step): boolean {
  return ![undefined, run.driver_id].includes(run.phase?.subagent_id);
}

/** For the builder and for the next reviewer. */
export function describeFindings(findings: readonly TrackedFinding[]): Prose {
  return list(
    findings.map((finding) => {
      const { id, severity, kind, description, fix, refusals, upheld, probe, probeFails } = finding;
      const lines = [
        `${placeOf(finding)}: ${description}`,
        `Fix: ${fix}`,
        ...refusals.map((reason) => `Declined: ${reason}`),
        ...(upheld ? [`Kept open: ${upheld}`] : []),
      ];
      const shown = probe !== undefined && prose`, probe ${ours(probe)} ${probeFails ? 'fails' : 'now passes'}`;
      return prose`Finding ${id} (${severity} ${kind}${shown}):${quoteCode(lines.join('\n'), 8000)}`;
    }),
  );
}
