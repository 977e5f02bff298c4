// The watcher does no heavy work itself. A process of its own walks each run, and Claude Code answers its briefs.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Run } from '../../../schemas/types/run.ts';
import type { Spending } from '../../../schemas/types/spending.ts';
import { Failure, unlessThrown } from '../../lib/errors.ts';
import { pluginPath } from '../../lib/plugin.ts';
import { type Clock, MINUTE } from '../../lib/time.ts';
import type { Config } from '../../state/config.ts';
import { makePrivateDir } from '../../state/disk.ts';
import { runDir } from '../../state/paths.ts';
import { ORCHESTRATOR } from '../../state/roles.ts';
import { appendState } from '../../state/state.ts';
import { modelAndLoginSettings } from './settings.ts';

const TOOLS = 'Bash,Read,Edit,Write,Grep,Glob,Agent';
/** How a session's result tells of a lost connection, a lapsed login or plan, a usage limit or a failing service. */
const OUTAGE = /"terminal_reason":"api_error".*"api_error_status":(?:null|40[1238]|429|5\d\d)/;
/** The watcher may itself have been started from Claude Code. */
const NO_SESSION = { CLAUDECODE: undefined, CLAUDE_PID: undefined, CLAUDE_CODE_SESSION_ID: undefined };

const TOKEN_KINDS = ['inputTokens', 'outputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'];

interface Session {
  limits: Config['watch'];
  usd: number;
  cancelSignal: AbortSignal;
  now: Clock;
}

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
 * One unattended session, which may spend `usd`. It starts in an empty folder, since Claude Code runs the hooks of the
 * one that it starts in, and without the person's permissions and servers, so that only what our guard allows goes
 * through. It throws where the model could not be reached, which is no fault of the run's.
 */
export async function askModel(run: Run, { limits, usd, cancelSignal, now }: Session): Promise<'spent' | 'ended'> {
  const { id, repo } = run;
  const settings = JSON.stringify(modelAndLoginSettings());
  makePrivateDir(join(runDir(id), 'logs'));
  const folder = mkdtempSync(join(runDir(id), 'session-'));
  // They may hold a key, which other users could read on a command line.
  writeFileSync(join(folder, 'settings.json'), settings, { mode: 0o600 });
  const flags = {
    '--plugin-dir': pluginPath(),
    '--tools': TOOLS,
    '--setting-sources': '',
    '--settings': join(folder, 'settings.json'),
    '--permission-mode': 'dontAsk',
    '--output-format': 'json',
    '--max-turns': String(limits.maxTurns),
    '--max-budget-usd': String(usd),
  };
  const args = [...Object.entries(flags).flat(), '--strict-mcp-config', '-p', promptFor(id)];
  const log = { file: modelLog(id), append: true };
  const { code, stdout } = await execa('claude', args, {
    cwd: makePrivateDir(join(folder, 'empty')),
    env: NO_SESSION,
    stdin: 'ignore',
    stdout: ['pipe', log],
    stderr: log,
    timeout: limits.maxMinutes * MINUTE,
    // After any other signal it does not report what it spent.
    killSignal: 'SIGINT',
    reject: false,
    cancelSignal,
  });
  rmSync(folder, { recursive: true, force: true });
  const spent = unlessThrown(() => spendingIn(stdout));
  if (spent?.tokens) {
    const row = { ts: now().toISOString(), run_id: id, repo, ...spent };
    appendState('spending.jsonl', row, { role: ORCHESTRATOR, now: now() });
  }
  if (code === 'ENOENT') {
    throw new Failure('refused', '`claude` is not on the PATH.', 'Install Claude Code and log in.');
  }
  if (OUTAGE.test(stdout)) {
    throw new Failure(
      'held',
      `The model is not available: see ${modelLog(id)}.`,
      'It is tried again at the next poll.',
    );
  }
  return spent && spent.usd >= usd ? 'spent' : 'ended';
}

function promptFor(run: string): string {
  return (
    `Run \`superhuman next --run ${run}\`. It prints a brief. Follow each brief until one says that the run ` +
    'has ended or waits for somebody. Nobody is here to answer questions or to approve.'
  );
}

/** Unlike `usage`, `modelUsage` includes subagents. */
function spendingIn(output: string): Pick<Spending, 'tokens' | 'usd'> {
  const result: { total_cost_usd: number; modelUsage: Record<string, Record<string, number>> } = JSON.parse(output);
  const counts = Object.values(result.modelUsage).flatMap((usage) => TOKEN_KINDS.map((kind) => usage[kind] ?? 0));
  return { tokens: counts.reduce((sum, count) => sum + count, 0), usd: result.total_cost_usd };
}
