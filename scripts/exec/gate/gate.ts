import { whyNeverRuns } from './forbidden.ts';
import {
  MAX_COMMAND_LENGTH,
  programName,
  type Refusal,
  refuse,
  splitWords,
  TOO_LONG,
  wrappedCommand,
} from './words.ts';

export { whyNeverRuns };

export interface Allowlist {
  allowed_binaries: readonly string[];
  denied_patterns: readonly string[];
}

export interface Passed {
  ok: true;
  argv: string[];
  /** The `NAME=value` words that stood before the program. */
  env: Record<string, string>;
  /** The words of `argv` that a shell would expand to file names. */
  globs: string[];
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=([\s\S]*)$/;

/** These choose which program runs, load code into it, or move its home and its network. */
const STEERING_VARIABLES = [
  /^(?:PATH|HOME|SHELL|ENV|BASH_ENV|IFS|TMPDIR|PAGER|EDITOR|SHELLOPTS|PS4|VIRTUAL_ENV)$/,
  /^(?:LD_|DYLD_|GIT_|SSH_|GH_|BASH_FUNC_|SUPERHUMAN_)|_PROXY$|^npm_config_(?:script_shell|userconfig)$/i,
];

/** A project's runner may start the project's own tools unlisted, but not these. */
const GENERAL_PURPOSE = /^(?:(?:ba|z|da|k|fi)?sh|gh|curl|wget|ssh|scp|nc|rm|env|xargs)$/;
const PASSES_THROUGH = /^(?:env|xargs|time|timeout|nice|nohup|setsid|stdbuf|command|exec|find)$/;
/** Where a project keeps the tools that it installed. */
const TOOL_FOLDER = /^(?:\.\/)?(?:node_modules\/\.bin\/|(?:\.?venv\/|vendor\/)?bin\/)?(?=[^/]+$)/;

/** As in `python3.12` and `clang-format-18`. */
const VERSION_SUFFIX = /(?<=^(?:python|pip)3)\.\d+$|(?<=^(?:gcc|g\+\+|clang[\w+-]*?))-\d+$/;

/** Decides whether a command may run, and gives the argv to run it with. */
export function gate(command: string | readonly string[], allowlist: Allowlist): Passed | Refusal {
  const parsed = parseCommand(command);
  if (!parsed.ok) return parsed;
  const reason = whyNeverRuns(parsed.argv) ?? whyNotAllowlisted(parsed.argv, allowlist);
  return reason ? refuse(reason) : parsed;
}

/** Reads a command without judging its program. A string must not need a shell; an argv never meets one. */
export function parseCommand(command: string | readonly string[]): Passed | Refusal {
  const split = typeof command === 'string' ? splitWords(command) : { ok: true as const, words: command, globs: [] };
  if (!split.ok) return split;
  if (split.words.join(' ').length > MAX_COMMAND_LENGTH) return TOO_LONG;
  if (split.words.some((word) => word.includes('\0'))) return refuse('The command holds a NUL character.');
  const start = split.words.findIndex((word) => !ASSIGNMENT.test(word));
  if (!split.words[start]) return refuse('The command names no program.');
  const env = Object.fromEntries(split.words.slice(0, start).map((word) => ASSIGNMENT.exec(word)?.slice(1) ?? []));
  const steering = Object.keys(env).find((name) => !isHarmlessVariable(name));
  if (steering) return refuse(`Setting ${steering} would change which programs run or what they reach.`);
  return { ok: true, argv: split.words.slice(start), env, globs: split.globs };
}

export function isHarmlessVariable(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name) && !STEERING_VARIABLES.some((pattern) => pattern.test(name));
}

export function isAllowlisted(argv: readonly string[], allowlist: Allowlist): boolean {
  return whyNotAllowlisted(argv, allowlist) === undefined;
}

function whyNotAllowlisted(argv: readonly string[], allowlist: Allowlist): string | undefined {
  const line = ` ${argv.join(' ')} `;
  const denied = allowlist.denied_patterns.find((pattern) => pattern.trim() !== '' && line.includes(pattern));
  if (denied) return `The command contains "${denied}", which allowed_commands.json denies.`;
  const unlisted = programsToList(argv).find((program) => !isListed(program, allowlist.allowed_binaries));
  return unlisted && `${unlisted} is not among the allowed_binaries of allowed_commands.json.`;
}

function programsToList(argv: readonly string[]): string[] {
  const programs = [argv[0] ?? ''];
  for (let outer = argv, inner = wrappedCommand(outer); inner; outer = inner, inner = wrappedCommand(outer)) {
    const program = inner[0] ?? '';
    const isFind = programName(outer[0] ?? '') === 'find';
    const started = isFind ? (outer[outer.findIndex((word) => /^-(?:exec|ok)/.test(word)) + 1] ?? '') : program;
    if (PASSES_THROUGH.test(programName(outer[0] ?? '')) || GENERAL_PURPOSE.test(programName(started))) {
      programs.push(started);
    }
  }
  return programs;
}

function isListed(program: string, binaries: readonly string[]): boolean {
  const name = program.replace(TOOL_FOLDER, '');
  const unversioned = name.replace(VERSION_SUFFIX, '');
  return [program, name, `./${name}`, unversioned].some((spelling) => binaries.includes(spelling));
}
