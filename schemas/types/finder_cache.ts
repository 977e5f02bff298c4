// @generated from schemas/finder_cache.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What GitHub said in recent searches. The blocklist, cooldowns and tried issues are not applied to it.
 */
export interface FinderCache {
  /**
   * One for each set of queries, newest first.
   */
  searches: Search[];
}
export interface Search {
  /**
   * A fingerprint of the host and the queries.
   */
  key: string;
  /**
   * When the search was made.
   */
  generated_at: string;
  /**
   * The person's login.
   */
  viewer: string;
  /**
   * How many repos the queries matched, added up.
   */
  hits: number;
  /**
   * The repos taken from the results.
   */
  candidates: Candidate[];
}
export interface Candidate {
  /**
   * The repo, as owner/name.
   */
  repo: string;
  /**
   * The name that the search gave, where the repo has another now.
   */
  renamed_from?: string;
  /**
   * Stars on GitHub.
   */
  stars: number;
  /**
   * The main language.
   */
  language: string | null;
  /**
   * Topics on GitHub.
   */
  topics: string[];
  /**
   * The repo's own description.
   */
  description: string | null;
  /**
   * The gate that it failed. With neither this nor `findings`, it has not been checked.
   */
  dropped?: string;
  findings?: Findings;
}
/**
 * What was measured of a repo that passed every gate.
 */
export interface Findings {
  health: Health;
  /**
   * What keywords show of its AI policy.
   */
  ai: 'conditional' | 'unclear' | 'none';
  /**
   * When a run last met a ban here, if the file that stated it has changed since.
   */
  outdated_ban?: string;
  /**
   * Its open issues that no rule skips, best first.
   */
  issues: Opening[];
}
/**
 * How its pull requests fare.
 */
export interface Health {
  /**
   * The median wait for a first reply to an outsider's pull request.
   */
  reply_hours: number | null;
  /**
   * The median time until an outsider's pull request is merged.
   */
  merge_hours: number | null;
  /**
   * The share of merges by people that came from outsiders.
   */
  outsider_share: number;
  /**
   * Outsiders' pull requests in the sample that were merged.
   */
  outsiders_merged: number;
  /**
   * Those that were closed instead.
   */
  outsiders_closed: number;
}
export interface Opening {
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
  title: string;
  /**
   * Its merit, from 0 to 100.
   */
  score: number;
}
