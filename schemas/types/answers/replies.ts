// @generated from schemas/answers/replies.schema.json by `npm run types`. DO NOT EDIT.

export type Claim = 'edit' | 'squash' | 'rebase' | 'reword' | 'sign-off' | 'change-base' | 'convert-to-draft' | 'close';

/**
 * The words of one round of review.
 */
export interface RepliesAnswer {
  /**
   * Empty where the diff is answer enough
   *
   * @maxItems 200
   */
  replies: {
    /**
     * The comment's number
     */
    to: number;
    /**
     * The reply, in Markdown
     */
    text: string;
    /**
     * All that it says was done in this round: edit (of any file), or an operation
     */
    claims?: Claim[];
  }[];
  /**
   * A note that answers no comment, such as on a failing check. Rarely needed
   */
  comment?: string;
  /**
   * The same for comment
   */
  comment_claims?: Claim[];
  /**
   * A new title, only if the old one is no longer true or a maintainer asks
   */
  title?: string;
  /**
   * A new summary for the description, on the same terms
   */
  summary?: string;
}
