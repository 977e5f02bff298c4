// @generated from schemas/answers/check-waits.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Which of a pull request's unfinished or red checks only wait for a person.
 */
export interface CheckWaitsAnswer {
  /**
   * Leave out a check that is still at work, or that found a fault
   *
   * @maxItems 100
   */
  waiting: {
    check: number;
    /**
     * maintainer: their review, label or permission. agreement: the author signing one, such as a CLA
     */
    for: 'maintainer' | 'agreement';
    /**
     * Its words that say so
     */
    quote: string;
  }[];
}
