import { NODE_MANAGER } from '../../languages/javascript.ts';
import { shellWord } from '../../lib/terminal.ts';
import { clip, conjoined } from '../../lib/text.ts';
import { argvOf, readLine, type ShellCommand } from '../shell/line.ts';
import { isBuiltin, onlyReads } from '../shell/programs.ts';
import { isWrapper } from '../shell/wrappers.ts';
import { whyNeverRuns } from './forbidden.ts';
import { programName, subcommands, wrappedCommand } from './words.ts';

export { whyNeverRuns };

export interface Allowlist {
  allowed_binaries: readonly string[];
  denied_patterns: readonly string[];
}

export interface Admitted {
  ok: true;
  /** For Bash to run. */
  line: string;
  commands: ShellCommand[];
  mayWrite: boolean;
}

export interface Refused {
  ok: false;
  /** One sentence. It may repeat words of the command, so it is outside text. */
  reason: string;
  /** The programs that it lacks, if the allowlist is all that stands in the way. */
  unlisted: string[];
}

const MAX_COMMAND_LENGTH = 100_000;
const MAX_REASON_LENGTH = 500;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([\s\S]*)$/;

/** These choose which program runs, load code into it, or move its home and its network. */
const STEERING_VARIABLES = [
  /^(?:PATH|HOME|SHELL|ENV|BASH_ENV|TMPDIR|PAGER|EDITOR|SHELLOPTS|PS4|VIRTUAL_ENV)$/,
  /^(?:LD_|DYLD_|GIT_|SSH_|GH_|BASH_FUNC_|SUPERHUMAN_)|_PROXY$|^npm_config_(?:script_shell|userconfig)$/i,
];

/** A project's runner may start the project's own tools unlisted, but not these. */
const GENERAL_PURPOSE = /^(?:(?:ba|z|da|k|fi)?sh|gh|curl|wget|ssh|scp|nc|rm|env|xargs)$/;
/** Where a project keeps the tools that it installed. */
const TOOL_FOLDER = /^(?:\.\/)?(?:(?:vendor\/)?bin\/)?(?=[^/]+$)/;
/** These hold the same tools by whatever path they are reached. */
const KNOWN_FOLDER = /^(?:(?:.*\/)?(?:node_modules\/\.bin|\.?venv\/bin)|(?:\/usr(?:\/local)?)?\/bin)\/(?=[^/]+$)/;
/** As in `$JAVA_HOME/bin/java` and `~/.local/bin/uv`: only the sandbox knows the folder, so the name is judged. */
const VARIABLE_FOLDER = /^[$`~].*\/(?=[\w.+-]+$)/;
/** Stands in for the real folder, so that a line can also keep a program of the venv in a variable of its own. */
const SANDBOX_VARIABLES = { VIRTUAL_ENV: 'venv' };

/** As in `python3.12` and `clang-format-18`. */
const VERSION_SUFFIX = /(?<=^(?:python|pip)3)\.\d+$|(?<=^(?:gcc|g\+\+|clang[\w+-]*?))-\d+$/;

/** Decides whether a line of Bash may run, holding each program to the allowlist. An argv is taken word for word. */
export function gate(command: string | readonly string[], allowlist: Allowlist, cwd = '/'): Admitted | Refused {
  const line = typeof command === 'string' ? command.replaceAll('\r\n', '\n').trim() : lineOf(command);
  const refused = (reason: string, unlisted: string[] = []): Refused => ({ ok: false, reason, unlisted });
  if (line.length > MAX_COMMAND_LENGTH) return refused('The command is over 100,000 characters long.');
  if (line.includes('\0')) return refused('The command holds a NUL character.');
  const { commands, faults } = readLine(line, cwd, SANDBOX_VARIABLES);
  if (faults[0]) return refused(`The command cannot be read as Bash: ${faults[0]}.`);
  if (commands.every(({ words }) => words.length === 0)) return refused('The command names no program.');
  const reason = commands.map((one) => whyNoListAllows(one, allowlist)).find(Boolean);
  if (reason) return refused(clip(reason, MAX_REASON_LENGTH));
  const programs = commands.filter(needsListing).flatMap((one) => programsToList(argvOf(one)));
  const unlisted = [...new Set(programs)].filter((program) => !isListed(program, allowlist.allowed_binaries));
  if (unlisted.length === 0) return { ok: true, line, commands, mayWrite: !commands.every(onlyReads) };
  const names = `${clip(conjoined(unlisted), MAX_REASON_LENGTH)} ${unlisted.length > 1 ? 'are' : 'is'}`;
  return refused(`${names} not among the allowed_binaries of allowed_commands.json.`, unlisted);
}

/** Leading `NAME=value` words set variables, as they do in a shell. */
function lineOf(argv: readonly string[]): string {
  const start = argv.findIndex((word) => !ASSIGNMENT.test(word));
  const setting = (word: string): string => word.replace(ASSIGNMENT, (_, name, value) => `${name}=${shellWord(value)}`);
  return argv.map((word, index) => (index < start ? setting(word) : shellWord(word))).join(' ');
}

function whyNoListAllows(command: ShellCommand, { denied_patterns }: Allowlist): string | undefined {
  const steering = command.settings.find(({ name }) => !isHarmlessVariable(name));
  if (steering) return `Setting ${steering.name} would change which programs run or what they reach.`;
  const argv = argvOf(command);
  const action = NODE_MANAGER.test(command.program) ? subcommands(argv.slice(1)).at(-1) : undefined;
  const unknown = command.words.find(
    ({ value, rest }, index) => rest !== '' && (index === 0 ? !VARIABLE_FOLDER.test(value) : value === action),
  );
  if (unknown) return `What ${unknown.value} stands for is not known until it runs, so spell it out.`;
  const never = command.isRelay || isWrapper(command.program) ? undefined : whyNeverRuns(argv);
  const denied = denied_patterns.find((pattern) => ` ${argv.join(' ')} `.includes(pattern));
  return never ?? (denied && `The command contains "${denied}", which allowed_commands.json denies.`);
}

function needsListing(command: ShellCommand): boolean {
  const activatesVenv = /^(?:source|\.) \S*bin\/activate$/.test(argvOf(command).join(' '));
  return !command.isRelay && !isBuiltin(command) && !activatesVenv;
}

export function isHarmlessVariable(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name) && !STEERING_VARIABLES.some((pattern) => pattern.test(name));
}

function programsToList(argv: readonly string[]): string[] {
  const programs = [argv[0] ?? ''];
  // What the shell's own wrappers start is among the line's commands already.
  if (isWrapper(argv[0] ?? '')) return programs;
  for (let inner = wrappedCommand(argv); inner; inner = wrappedCommand(inner)) {
    if (GENERAL_PURPOSE.test(programName(inner[0] ?? ''))) programs.push(inner[0] ?? '');
  }
  return programs;
}

function isListed(program: string, binaries: readonly string[]): boolean {
  const name = program.replace(VARIABLE_FOLDER, '').replace(KNOWN_FOLDER, '').replace(TOOL_FOLDER, '');
  const unversioned = name.replace(VERSION_SUFFIX, '');
  return [program, name, `./${name}`, unversioned].some((spelling) => binaries.includes(spelling));
}
