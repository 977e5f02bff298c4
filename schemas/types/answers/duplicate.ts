// @generated from schemas/answers/duplicate.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Which of the threads that were found is about the same thing.
 */
export interface DuplicateAnswer {
  /**
   * Its number
   */
  same: number | null;
}
