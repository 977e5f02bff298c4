// @generated from schemas/config.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The person's settings. A repo never supplies any of them.
 */
export interface ConfigFile {
  /**
   * For editors that check JSON. It is not read.
   */
  $schema?: string;
  /**
   * Whether each public step waits for approval. auto counts only where the repo's policy does not ask for a human.
   */
  publish?: 'ask' | 'auto';
  /**
   * The most pull requests that superhuman has open at once, over all repos.
   */
  maxOpenPullRequests?: number;
  /**
   * The most that it has open in one repo. A project's own limit counts those made by hand too.
   */
  maxOpenPerRepo?: number;
  /**
   * Repos whose commands may run where there is no sandbox.
   */
  trustedRepos?: string[];
  /**
   * For each repo, the names of the variables of yours that its commands get while they have no network.
   */
  testVariables?: {
    [k: string]: string[];
  };
  /**
   * Seconds that a repo's command may take, by kind.
   */
  timeLimits?: {
    /**
     * Installing dependencies.
     */
    setup?: number;
    /**
     * Linters and formatters.
     */
    lint?: number;
    /**
     * Unit tests.
     */
    unit?: number;
    /**
     * Integration tests.
     */
    integration?: number;
    /**
     * Anything else.
     */
    other?: number;
  };
  /**
   * GitHub logins whose comments may steer the invited loop.
   */
  authorizedUsers?: string[];
  /**
   * The phrases that give each command in a comment. By default, the command after superhuman or the-loop.
   */
  keywords?: {
    /**
     * Join the work on an issue or pull request.
     */
    contribute?: string[];
    /**
     * Take an issue to a pull request.
     */
    start?: string[];
    /**
     * Carry out what was agreed.
     */
    execute?: string[];
    /**
     * Hold the run.
     */
    pause?: string[];
    /**
     * Carry on after a pause.
     */
    resume?: string[];
    /**
     * End the run.
     */
    stop?: string[];
  };
  /**
   * What the watcher follows, and its limits.
   */
  watch?: {
    /**
     * The repos whose comments are read.
     */
    repos?: string[];
    /**
     * Seconds between looks at GitHub.
     */
    intervalSeconds?: number;
    /**
     * The most runs worked on at once.
     */
    maxConcurrent?: number;
    /**
     * The most turns for one start of the model.
     */
    maxTurns?: number;
    /**
     * The most minutes for one start of the model.
     */
    maxMinutes?: number;
    /**
     * The most US dollars, as Claude Code reckons them, for all of the watcher's sessions on one run.
     */
    maxUsdPerRun?: number;
    /**
     * The same for all runs in any 24 hours.
     */
    maxUsdPerDay?: number;
    /**
     * How often the model is started again for a run that makes no progress.
     */
    maxRestarts?: number;
  };
}
