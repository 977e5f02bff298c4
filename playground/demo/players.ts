// A scripted model and a scripted person, who use the product as real ones do: through its command line.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { argvOf, readLine } from '../../scripts/exec/shell/line.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { commandLine } from '../../scripts/lib/terminal.ts';
import type { Position as PrintedPosition } from '../../scripts/runtime/position.ts';
import type { Edit, Line, Script } from './script.ts';

export type Position = Omit<PrintedPosition, 'brief'> & { brief: string };

export interface Call {
  args: string[];
  exitCode: number | undefined;
  position: Position;
  /** What the brief tells a subagent to read. */
  task?: string;
}

/** Runs one command of the product. */
export type Product = (
  args: string[],
  options: { input: string },
) => Promise<{ exitCode?: number; stdout: string; stderr: string }>;

export function launched(launcher: string): Product {
  return (args, { input }) => execa(process.execPath, [launcher, ...args], { input, reject: false });
}

/** Plays against the state root and the GitHub that the environment names. */
export class Players {
  /** Every command that the model or the person ran. */
  readonly calls: Call[] = [];
  /** Another copy of the product can be played, or this one without a process for each command. */
  product = launched(pluginPath('bin/superhuman'));
  /** Whether the model gives all the answers that a brief asks for. If not, the run stops at every node. */
  answersTogether = false;
  readonly #visits = new Map<string, number>();

  constructor(
    readonly script: Script,
    readonly onLine: (position: Position, line: Line) => void = () => {},
  ) {}

  /** Runs a verb that prints where a run stands, and waits while code is at work. */
  async call(args: string[], input = ''): Promise<Position> {
    const { exitCode, stdout, stderr } = await this.product([...args, '--json'], { input });
    if (stdout === '') throw new Error(`superhuman ${args.join(' ')} exited with ${exitCode}: ${stderr.trimEnd()}`);
    const position: Position = JSON.parse(stdout);
    const [, taskPath] = /^ +Read (.+) and do what it says/m.exec(position.brief) ?? [];
    this.calls.push({ args, exitCode, position, task: taskPath && readFileSync(taskPath, 'utf8') });
    return position.status === 'working' ? this.call(['next', '--run', position.run_id, '--continue']) : position;
  }

  /** The model answers briefs until the run waits, ends or reaches the node `until`. */
  async play(from: Position, until?: string): Promise<Position> {
    let position = from;
    while (position.status === 'answer' && position.node !== until) position = await this.answer(position);
    return position;
  }

  /** The model answers one brief. */
  async answer(position: Position): Promise<Position> {
    const { run_id, node, also = [] } = position;
    let answer = await this.#perform(position, node);
    for (const id of this.answersTogether ? also : []) {
      if (id in this.script) answer = Object.assign({}, answer, { [id]: await this.#perform(position, id) });
    }
    return this.call(['submit', '--run', run_id, '--node', node], JSON.stringify(answer));
  }

  /** Does what the script has for a node, and gives that node's answer. */
  async #perform(position: Position, node: string): Promise<unknown> {
    const { run_id, brief, checkout } = position;
    const visit = this.#visits.get(`${run_id} ${node}`) ?? 0;
    this.#visits.set(`${run_id} ${node}`, visit + 1);
    const line = this.script[node]?.({ visit, brief });
    if (!line) throw new Error(`The script has no lines for this brief:\n${brief}`);
    this.onLine({ ...position, node }, line);
    applyEdits(checkout, line.edits ?? [], brief);
    if (line.probe) {
      const { exitCode, stderr } = await this.product(['probe', '--run', run_id], { input: line.probe });
      if (exitCode !== 0) throw new Error(`The script's probe did not run: ${stderr}`);
    }
    return line.answer;
  }

  /** The person says yes in Claude Code's dialog, which the guard opens and whose command then runs. */
  async approve({ run_id }: Pick<Position, 'run_id'>): Promise<Position> {
    return this.call(await throughDialog(['approve', '--run', run_id]));
  }
}

/** The arguments that Claude Code would run after a yes, with the guard's one-use token. */
export async function throughDialog(args: string[]): Promise<string[]> {
  const tool_input = { command: commandLine(['superhuman', ...args]) };
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input, cwd: process.cwd() };
  const { stdout } = await execa(process.execPath, [pluginPath('bin/superhuman'), 'hook'], {
    input: JSON.stringify(call),
  });
  const { updatedInput, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  if (!updatedInput) throw new Error(`The guard opened no dialog: ${permissionDecisionReason}`);
  return readLine(updatedInput.command, '/').commands.flatMap(argvOf).slice(1);
}

/** An edit from nothing writes the whole file. */
export function applyEdits(checkout: string, edits: readonly Edit[], brief = ''): void {
  for (const { path, from, to } of edits) {
    const file = join(checkout, path);
    const text = from === '' ? '' : readFileSync(file, 'utf8');
    if (!text.includes(from)) throw new Error(`The script's edit does not fit ${path}. The brief was:\n${brief}`);
    writeFileSync(
      file,
      text.replace(from, () => to),
    );
  }
}
