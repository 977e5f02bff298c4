// @generated from schemas/answers/request.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the person wants changed before they approve.
 */
export interface RequestAnswer {
  about: 'code' | 'text';
  /**
   * Their words
   */
  note: string;
}
