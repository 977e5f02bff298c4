// @generated from schemas/answers/change.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the builder says of its edits. When revising, a field that is left out keeps its value.
 */
export interface ChangeAnswer {
  /**
   * Commit subject
   */
  subject?: string;
  /**
   * Commit body
   */
  body?: string;
  test?: ProofTest;
  /**
   * Each existing test that you removed, skipped or made expect something else
   *
   * @maxItems 50
   */
  changed_tests?: {
    /**
     * Its name, or a part
     */
    test: string;
    reason: string;
  }[];
  /**
   * Files of the change that git ignores
   *
   * @maxItems 50
   */
  ignored_files?: string[];
  /**
   * In place of test: why no test can show this change
   */
  untestable?: string;
  /**
   * What you did not act on, and why; begin with a finding's number
   *
   * @maxItems 20
   */
  declined?: string[];
  /**
   * Cases of the issue that you know to be still wrong
   *
   * @maxItems 5
   */
  limits?: string[];
  /**
   * Give this alone if a check fails for another cause than your change: what shows that
   */
  not_my_change?: string;
  /**
   * Give this alone if you cannot go on
   */
  stop?: {
    why: 'already_fixed' | 'unclear' | 'too_large' | 'suspicious';
    reason: string;
  };
}
/**
 * The test that fails without the change
 */
export interface ProofTest {
  /**
   * Runs only that test or its file
   */
  command: string;
  /**
   * Test files and fixtures that you added or changed
   *
   * @minItems 1
   * @maxItems 50
   */
  files: string[];
  /**
   * Only if the issue is that a name or file is missing, so that the old code must fail for lack of it
   */
  absence_is_the_bug?: boolean;
  /**
   * Commands to run first, if the project's build is not enough
   *
   * @maxItems 5
   */
  prepare?: string[];
}
