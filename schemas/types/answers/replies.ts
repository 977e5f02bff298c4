// @generated from schemas/answers/replies.schema.json by `npm run types`. DO NOT EDIT.

export type Claim =
  'edit' | 'squash' | 'rebase' | 'merge-in-base' | 'reword' | 'sign-off' | 'change-base' | 'convert-to-draft' | 'close';

/**
 * The words of one round of review.
 */
export interface RepliesAnswer {
  /**
   * @maxItems 200
   */
  replies: {
    to: number;
    text: string;
    /**
     * All that it says was done in this round
     */
    claims?: Claim[];
  }[];
  /**
   * On a failing check, say. Rarely needed
   */
  comment?: string;
  /**
   * As claims, for comment
   */
  comment_claims?: Claim[];
  /**
   * Other passages of the description that are no longer true, such as a file's name
   *
   * @maxItems 20
   */
  corrections?: {
    from: string;
    to: string;
  }[];
  /**
   * Only if the old one is no longer true, or a maintainer asks
   */
  title?: string;
  /**
   * Likewise, as though the change had always been so
   */
  summary?: string;
}
