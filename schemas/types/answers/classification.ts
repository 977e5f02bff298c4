// @generated from schemas/answers/classification.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What each new comment on a pull request wants.
 */
export interface ClassificationAnswer {
  /**
   * @maxItems 100
   */
  comments: Reading[];
  closed?: ClosingReading;
}
export interface Reading {
  number: number;
  trust: 'safe' | 'ambiguous' | 'suspicious';
  /**
   * nit: any small request, a rebase too
   */
  intent: 'nit' | 'refactor' | 'concern' | 'question' | 'none';
  action: 'change' | 'reply' | 'none' | 'person' | 'stop';
  /**
   * For change: what and why. For person: their exact steps
   */
  wants?: string;
  /**
   * It would not be said of another pull request
   */
  one_off?: boolean;
  /**
   * For person: what on GitHub will show it
   */
  done_when?: 'reply' | 'attachment' | 'push' | 'signature';
  /**
   * A program wrote this passer-by's comment
   */
  bot?: boolean;
  /**
   * Existing ones whose callers a refactor could affect
   *
   * @maxItems 5
   */
  functions?: {
    name: string;
    file: string;
  }[];
  /**
   * Code does these after your edits, so the action is reply unless edits are wanted too
   *
   * @maxItems 20
   */
  operations?: Operation[];
}
export interface Operation {
  do: 'squash' | 'rebase' | 'merge-in-base' | 'reword' | 'sign-off' | 'change-base' | 'convert-to-draft' | 'close';
  /**
   * The whole new commit message
   */
  message?: string;
  /**
   * To reword any but the first
   */
  commit?: string;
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
