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
  recipe?: KeptRecipe;
  /**
   * Commands that can run here, in order.
   */
  local_runnable: CiCommand[];
  /**
   * Checks that only CI can run.
   */
  not_local_runnable: RemoteCheck[];
}
/**
 * The last recipe that worked. Only a run writes it.
 */
export interface KeptRecipe {
  /**
   * The digest of the guide, manifests and workflows for which it was written.
   */
  inputs: string;
  /**
   * The recipe, in the shape of answers/commands.schema.json.
   */
  steps: {
    [k: string]: unknown;
  };
}
export interface CiCommand {
  /**
   * A short name for the command, unique in this list.
   */
  name: string;
  /**
   * A line of Bash.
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
}
export interface ResultLines {
  /**
   * A line for a pass.
   */
  passed: string;
  /**
   * For a failure.
   */
  failed?: string;
  /**
   * For a skip.
   */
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
