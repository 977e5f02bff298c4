import { realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findUsage, fromLanguages } from '../languages/languages.ts';
import { Failure } from '../lib/errors.ts';
import { commandLine } from '../lib/terminal.ts';
import { SECOND } from '../lib/time.ts';
import { readAllowlist } from '../state/allowlist.ts';
import { readConfig } from '../state/config.ts';
import { isWithin, makePrivateDir, namesIn } from '../state/disk.ts';
import { withLock } from '../state/lock.ts';
import { logsDir } from '../state/paths.ts';
import { runFilePath } from '../state/run-files.ts';
import { type Admitted, gate, isHarmlessVariable } from './gate/gate.ts';
import { programName, subcommands, wrappedCommand } from './gate/words.ts';
import { fetchHistoryFor } from './old-versions.ts';
import { confine } from './sandbox/confine.ts';
import type { Limits } from './sandbox/limits.ts';
import { withServices } from './services.ts';
import { argvOf, type ShellCommand } from './shell/line.ts';
import { isBuiltin, isPlainTool } from './shell/programs.ts';
import type { Workspace } from './workspace.ts';

export interface CommandOptions extends Omit<Limits, 'timeoutSeconds'> {
  /** Programs that this one line may start besides those on the allowlist. */
  alsoAllowed?: string[];
  /** Relative to the checkout. */
  cwd?: string | null;
  env?: Record<string, string>;
  /** By default, the limit for unit tests. */
  timeoutSeconds?: number;
  /** By default, only for installers and tools that install as they run. */
  network?: boolean;
  /** Whether the recipe's servers are started for it. By default, unless it only uses file tools. */
  services?: boolean;
  /**
   * Typed by the model or the person, so it goes on after a failure as their shell would. One that was typed `outside`
   * the checkout starts in an empty folder, where a file meant for their own folder cannot end up in the commit.
   */
  byHand?: 'inside' | 'outside';
}

export interface CommandResult {
  command: string;
  /** 124 after the time limit, 127 for a program that is not there. */
  exitCode: number;
  timedOut: boolean;
  seconds: number;
  sandboxed: boolean;
  /** Both streams as they came, less the middle of a very long one. Outside text. */
  output: string;
  /** The file that holds `output`. */
  log: string;
}

/** The command did not pass the gate, so nothing ran. */
export class CommandRefused extends Failure {
  constructor(
    reason: string,
    readonly unlisted: string[] = [],
  ) {
    super('refused', reason, 'Nothing in the line was run.');
  }
}

/** The one way to run a repo's code: through the gate, then in the sandbox. A string is a line of Bash. */
export async function runCommand(
  workspace: Workspace,
  command: string | readonly string[],
  options: CommandOptions = {},
): Promise<CommandResult> {
  const cwd = folderOf(workspace, options.cwd || '.');
  const { line, commands, mayWrite } = admit(workspace, command, cwd, options.alsoAllowed);
  const given = Object.entries(options.env ?? {}).filter(([name]) => isHarmlessVariable(name));
  for (const one of commands) await fetchHistoryFor(workspace, argvOf(one), one.cwd);
  const needsServices = options.services ?? !commands.every(isPlainTool);
  const services = (needsServices && workspace.provisions?.services) || [];
  for (const { start } of services) admit(workspace, start);
  const began = performance.now();
  const { exitCode, timedOut, sandboxed, output } = await confine(workspace, {
    argv: withServices(argvFor(line, commands[0], options.byHand), services),
    cwd,
    env: Object.fromEntries(given),
    network: options.network ?? commands.some((one) => installsAsItRuns(argvOf(one))),
    timeoutSeconds: options.timeoutSeconds ?? readConfig().timeLimits.unit,
    ceilingSeconds: options.ceilingSeconds,
    keptBytes: options.keptBytes,
    keepsEscapes: options.keepsEscapes,
    // A line that only reads runs none of the repo's code.
    readable: options.byHand && !mayWrite ? [logsDir(workspace.run), runFilePath(workspace.run, '')] : [],
  });
  const seconds = Math.round((performance.now() - began) / (SECOND / 10)) / 10;
  const log = keepLog(workspace, commands.find((one) => !isBuiltin(one))?.program ?? 'sh', output);
  return { command: line, exitCode, timedOut, seconds, sandboxed, output, log };
}

export function admit(
  { repo }: Workspace,
  command: string | readonly string[],
  cwd?: string,
  also: string[] = [],
): Admitted {
  const allowlist = readAllowlist(repo);
  const passed = gate(command, { ...allowlist, allowed_binaries: [...allowlist.allowed_binaries, ...also] }, cwd);
  if (!passed.ok) throw new CommandRefused(passed.reason, passed.unlisted);
  return passed;
}

/** A check's exit code is evidence, so no pipe or later command may hide a failure. macOS's Bash has no globstar. */
function argvFor(line: string, first: ShellCommand | undefined, byHand: CommandOptions['byHand']): string[] {
  if (first && !isBuiltin(first) && commandLine(argvOf(first)) === line && byHand !== 'outside') return argvOf(first);
  const opening = [
    'shopt -s globstar 2>/dev/null',
    !byHand && 'set -e -o pipefail',
    byHand === 'outside' && 'mkdir -m 500 "$TMPDIR/outside" && cd "$TMPDIR/outside" || exit',
  ];
  return ['bash', '--norc', '-c', [...opening.filter(Boolean), line].join('; ')];
}

function folderOf({ checkout }: Workspace, cwd: string): string {
  const root = realpathSync(checkout);
  const path = resolve(root, cwd);
  const isInside = statSync(path, { throwIfNoEntry: false })?.isDirectory() && isWithin(realpathSync(path), root);
  if (!isInside) throw new CommandRefused(`${cwd} is not a folder of the checkout.`);
  return path;
}

function keepLog({ run }: Workspace, program: string, output: string): string {
  const folder = makePrivateDir(logsDir(run));
  const name = programName(program).replace(/\W/g, '').slice(0, 20);
  // Another process may take the number first, and a check's result is read back from its log.
  return withLock(`logs.${run}`, () => {
    const path = join(folder, `${String(namesIn(folder).length + 1).padStart(3, '0')}-${name}.log`);
    writeFileSync(path, output, { mode: 0o600 });
    return path;
  });
}

const ALWAYS_INSTALLING = fromLanguages(({ tools }) => tools?.alwaysInstalling);
const INSTALLING = fromLanguages(({ tools }) => tools?.installing);

/** `npx tool` runs what set-up installed, whereas `npx tool@2` and `npx --yes tool` mean to fetch it. */
const FETCHING_ARGUMENT = /^(?:-y|--yes|-p|--package.*|[^-].*@.+)$/;

/** Whether a command is of no use without the network. */
export function installsAsItRuns(argv: readonly string[]): boolean {
  const [first = '', ...args] = argv;
  if (/^(?:npx|bunx)$/.test(first) && FETCHING_ARGUMENT.test(args[0] ?? '')) return true;
  const program = programName(first);
  if (ALWAYS_INSTALLING.some((name) => name.test(program))) return true;
  if (findUsage(INSTALLING, program, subcommands(args))) return true;
  const inner = wrappedCommand(argv);
  return inner !== undefined && installsAsItRuns(inner);
}
