// @generated from schemas/answers/commands.schema.json by `npm run types`. DO NOT EDIT.

/**
 * A recipe: how a project is set up and checked.
 */
export interface CommandsAnswer {
  /**
   * Runtimes and servers only, in a version that CI tests, as {"node": "22"}, ">=20" or "*"
   */
  tools?: {
    [k: string]: string;
  };
  /**
   * Lines of Bash, run from the top of a fresh clone
   *
   * @maxItems 12
   */
  setup?: string[];
  /**
   * @maxItems 12
   */
  build?: string[];
  /**
   * @maxItems 12
   */
  lint?: string[];
  /**
   * null if the project has none
   */
  test?: string | null;
  /**
   * @maxItems 12
   */
  more_tests?: string[];
  /**
   * An example for one file
   */
  test_some?: string;
  env?: {
    [k: string]: string;
  };
  /**
   * Started for tests, with data in $TMPDIR
   *
   * @maxItems 4
   */
  services?: {
    start: string;
    port: number;
  }[];
  /**
   * Globs of a large workspace, where a test with {dir} or {name} runs for each affected package
   *
   * @maxItems 20
   */
  packages?: string[];
  /**
   * For an unusual runner: glob of the JUnit XML or TAP files that it writes
   */
  report?: string;
  /**
   * Or its lines, as {"passed": "PASS {name}", "failed": "FAIL {name}: *"}, with {count} for totals; "exit" if it prints neither
   */
  results?:
    | {
        [k: string]: string;
      }
    | string;
  /**
   * Each of its checks that cannot run here, and why
   *
   * @maxItems 20
   */
  left_out?: string[];
  /**
   * What you need of the person, if only they can help. The run waits
   */
  ask?: string;
}
