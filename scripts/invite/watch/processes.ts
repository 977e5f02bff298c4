// The watcher does no heavy work itself. A process of its own walks each run, and Claude Code answers its briefs.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Failure } from '../../lib/errors.ts';
import { pluginPath } from '../../lib/plugin.ts';
import { MINUTE } from '../../lib/time.ts';
import type { Config } from '../../state/config.ts';
import { makePrivateDir } from '../../state/disk.ts';
import { runDir } from '../../state/paths.ts';

const TOOLS = 'Bash,Read,Edit,Write,Grep,Glob,Agent';
/** How a session's result tells of a lost connection, a lapsed login or plan, a usage limit or a fault of the service. */
const OUTAGE = /"terminal_reason":"api_error".*"api_error_status":(?:null|40[1238]|429|5\d\d)/;
/** The watcher may itself have been started from Claude Code. */
const NO_SESSION = { CLAUDECODE: undefined, CLAUDE_PID: undefined, CLAUDE_CODE_SESSION_ID: undefined };

/** Takes the run as far as code can. An error is left in its record. False if it could not even be resumed. */
export async function walkInChild(run: string, cancelSignal: AbortSignal): Promise<boolean> {
  const args = [pluginPath('bin/superhuman'), 'next', '--run', run, '--detached'];
  const options = { cwd: runDir(run), env: NO_SESSION, stdio: 'ignore', reject: false, cancelSignal } as const;
  return !(await execa(process.execPath, args, options)).failed;
}

export function modelLog(run: string): string {
  return join(runDir(run), 'logs', 'claude.log');
}

/**
 * One unattended session. It starts in an empty folder, since Claude Code runs the hooks of the one that it starts in,
 * and without the person's settings and servers, so that only what our guard allows goes through. It throws where
 * the model could not be reached, which is no fault of the run's.
 */
export async function askModel(run: string, limits: Config['watch'], cancelSignal: AbortSignal): Promise<void> {
  makePrivateDir(join(runDir(run), 'logs'));
  const cwd = mkdtempSync(join(runDir(run), 'empty-'));
  const prompt = `Run \`superhuman next --run ${run}\`. It prints a brief. Follow each brief in turn until one says that the run has ended or waits for somebody. Nobody is here to answer questions or to approve.`;
  const flags = {
    '--plugin-dir': pluginPath(),
    '--tools': TOOLS,
    '--setting-sources': '',
    '--permission-mode': 'dontAsk',
    '--output-format': 'json',
    '--max-turns': String(limits.maxTurns),
  };
  const log = { file: modelLog(run), append: true };
  const { code, stdout } = await execa(
    'claude',
    [...Object.entries(flags).flat(), '--strict-mcp-config', '-p', prompt],
    {
      cwd,
      env: NO_SESSION,
      stdin: 'ignore',
      stdout: ['pipe', log],
      stderr: log,
      timeout: limits.maxMinutes * MINUTE,
      reject: false,
      cancelSignal,
    },
  );
  rmSync(cwd, { recursive: true, force: true });
  if (code === 'ENOENT') {
    throw new Failure('refused', '`claude` is not on the PATH.', 'Install Claude Code and log in.');
  }
  if (OUTAGE.test(stdout)) {
    throw new Failure(
      'held',
      `The model is not available: see ${modelLog(run)}.`,
      'It is tried again at the next poll.',
    );
  }
}
