import { realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findUsage, fromLanguages } from '../languages/languages.ts';
import { Failure } from '../lib/errors.ts';
import { SECOND } from '../lib/time.ts';
import { readAllowlist } from '../state/allowlist.ts';
import { readConfig } from '../state/config.ts';
import { isWithin, makePrivateDir, namesIn } from '../state/disk.ts';
import { runDir } from '../state/paths.ts';
import { gate, isHarmlessVariable } from './gate/gate.ts';
import { expandGlobs, writtenWithGlobs } from './gate/globs.ts';
import { programName, subcommands, wrappedCommand } from './gate/words.ts';
import { fetchHistoryFor } from './old-versions.ts';
import { confine } from './sandbox/confine.ts';
import type { Limits } from './sandbox/limits.ts';
import type { Workspace } from './workspace.ts';

export interface CommandOptions extends Omit<Limits, 'timeoutSeconds'> {
  /** Relative to the checkout. */
  cwd?: string | null;
  env?: Record<string, string>;
  /** By default, the limit for unit tests. */
  timeoutSeconds?: number;
  /** By default, only for installers and tools that install as they run. */
  network?: boolean;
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
  constructor(reason: string) {
    super('refused', reason, 'Give one plain command of the project, to run inside the checkout.');
  }
}

/** The one way to run a repo's code: through the gate, then in the sandbox. */
export async function runCommand(
  workspace: Workspace,
  command: string | readonly string[],
  options: CommandOptions = {},
): Promise<CommandResult> {
  const allowlist = readAllowlist(workspace.repo);
  const passed = gate(command, allowlist);
  if (!passed.ok) throw new CommandRefused(passed.reason);
  const given = Object.entries(options.env ?? {}).filter(([name]) => isHarmlessVariable(name));
  const cwd = folderOf(workspace, options.cwd || '.');
  // A file's name can be any word, so the gate sees the command again.
  const expanded = gate(await expandGlobs(passed.argv, passed.globs, cwd), allowlist);
  if (!expanded.ok) throw new CommandRefused(expanded.reason);
  const { argv } = expanded;
  await fetchHistoryFor(workspace, argv, cwd);
  const began = performance.now();
  const { exitCode, timedOut, sandboxed, output } = await confine(workspace, {
    argv,
    cwd,
    env: { ...Object.fromEntries(given), ...passed.env },
    network: options.network ?? installsAsItRuns(argv),
    timeoutSeconds: options.timeoutSeconds ?? readConfig().timeLimits.unit,
    ceilingSeconds: options.ceilingSeconds,
    keptBytes: options.keptBytes,
  });
  const seconds = Math.round((performance.now() - began) / (SECOND / 10)) / 10;
  const log = keepLog(workspace, argv, output);
  return { command: writtenWithGlobs(passed), exitCode, timedOut, seconds, sandboxed, output, log };
}

function folderOf({ checkout }: Workspace, cwd: string): string {
  const root = realpathSync(checkout);
  const path = resolve(root, cwd);
  const isInside = statSync(path, { throwIfNoEntry: false })?.isDirectory() && isWithin(realpathSync(path), root);
  if (!isInside) throw new CommandRefused(`${cwd} is not a folder of the checkout.`);
  return path;
}

function keepLog({ run }: Workspace, [program = '']: string[], output: string): string {
  const folder = makePrivateDir(join(runDir(run), 'logs'));
  const number = String(namesIn(folder).length + 1).padStart(3, '0');
  const path = join(folder, `${number}-${programName(program).replace(/\W/g, '').slice(0, 20)}.log`);
  writeFileSync(path, output, { mode: 0o600 });
  return path;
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
