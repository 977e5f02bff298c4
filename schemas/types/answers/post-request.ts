// @generated from schemas/answers/post-request.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person wants instead of a post as it stands.
 */
export interface PostRequestAnswer {
  /**
   * skip: post nothing, and go on
   */
  about?: 'text' | 'skip';
  /**
   * Their words
   */
  note: string;
}
