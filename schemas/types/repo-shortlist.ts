// @generated from schemas/repo-shortlist.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Repos worth contributing to, best first.
 */
export interface RepoShortlist {
  /**
   * When this was worked out.
   */
  generated_at: string;
  /**
   * What was searched for.
   */
  criteria?: {
    [k: string]: unknown;
  };
  /**
   * How many repos reached each stage.
   */
  coverage?: {
    /**
     * Found by the search.
     */
    candidates: number;
    /**
     * Left after the filters.
     */
    survivors: number;
    /**
     * Given a score.
     */
    scored: number;
    /**
     * Listed here.
     */
    returned: number;
  };
  /**
   * The shortlist.
   */
  repos: ShortlistedRepo[];
  /**
   * Repos that a gate ruled out.
   */
  dropped?: DroppedRepo[];
  /**
   * Repos that GitHub failed to answer for, or was too slow for. They are asked about when the list needs more.
   */
  unchecked?: string[];
}
export interface ShortlistedRepo {
  /**
   * The repo, as owner/name.
   */
  repo: string;
  /**
   * Higher is better.
   */
  scores: {
    /**
     * The weighted total.
     */
    final: number;
    /**
     * How soon maintainers reply and merge.
     */
    responsiveness?: number;
    /**
     * How good the open issues are.
     */
    opportunity_quality?: number;
    /**
     * How outsiders have fared.
     */
    outside_contributor_track?: number;
    /**
     * How open the policy is to AI help.
     */
    ai_friendliness?: number;
  };
  /**
   * The place in the list, from 1.
   */
  rank?: number;
  /**
   * Stars on GitHub.
   */
  stars?: number;
  /**
   * The main language.
   */
  language?: string | null;
  /**
   * Topics on GitHub.
   */
  topics?: string[];
  /**
   * The repo's own description.
   */
  description?: string | null;
  /**
   * Comments, including any use of the person's notes.
   */
  notes?: string | null;
  /**
   * The most promising open issue.
   */
  best_issue?: {
    /**
     * The issue's number.
     */
    number: number;
    /**
     * The issue's page.
     */
    url: string;
    /**
     * The issue's title.
     */
    title?: string;
  } | null;
  /**
   * The facts behind the scores, in our own words.
   */
  reasons?: string[];
  /**
   * The chance that a pull request from the person is merged.
   */
  estimate?: {
    /**
     * The chance.
     */
    p: number;
    /**
     * The lower end of its 90% interval.
     */
    low: number;
    /**
     * The upper end of its 90% interval.
     */
    high: number;
  };
}
export interface DroppedRepo {
  /**
   * The repo, as owner/name.
   */
  repo: string;
  /**
   * The gate that it failed.
   */
  reason: string;
}
