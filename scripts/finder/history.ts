import type { MergeRecord } from '../github/record.ts';
import type { Repo } from '../lib/repo.ts';
import { latestOutcomes, type Outcome } from '../state/outcomes.ts';

/** These endings say nothing about the issue: the run broke, or stopped before the work began. */
const NOT_A_TRY: Outcome[] = ['crash', 'no_eligible_issue', 'policy_refused'];

/** What the person has done in a repo so far. */
export interface History {
  tried: ReadonlySet<number>;
  record: MergeRecord;
}

export function triedIssues(repo: Repo): ReadonlySet<number> {
  return historyReader()([repo]).tried;
}

/** Reads the log once. The result takes all the names that one repo has had. */
export function historyReader(): (names: Repo[]) => History {
  const outcomes = latestOutcomes();
  return (names) => {
    const rows = outcomes.filter(({ repo }) => names.includes(repo));
    const tries = rows.filter(({ outcome }) => !NOT_A_TRY.includes(outcome));
    const count = (wanted: Outcome): number => rows.filter(({ outcome }) => outcome === wanted).length;
    return {
      tried: new Set(tries.flatMap(({ issue_number }) => issue_number ?? [])),
      record: { merged: count('merged'), closed: count('closed_no_merge') },
    };
  };
}
