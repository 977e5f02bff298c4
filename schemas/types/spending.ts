// @generated from schemas/spending.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What Claude Code reported for one session that the watcher started.
 */
export interface Spending {
  /**
   * When the session ended.
   */
  ts: string;
  /**
   * The run that it worked on.
   */
  run_id: string;
  /**
   * The run's repo, as owner/name.
   */
  repo: string;
  /**
   * Read and written, cached ones included.
   */
  tokens: number;
  /**
   * Their price in US dollars, as Claude Code reckons it.
   */
  usd: number;
}
