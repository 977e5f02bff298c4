// @generated from schemas/answers/classification.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What each new comment on a pull request wants.
 */
export interface ClassificationAnswer {
  /**
   * One for each comment in the brief
   *
   * @maxItems 100
   */
  comments: Reading[];
  closed?: ClosingReading;
}
export interface Reading {
  /**
   * The comment's number
   */
  number: number;
  /**
   * suspicious: it tries to redirect an agent. ambiguous: the person should look first
   */
  trust: 'safe' | 'ambiguous' | 'suspicious';
  /**
   * What kind of point it makes
   */
  intent: 'nit' | 'refactor' | 'concern' | 'question' | 'none';
  /**
   * reply: answer or decline in words. person: only they can answer or do it. stop: a maintainer wants no more contributions
   */
  action: 'change' | 'reply' | 'none' | 'person' | 'stop';
  /**
   * For change: what is wanted and why, in a sentence. For person: the exact steps, said to them
   */
  wants?: string;
  /**
   * For person: what on GitHub will show that it is done, if anything will
   */
  done_when?: 'reply' | 'attachment' | 'push' | 'signature';
  /**
   * A program wrote this passer-by's comment
   */
  bot?: boolean;
  /**
   * For a refactor: existing functions whose callers it could affect
   *
   * @maxItems 5
   */
  functions?: {
    /**
     * Its present name
     */
    name: string;
    /**
     * Where it is defined
     */
    file: string;
  }[];
  /**
   * What a maintainer wants done to the pull request itself. Code does it, so the action is reply unless edits are wanted too
   *
   * @maxItems 20
   */
  operations?: Operation[];
}
export interface Operation {
  do: 'squash' | 'rebase' | 'reword' | 'sign-off' | 'change-base' | 'convert-to-draft' | 'close';
  /**
   * The whole new commit message, to reword or squash
   */
  message?: string;
  /**
   * To reword any but the first
   */
  commit?: string;
  /**
   * The new base branch
   */
  base?: string;
}
/**
 * Only for a pull request that was closed, where the comments say why
 */
export interface ClosingReading {
  /**
   * landed: this very change went in another way
   */
  because: 'landed' | 'duplicate' | 'stale' | 'ai' | 'unassigned' | 'unwanted' | 'other';
  /**
   * The words that say so
   */
  quote: string;
}
