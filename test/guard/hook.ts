import { join } from 'node:path';
import { vi } from 'vitest';
import { answer } from '../../scripts/guard/main.ts';
import { checkoutDir, stateRoot } from '../../scripts/state/paths.ts';
import { saveRun } from '../../scripts/state/runs.ts';
import { tempDir, writeFiles } from '../support/files.ts';

export const RUN = 'widget-1a2b3c';
export const DRIVER = { CLAUDE_PID: '4242' };

/** A run on acme/widget with a checkout, driven by the Claude Code that `DRIVER` stands for. */
export function storeRun(fields = {}) {
  const now = new Date();
  const at = now.toISOString();
  const run = {
    ...{ id: RUN, loop: 'oss-contribution', repo: 'acme/widget', status: 'active', node: 'build', claude_pid: 4242 },
    ...{ created_at: at, updated_at: at, node_started_at: at, entered: true, tries: 0, iteration: 0 },
    ...{ scores: [], contracts_shown: [], skipped: [], decisions: {}, facts: {} },
    ...fields,
  };
  saveRun(run, now);
  writeFiles(checkoutDir(run.id), { 'src/index.js': 'export {};\n', '.git/config': '' });
  return checkoutDir(run.id);
}

export function inState(...parts) {
  return join(stateRoot(), ...parts);
}

/** What the guard answers to one event. */
export function hooked(event, env = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  try {
    return answer(event);
  } finally {
    vi.unstubAllEnvs();
  }
}

export async function ruling(tool_name, tool_input, { env = {}, ...event } = {}) {
  const call = { hook_event_name: 'PreToolUse', cwd: tempDir(), ...event, tool_name, tool_input };
  return hooked(call, env)?.hookSpecificOutput ?? {};
}

export async function decision(tool, input, event = {}) {
  return (await ruling(tool, input, event)).permissionDecision ?? 'none';
}

/** The command lines that do not get this decision, each with the one that it got. */
export async function exceptions(expected, commands, event = {}) {
  const found = [];
  for (const command of commands) {
    const got = await decision('Bash', { command }, event);
    if (got !== expected) found.push({ command, got });
  }
  return found;
}
