import { existsSync, readFileSync } from 'node:fs';
import { CommandRefused, type CommandResult, runCommand } from '../exec/command.ts';
import type { Limits } from '../exec/sandbox/limits.ts';
import type { Workspace } from '../exec/workspace.ts';
import { commandGist } from '../lib/terminal.ts';
import { type Check, isTest } from './check.ts';
import { MAX_BYTES, requestReports } from './results/request.ts';
import { type Results, resultsOf, tally } from './results/results.ts';
import { whyNotStarted } from './test-log.ts';

/** While an untimed command makes progress, it gets this many times its limit, and at most an hour. */
const PATIENCE = 20;
const MAX_SECONDS = 3600;
/** Once timed, it gets this many times what it took, and as much again while it makes progress. */
const MARGIN = 2;
/** Where the middle of a log is missing, a new failure could hide behind an old one. */
const LEFT_OUT = /^\[\d+ bytes left out\]$/m;

/** One run of a check. */
export interface Attempt extends Pick<CommandResult, 'command' | 'seconds' | 'sandboxed' | 'output' | 'timedOut'> {
  exitCode: number;
  /** It exited with 0. */
  passed: boolean;
  /** Why it says nothing about the code, as a clause. */
  obstacle?: string;
  /** Empty for all but tests. */
  results: Results;
  /** Absent if the gate refused it. */
  log?: string;
}

/** The same in the check tree, with its output left in its log. */
export interface Ran extends Omit<Attempt, 'output'> {
  /** The tracked files that it changed. They have been put back. */
  rewrote: string[];
}

export interface AttemptOptions {
  network?: boolean;
  /** How long it took on the base. */
  usualSeconds?: number;
}

export async function attempt(workspace: Workspace, check: Check, options: AttemptOptions = {}): Promise<Attempt> {
  const request = isTest(check) ? await requestReports(workspace, check) : undefined;
  const { shown: command = check.cmd, line = check.cmd, env = check.env } = request ?? {};
  const { cwd, results: templates } = check;
  workspace.progress(`Running ${commandGist(command)}`);
  try {
    const limits = limitsOf(check, options.usualSeconds);
    const result = await runCommand(workspace, line, {
      cwd,
      env,
      network: options.network,
      services: isTest(check),
      ...limits,
    });
    const passed = result.exitCode === 0;
    const reported = (await request?.reported()) ?? [];
    const read = (): Results => {
      if (!request) return tally([]);
      if (templates === 'exit') return tally([{ name: command, status: passed ? 'passed' : 'failed' }]);
      return resultsOf(result.output.replaceAll(`${workspace.checkout}/`, ''), { reported, templates });
    };
    const ended = { ...result, command, passed, results: read() };
    const isUnread = request && !passed && reported.length === 0 && LEFT_OUT.test(result.output);
    return {
      ...ended,
      obstacle: isUnread ? 'its log is over 64 MB, and it wrote no report' : obstacleOf(check, ended),
    };
  } catch (error) {
    if (!(error instanceof CommandRefused)) throw error;
    return { ...notRun(command, `the gate refused it (${error.reason})`), output: '' };
  }
}

export function notRun(command: string, obstacle: string): Ran {
  const nothing = { seconds: 0, sandboxed: true, timedOut: false, results: tally([]), rewrote: [] };
  return { ...nothing, command, exitCode: 126, passed: false, obstacle };
}

export function outputOf({ log }: Ran): string {
  return log && existsSync(log) ? readFileSync(log, 'utf8') : '';
}

function limitsOf({ timeout_s }: Check, usualSeconds: number | undefined): Limits {
  const timeoutSeconds = Math.max(timeout_s, (usualSeconds ?? 0) * MARGIN);
  const ceilingSeconds =
    usualSeconds === undefined ? Math.min(timeoutSeconds * PATIENCE, MAX_SECONDS) : timeoutSeconds * MARGIN;
  return { timeoutSeconds, ceilingSeconds, keptBytes: MAX_BYTES };
}

function obstacleOf(check: Check, { timedOut, seconds, passed, output, results }: Attempt): string | undefined {
  if (timedOut) return `it was stopped after ${Math.round(seconds)} s`;
  if (results.counts.passed > 0) return undefined;
  const cause = passed || results.failed.length > 0 ? undefined : whyNotStarted(output);
  // To find syntax errors and bad imports is what a linter or a build is for.
  if (!isTest(check)) return cause?.kind === 'missing' ? cause.clause : undefined;
  return cause?.clause ?? (results.counts.failed > 0 ? 'no test passes' : 'it reports on no test');
}
