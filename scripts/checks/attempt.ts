import type { CiCommand } from '../../schemas/types/ci_commands.ts';
import { undoRewrites } from '../exec/borrow.ts';
import { CommandRefused, type CommandResult, runCommand } from '../exec/command.ts';
import type { Workspace } from '../exec/workspace.ts';
import { commandGist } from '../lib/terminal.ts';
import { withoutMissingManager } from './managers.ts';
import { failingTests, someTestsPassed, whyNotStarted, whyToolIsMissing } from './test-log.ts';

const EARLY_STOPS: [runner: RegExp, option: RegExp][] = [
  [/\bpytest /, / (?:-x|--exitfirst|--maxfail[= ]\d+)(?!\S)/g],
  [/^go test |\b(?:unittest|rspec|jest|vitest|mocha) /, / (?:--?fail-?fast|--bail)(?:[= ]\d+)?(?!\S)/g],
];

/** A CI command or a smoke layer. */
export type Check = Pick<CiCommand, 'name' | 'cmd' | 'timeout_s' | 'cwd' | 'env' | 'stage' | 'category'>;

/** One run of a check. */
export interface Attempt extends Pick<CommandResult, 'command' | 'seconds' | 'sandboxed' | 'output'> {
  passed: boolean;
  /** Why it says nothing about the code, as a clause. */
  obstacle?: string;
  failing: string[];
  /** The tracked files that it changed. They have been put back. */
  rewrote: string[];
  /** Absent if the gate refused it. */
  log?: string;
}

export function isTest({ category }: Pick<Check, 'category'>): boolean {
  return category === 'unit' || category === 'integration';
}

/** A test command failed, and its log shows neither a test that failed nor one that passed. */
export function namesNoTest(check: Pick<Check, 'category'>, { passed, failing, output }: Attempt): boolean {
  return isTest(check) && !passed && failing.length === 0 && !someTestsPassed(output);
}

export async function attempt(workspace: Workspace, check: Check, network?: boolean): Promise<Attempt> {
  const { cwd, env, timeout_s: timeoutSeconds } = check;
  const cmd = withoutEarlyStop(withoutMissingManager(workspace, check.cmd));
  workspace.progress(`Running ${commandGist(cmd)}`);
  try {
    const result = await runCommand(workspace, cmd, { cwd, env, timeoutSeconds, network });
    const { exitCode, timedOut: _, ...facts } = result;
    const passed = exitCode === 0;
    const obstacle = passed ? undefined : obstacleOf(check, result);
    const failing = passed || check.category === 'lint' ? [] : failingTests(result.output);
    return { ...facts, passed, ...(obstacle && { obstacle }), failing, rewrote: await undoRewrites(workspace) };
  } catch (error) {
    if (!(error instanceof CommandRefused)) throw error;
    const obstacle = `the gate refused it (${error.reason})`;
    return { command: cmd, seconds: 0, sandboxed: true, output: '', passed: false, obstacle, failing: [], rewrote: [] };
  }
}

/** A runner that stops at a test which is red on the base too would hide every new failure behind it. */
function withoutEarlyStop(cmd: string): string {
  if (/^cargo (?:\+\S+ )?(?:test|nextest run)\b(?!.*-fail-fast)/.test(cmd))
    return cmd.replace(/(?= -- )|$/, ' --no-fail-fast');
  const stopping = EARLY_STOPS.find(([runner]) => runner.test(cmd))?.[1];
  return stopping ? cmd.replace(stopping, '') : cmd;
}

function obstacleOf(check: Check, { timedOut, output }: CommandResult): string | undefined {
  if (timedOut) return `it did not end within ${check.timeout_s} s`;
  if (someTestsPassed(output)) return undefined;
  // To find syntax errors and bad imports is what a linter or a build is for.
  return isTest(check) ? whyNotStarted(output) : whyToolIsMissing(output);
}
