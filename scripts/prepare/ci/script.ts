import { posix } from 'node:path';
import { splitWords } from '../../exec/gate/words.ts';
import { isUnresolved, WORKSPACE } from './expressions.ts';
import { type Statement, splitStatements } from './statements.ts';
import { COMPUTED, substitute } from './variables.ts';

/** A command of a script, with the folder and the variables that it would run with. */
export interface ScriptCommand {
  text: string;
  /** Relative to the checkout, unless it lies outside or is unknown. */
  cwd: string;
  env: Record<string, string>;
  isNested: boolean;
}

interface Shell {
  cwd: string;
  earlierFolders: string[];
  env: Record<string, string>;
  locals: Record<string, string>;
  /** What the script hands to later steps through `$GITHUB_ENV`. */
  exported: Record<string, string>;
}

/** Commands that print, wait or steer the shell, and so check nothing. */
const CHATTER = new RegExp(
  `^(?:(?:echo|printf|set|shopt|unset|exit|return|true|:|ls|pwd|cat|head|tail|which|type|printenv|sleep|date` +
    String.raw`|df|du|free|uname|tree|trap|ulimit|for|case|local|read|shift|break|continue|test|\[\[?)(?:\s[^|]*)?` +
    String.raw`|env|(?:(?:npx|pnpm|yarn|bundle exec|uv run) )?[\w./+-]+ (?:--version|-version|version|-V)|go env|(?:source|\.) \S*/activate|[\w-]+ ?\(\) ?\{?)$`,
);
/** Endings that only keep a log or pass a failure on. */
const HARMLESS_ENDING = / (?:2>&1|[12&]?> ?\/dev\/null|\| ?tee(?: -a)? \S+|\|\| (?:exit \S+|\w+=(?:\$\?|1)))$/;
const ASSIGNMENT = /^(export +)?([A-Za-z_]\w*)=/;
const TO_LATER_STEPS = /^echo (["']?([A-Za-z_]\w*)(?:=|<<).*?) ?>> ?"?\$\{?GITHUB_ENV\}?"?$/;
const SUBSHELL = /^\(([^()]*)\)$/;
/** Where CI put its tools says nothing of where they are here. */
const LONGER_PATH = /(?<=^(?:\w+=\S* ){0,5})PATH=\S*\$\{?PATH\b\S* (?=\w)/;
const CHANGE_FOLDER = /^(?:cd|pushd)(?: (.*))?$/;

/** Follows a script as far as that can be done without running it. */
export function readScript(
  script: string,
  cwd: string,
  env: Record<string, string>,
): { commands: ScriptCommand[]; exported: Record<string, string> } {
  const shell: Shell = { cwd: moveTo('.', cwd), earlierFolders: [], env, locals: {}, exported: {} };
  const commands = splitStatements(script).flatMap((statement) => followGroup(statement, shell));
  return { commands, exported: shell.exported };
}

/** What a subshell does to its folder and its variables ends with it. */
function followGroup(statement: Statement, shell: Shell): ScriptCommand | ScriptCommand[] {
  const body = SUBSHELL.exec(statement.text)?.[1];
  if (body === undefined) return follow(statement, shell) ?? [];
  const inner = { ...shell, earlierFolders: [], locals: { ...shell.locals } };
  return splitStatements(body).flatMap(
    ({ text, isNested }) => follow({ text, isNested: isNested || statement.isNested }, inner) ?? [],
  );
}

function follow({ text: written, isNested }: Statement, shell: Shell): ScriptCommand | undefined {
  const variables = {
    GITHUB_WORKSPACE: WORKSPACE,
    PWD: posix.join(WORKSPACE, shell.cwd),
    ...shell.env,
    ...shell.locals,
  };
  const text = withoutHarmlessEnding(substitute(written.replace(LONGER_PATH, ''), variables));
  const literal = (words: string): string[] | undefined => {
    const split = isNested || isUnresolved(words) ? undefined : splitWords(words);
    return split?.ok ? split.words : undefined;
  };
  const [, echoed, exportedName] = TO_LATER_STEPS.exec(text) ?? [];
  if (echoed && exportedName) {
    shell.exported[exportedName] = /^\w+=(.*)/.exec(literal(echoed)?.join(' ') ?? '')?.[1] ?? COMPUTED;
    return undefined;
  }
  if (assign(text, literal, shell) || changeFolder(text, literal, shell) || CHATTER.test(text)) return undefined;
  return { text, cwd: shell.cwd, env: shell.env, isNested };
}

type Literal = (words: string) => string[] | undefined;

function assign(text: string, literal: Literal, shell: Shell): boolean {
  const [, exporting = '', name] = ASSIGNMENT.exec(text) ?? [];
  if (name === undefined) return false;
  const rest = text.slice(exporting.length);
  const split = splitWords(rest.replace(/\$\{\{[^}]*\}\}|\$\w+|\$\{\w+\}/g, 'x'));
  const startsCommand = split.ok && split.words.some((word) => !ASSIGNMENT.test(word));
  if (startsCommand && !exporting) return false;
  for (const word of literal(rest) ?? [`${name}=${COMPUTED}`]) {
    const [key = '', ...value] = word.split('=');
    if (exporting || key in shell.env) shell.env = { ...shell.env, [key]: value.join('=') };
    shell.locals[key] = value.join('=');
  }
  return true;
}

function changeFolder(text: string, literal: Literal, shell: Shell): boolean {
  if (text === 'popd' || text === 'cd -') {
    shell.cwd = shell.earlierFolders.pop() ?? COMPUTED;
    return true;
  }
  const match = CHANGE_FOLDER.exec(text);
  if (!match) return false;
  shell.earlierFolders.push(shell.cwd);
  shell.cwd = moveTo(shell.cwd, literal(match[1] ?? '~')?.[0] ?? COMPUTED);
  return true;
}

function moveTo(from: string, folder: string): string {
  if (folder.startsWith(WORKSPACE)) return posix.join('.', folder.slice(WORKSPACE.length));
  if (/^[/~]/.test(folder) || isUnresolved(folder)) return folder;
  return isUnresolved(from) ? from : posix.join(from, folder);
}

function withoutHarmlessEnding(text: string): string {
  const shorter = text.replace(HARMLESS_ENDING, '');
  return shorter.replace(HARMLESS_ENDING, '').replace(HARMLESS_ENDING, '').trim();
}
