// Claude Code's hooks, from the shell that sifts tool calls to the guard's answer.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { noteSync } from '../../scripts/follow/following.ts';
import { DAY, later } from '../../scripts/lib/time.ts';
import { checkoutDir, runDir, stateRoot } from '../../scripts/state/paths.ts';
import { saveRun } from '../../scripts/state/runs.ts';
import { sampleRun } from '../inputs/records.ts';
import { count } from '../report.ts';
import { type Case, scene } from '../timing.ts';

interface Given {
  id: string;
  file: string;
}

const now = new Date();
const CLAUDE_PID = process.pid;
const TARGETS = { 10: { times: 2 }, 100: { times: 2 } };
/** About as much as a real run keeps. */
const FACTS = { thread: 'A line of the issue.\n'.repeat(1000) };
const QUESTION = { summary: 'Open a pull request?', preview: 'preview.md', digest: 'a'.repeat(64) };

function toolCall(note: string, decision: string, call: (given: Given) => [tool: string, input: object]): Case<Given> {
  return {
    command: 'hook',
    note,
    input(given) {
      const [tool_name, tool_input] = call(given);
      return JSON.stringify({ hook_event_name: 'PreToolUse', cwd: '/', tool_name, tool_input });
    },
    proof: (stdout) => (stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecision) === decision,
    targets: TARGETS,
  };
}

export const HOOK_SCENE = scene<Given>({
  sizes: [10, 100],
  slowSizes: [1000],
  describe: (runs) => `${count(runs)} runs of 20 KB`,
  build(runs) {
    for (let index = 1; index < runs; index++) {
      saveRun(sampleRun(`bench/repo-${index}`, later(now, -DAY), { status: 'ended', facts: FACTS }), now);
    }
    const driven = { node: 'build', claude_pid: CLAUDE_PID, facts: FACTS, question: QUESTION };
    const run = sampleRun('bench/widget', now.toISOString(), { ...driven, pull_request: { number: 2, url: '' } });
    saveRun(run, now);
    noteSync([run.id], now);
    const file = join(checkoutDir(run.id), 'index.js');
    mkdirSync(checkoutDir(run.id), { recursive: true });
    writeFileSync(file, '');
    process.env.CLAUDE_PID = String(CLAUDE_PID);
    return { id: run.id, file };
  },
  cases: [
    toolCall('allow a verb', 'allow', ({ id }) => ['Bash', { command: `superhuman next --run ${id}` }]),
    toolCall('ask', 'ask', ({ id }) => ['Bash', { command: `superhuman approve --run ${id}` }]),
    toolCall('deny a push', 'deny', () => ['Bash', { command: 'git push origin HEAD' }]),
    toolCall('move a line into the sandbox', 'allow', ({ file }) => ['Bash', { command: `node ${file} | tail` }]),
    toolCall('allow a read', 'allow', ({ file }) => ['Read', { file_path: file }]),
    toolCall('allow an edit', 'allow', ({ file }) => ['Edit', { file_path: file }]),
    toolCall('deny a write', 'deny', () => ['Write', { file_path: join(stateRoot(), 'global', 'batches.json') }]),
    toolCall('deny a GitHub tool', 'deny', () => [
      'mcp__github__create_pull_request',
      { owner: 'bench', repo: 'widget' },
    ]),
    toolCall('unrelated call', '', () => ['Bash', { command: 'echo hello' }]),
    {
      command: 'hook',
      note: 'after compaction',
      input: () => JSON.stringify({ hook_event_name: 'SessionStart', source: 'compact' }),
      proof: /prints your role and brief/,
      targets: TARGETS,
    },
    {
      command: 'hook',
      note: 'a stop in mid-run',
      prepare({ id }) {
        rmSync(join(runDir(id), 'called-back'), { force: true });
        return [];
      },
      input: () => JSON.stringify({ hook_event_name: 'Stop', stop_hook_active: false }),
      proof: /is not finished/,
      targets: TARGETS,
    },
    {
      command: 'hook',
      note: 'session start',
      input: () => JSON.stringify({ hook_event_name: 'SessionStart' }),
      proof: /waits for you/,
      targets: TARGETS,
    },
  ],
});
