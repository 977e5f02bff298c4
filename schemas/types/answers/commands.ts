// @generated from schemas/answers/commands.schema.json by `npm run types`. DO NOT EDIT.

/**
 * A recipe: how a project is set up and checked.
 */
export interface CommandsAnswer {
  /**
   * Runtimes and servers, as {"node": "22.13"}; also ">=20" or "*". Linters and packages belong in setup
   */
  tools?: {
    [k: string]: string;
  };
  /**
   * Lines of Bash, each run from the top of the checkout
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
   * Runs the main suite; null if the project has no tests
   */
  test?: string | null;
  /**
   * Further suites
   *
   * @maxItems 12
   */
  more_tests?: string[];
  /**
   * An example of running one test file
   */
  test_some?: string;
  /**
   * For every command
   */
  env?: {
    [k: string]: string;
  };
  /**
   * Servers to start with each run of tests; keep their data in $TMPDIR
   *
   * @maxItems 4
   */
  services?: {
    start: string;
    port: number;
  }[];
  /**
   * Globs of a large workspace's package folders. A test with {dir} or {name} runs for each one affected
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
   * Each check of the project's that this omits, and why
   *
   * @maxItems 20
   */
  left_out?: string[];
  /**
   * What you need of the person, if only they can help. The run waits
   */
  ask?: string;
}
