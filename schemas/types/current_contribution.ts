// @generated from schemas/current_contribution.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The contribution under way in a repo, and the lease that keeps other runs out.
 */
export interface CurrentContribution {
  /**
   * The repo, as owner/name.
   */
  repo: string;
  /**
   * The issue being fixed, or null until one is chosen.
   */
  issue_number: number | null;
  /**
   * The working branch, or null until there is one.
   */
  branch: string | null;
  /**
   * The current round of scoring and improving.
   */
  iteration: number;
  /**
   * The agent that holds the repo, or null if it is free.
   */
  lock_holder: string | null;
  /**
   * Which run holds the repo, and until when.
   */
  lease?: Lease | null;
  /**
   * The run that this contribution belongs to. It stays after the lease is released.
   */
  run_id?: string;
  /**
   * Recent runs that lost the lease to another run or to the person. They may not take it again.
   */
  evicted_runs?: string[];
  /**
   * The cap on iterations.
   */
  max_iterations?: number | null;
  /**
   * The score at which improving stops.
   */
  score_threshold?: number | null;
  /**
   * When the contribution began.
   */
  started_at?: string | null;
  /**
   * The pull request, or null until it is opened.
   */
  pr_url?: string | null;
  /**
   * Every score so far, oldest first.
   */
  scores: ScoreEntry[];
}
export interface Lease {
  /**
   * The run that holds the repo.
   */
  run_id: string;
  /**
   * When the run took the lease.
   */
  acquired_at: string;
  /**
   * When the run last showed that it was alive.
   */
  heartbeat_at: string;
  /**
   * When another run may take the repo.
   */
  expires_at: string;
}
export interface ScoreEntry {
  /**
   * The iteration that was scored.
   */
  iteration: number;
  /**
   * When it was scored.
   */
  ts: string;
  /**
   * Each dimension, from 0 to 10.
   */
  dimensions: {
    [k: string]: number;
  };
  /**
   * The weighted total.
   */
  raw: number;
  /**
   * The total after caps.
   */
  final: number;
  /**
   * Dimensions that have stopped moving.
   */
  plateaued?: string[];
  /**
   * Caps that held the score down.
   */
  caps_applied?: string[];
  /**
   * The scorer's comments, as one text or by topic.
   */
  notes?:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
}
