import type { Ending } from '../../schemas/types/run.ts';
import { estimateMerge, type MergeEstimate } from '../estimate/estimate.ts';
import { clip } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { recordOutcome } from '../state/outcomes.ts';
import { issue, plan, project } from './facts.ts';

/** It rests on the records as they were when the run began, so it can be compared with what happened. */
export function estimateOf(step: Step): MergeEstimate {
  const { outsiderRecord, ownRecord, stars } = project.of(step);
  return estimateMerge({
    repo_merged: outsiderRecord.merged,
    repo_closed: outsiderRecord.closed,
    own_merged: ownRecord.merged,
    own_closed: ownRecord.closed,
    stars,
    kind: plan.find(step)?.kind,
  });
}

export function hasHistory(step: Step): boolean {
  const { outsiderRecord, ownRecord } = project.of(step);
  return [outsiderRecord, ownRecord].some(({ merged, closed }) => merged + closed > 0);
}

/** When GitHub closed or merged the pull request, which may be long before a sync saw it. */
export const closedAt = fact<string>('closed_at');

/** An issue counts as tried only once work on it was possible. */
export function logOutcome(step: Step, { outcome, reason }: Ending): void {
  const { run, repo, now } = step;
  const wasTried = issue.find(step) !== undefined || outcome === 'already_fixed';
  const row = {
    pr_url: run.pull_request?.url ?? null,
    repo,
    outcome,
    final_scores: run.scores.at(-1)?.dimensions ?? null,
    iterations: run.iteration,
    closed_at: closedAt.find(step) ?? now().toISOString(),
    run_id: run.id,
    issue_number: (wasTried && run.issue?.number) || null,
    ...(run.pull_request && project.find(step) && { predicted: estimateOf(step) }),
    reason: clip(reason.split('\n')[0] ?? '', 300),
  };
  recordOutcome(row, now());
}
