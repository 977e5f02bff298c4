// @generated from schemas/merge_outcome.schema.json by `npm run types`. DO NOT EDIT.

/**
 * How one contribution ended. The last row for a pull request wins.
 */
export interface MergeOutcome {
  /**
   * The pull request, or null if the run published nothing.
   */
  pr_url: string | null;
  /**
   * The repo, as owner/name.
   */
  repo: string;
  /**
   * How it ended. The older words rejected and stale are read as closed_no_merge and abandoned.
   */
  outcome:
    | 'merged'
    | 'closed_no_merge'
    | 'abandoned'
    | 'suspicious_halt'
    | 'merge_ready'
    | 'plateau'
    | 'iteration_cap'
    | 'impact_audit_blocked'
    | 'crash'
    | 'no_eligible_issue'
    | 'already_fixed'
    | 'policy_refused'
    | 'declined'
    | 'no_tests'
    | 'undeliverable';
  /**
   * The last score of each dimension.
   */
  final_scores: {
    [k: string]: number | null;
  } | null;
  /**
   * How many iterations it took.
   */
  iterations: number | null;
  /**
   * When it ended.
   */
  closed_at: string;
  /**
   * The run. It identifies the row where there is no pull request.
   */
  run_id?: string;
  /**
   * The issue that was worked on.
   */
  issue_number?: number | null;
  /**
   * The merge estimate made beforehand.
   */
  predicted?: {
    /**
     * The chance of a merge.
     */
    p: number;
    /**
     * The lower end of the interval.
     */
    low: number;
    /**
     * The upper end of the interval.
     */
    high: number;
  };
  /**
   * Why it ended so.
   */
  reason?: string;
}
