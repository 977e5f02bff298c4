// @generated from schemas/answers/change.schema.json by `npm run types`. DO NOT EDIT.

/**
 * What the builder says of its edits. When revising, a field that is left out keeps its value.
 */
export interface ChangeAnswer {
  /**
   * Of the commit
   */
  subject?: string;
  /**
   * Why, in a sentence or two
   */
  body?: string;
  test?: ProofTest;
  /**
   * Those of the base that you removed or altered
   *
   * @maxItems 50
   */
  changed_tests?: {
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
   * In place of test: why none can show it
   */
  untestable?: string;
  /**
   * What you did not act on, and why; begin with a finding's number
   *
   * @maxItems 20
   */
  declined?: string[];
  /**
   * Cases of the issue that no small change cures
   *
   * @maxItems 5
   */
  limits?: string[];
  /**
   * Give this alone if a check fails for another cause than your change: what shows that
   */
  not_my_change?: string;
  /**
   * In place of all else
   */
  stop?: {
    why: 'already_fixed' | 'unclear' | 'too_large' | 'suspicious';
    reason: string;
  };
}
/**
 * Must fail on the old code, so it cannot use what the fix adds
 */
export interface ProofTest {
  /**
   * Runs only it or its file
   */
  command: string;
  /**
   * Tests and fixtures that you wrote
   *
   * @minItems 1
   * @maxItems 50
   */
  files: string[];
  /**
   * The issue is that a name or file is missing
   */
  absence_is_the_bug?: boolean;
  /**
   * Commands to run first, if the project's build is not enough
   *
   * @maxItems 5
   */
  prepare?: string[];
}
