// @generated from schemas/answers/searches.schema.json by `npm run types`. DO NOT EDIT.

/**
 * Searches that would find an earlier report of the same thing.
 */
export interface SearchesAnswer {
  /**
   * One to four
   *
   * @minItems 1
   * @maxItems 4
   */
  searches: string[];
  vulnerability: boolean;
}
