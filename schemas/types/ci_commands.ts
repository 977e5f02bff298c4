// @generated from schemas/ci_commands.schema.json by `npm run types`. DO NOT EDIT.

/**
 * The checks of a repo's CI, split by whether they can run on this machine.
 */
export interface CiCommands {
  /**
   * The repo, as owner/name.
   */
  repo: string;
  /**
   * When this was worked out.
   */
  generated_at: string;
  /**
   * The workflow files that were read.
   */
  workflows_scanned?: string[];
  /**
   * Commands that can run here, in order.
   */
  local_runnable: CiCommand[];
  /**
   * Checks that only CI can run.
   */
  not_local_runnable: RemoteCheck[];
}
export interface CiCommand {
  /**
   * A short name for the command, unique in this list.
   */
  name: string;
  /**
   * The command line. It is split into words and never given to a shell.
   */
  cmd: string;
  /**
   * Seconds after which the command is killed.
   */
  timeout_s: number;
  /**
   * Whether the allowlist let it pass when the repo was profiled.
   */
  allowlisted: boolean;
  /**
   * The folder to run in, relative to the checkout.
   */
  cwd?: string | null;
  /**
   * Whether it prepares the checkout or judges it. The default is check.
   */
  stage?: 'setup' | 'check';
  /**
   * What it is for, which picks its time limit.
   */
  category?: 'install' | 'build' | 'lint' | 'unit' | 'integration' | 'other';
  /**
   * Variables that CI sets for it.
   */
  env?: {
    [k: string]: string;
  };
  /**
   * A glob, from its folder, for the JUnit XML, TAP, TRX or JSON reports that a test command writes. The usual runners need none.
   */
  report?: string;
  /**
   * For a test runner of the project's own: templates for whole lines of its log, with {name} or {count} and any *. Or exit, where only its exit status speaks.
   */
  results?: 'exit' | ResultLines;
  /**
   * Globs for a workspace's package folders. It runs for each that a change can affect, with {dir} and {name} filled in.
   *
   * @maxItems 50
   */
  packages?: string[];
  /**
   * The workflow or manifest that it comes from.
   */
  source?: string;
  /**
   * The names of the installs and builds that its job runs first.
   */
  after?: string[];
  /**
   * Why a run leaves it out although it can run.
   */
  caveat?: string;
}
export interface ResultLines {
  passed: string;
  failed?: string;
  skipped?: string;
}
export interface RemoteCheck {
  /**
   * The job and the command, or the workflow.
   */
  name: string;
  /**
   * Why it cannot or must not run here.
   */
  reason: string;
  /**
   * The workflow or manifest that it comes from.
   */
  source?: string;
}
