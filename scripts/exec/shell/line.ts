// Every command that a line of Bash could run, in order, with the folder that it would run in.
import { resolve } from 'node:path';
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word } from 'unbash';
import { shellWord } from '../../lib/terminal.ts';
import { evaluate, type ShellWord, type Variables } from './word.ts';
import { commandsStartedBy, isShell, lineGivenTo, programOf } from './wrappers.ts';

export interface ShellCommand {
  /** Without its folder, in lower case. Empty where there are only variables or redirections. */
  program: string;
  /** The program and its arguments. */
  words: ShellWord[];
  /** The variables that it sets, or that are set for it. */
  settings: { name: string; value: ShellWord }[];
  /** The files that it is given to read, and the items of a `for`. */
  inputs: ShellWord[];
  /** The files that its output is sent to. */
  outputs: ShellWord[];
  cwd: string;
  /** It only has a shell run other commands of this line: `sh -c`, `eval`, or a function that the line defines. */
  isRelay: boolean;
  /** The whole line, with other shell text in the place of its words. Absent where a wrapper starts it. */
  replaceWords?(text: string): string;
}

export interface ShellLine {
  commands: ShellCommand[];
  /** Why it is not valid Bash. The commands are then a best guess. */
  faults: string[];
}

/** Some shell text, and how to put a changed version of it back into the line that it is part of. */
interface Source {
  text: string;
  embed(text: string): string;
  depth: number;
}

const MAX_DEPTH = 8;
const ASSIGNMENT = /^([A-Za-z_]\w*)=/;
/** What these contain runs in a copy of the shell, so a `cd` there does not last. */
const SUBSHELLS = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'];

export function readLine(line: string, cwd: string, inherited: NodeJS.ProcessEnv = {}): ShellLine {
  const reader = new Reader(cwd, inherited);
  reader.read({ text: line, embed: (text) => text, depth: 0 });
  return { commands: reader.commands, faults: reader.faults };
}

export function argvOf({ words }: ShellCommand): string[] {
  return words.map(({ value }) => value);
}

class Reader {
  readonly commands: ShellCommand[] = [];
  readonly faults: string[] = [];
  readonly #functions = new Set<string>();
  readonly #variables: Variables;
  #cwd: string;

  constructor(cwd: string, inherited: NodeJS.ProcessEnv) {
    this.#cwd = cwd;
    this.#variables = { inherited, own: new Map([['PWD', cwd]]) };
  }

  read(source: Source): void {
    if (source.depth > MAX_DEPTH) this.faults.push(`it nests more than ${MAX_DEPTH} commands in one another`);
    else this.#visit(parse(source.text), source);
  }

  #visit(node: SyntaxNode, source: Source): void {
    const before = this.#cwd;
    if (node.type === 'Script') this.faults.push(...(node.errors ?? []).map(({ message }) => message));
    if (node.type === 'Function') this.#functions.add(node.name.value);
    if (node.type === 'Redirected') this.#add(this.#redirected(node.redirects, source));
    if (node.type === 'For') {
      this.#variables.own.set(node.name.value, undefined);
      this.#add({ inputs: (node.wordlist ?? []).map((word) => this.#word(word, source)) });
    }
    if (node.type === 'CommandExpansion' && node.script?.source !== undefined) {
      // Backticks that hold escapes are parsed from a decoded copy, to which the positions inside them refer.
      const embed = (text: string): string => splice(source, node, `$(${text})`);
      this.read({ text: node.script.source, embed, depth: source.depth + 1 });
    } else forEachChild(node, (child) => this.#visit(child, source));
    if (node.type === 'Command') this.#command(node, source);
    if (SUBSHELLS.includes(node.type)) this.#moveTo(before);
  }

  #command(node: Command, source: Source): void {
    const given = [...node.prefix, ...(node.name ? [node.name] : []), ...node.suffix];
    const words = given.flatMap((item) => (item.type === 'Word' ? this.#word(item, source) : []));
    const settings = given.flatMap((item) => {
      if (item.type !== 'Assignment') return [];
      const values = item.value.type === 'Word' ? [item.value] : item.value.elements;
      return values.map((word) => ({ name: item.name, value: this.#word(word, source) }));
    });
    const { own } = this.#variables;
    // A second value may be the one that a branch or a loop gives.
    for (const { name, value } of settings) own.set(name, own.has(name) || value.rest ? undefined : value.value);
    const script = isShell(words) && words.slice(1).every(isOption) ? documentIn(node, source) : undefined;
    const span = { pos: (node.name ?? node).pos, end: (node.args.at(-1) ?? node.name ?? node).end };
    const replaceWords = (text: string): string => splice(source, span, text);
    this.#start({ words, settings, replaceWords, ...this.#redirected(node.redirects, source) }, source.depth, script);
  }

  /** Notes a command, and then those that it starts. */
  #start(parts: Partial<ShellCommand> & { words: ShellWord[] }, depth: number, document?: Source): void {
    const { words } = parts;
    const program = programOf(words);
    const script = scriptIn(lineGivenTo(words), depth) ?? document;
    this.#add({ ...parts, program, isRelay: script !== undefined || this.#functions.has(words[0]?.value ?? '') });
    const before = this.#cwd;
    if (program === 'cd' || program === 'pushd') {
      const folder = words.slice(1).find((word) => !isOption(word))?.value ?? this.#variables.inherited.HOME;
      this.#moveTo(resolve(before, folder ?? '.'));
    } else if (script) {
      this.read(script);
      if (isShell(words)) this.#moveTo(before);
    } else {
      for (const started of commandsStartedBy(words)) {
        if (depth < MAX_DEPTH) this.#start(withSettings(started), depth + 1);
        else this.faults.push(`it nests more than ${MAX_DEPTH} commands in one another`);
      }
    }
  }

  #add(parts: Partial<ShellCommand>): void {
    const nothing = { program: '', words: [], settings: [], inputs: [], outputs: [], isRelay: false };
    this.commands.push({ ...nothing, cwd: this.#cwd, ...parts });
  }

  #moveTo(cwd: string): void {
    this.#cwd = cwd;
    this.#variables.own.set('PWD', cwd);
  }

  #redirected(redirects: readonly Redirection[], source: Source): Pick<ShellCommand, 'inputs' | 'outputs'> {
    const files = { inputs: [] as ShellWord[], outputs: [] as ShellWord[] };
    for (const redirect of redirects) {
      if (redirect.type !== 'Redirect' || !redirect.target) continue;
      const isDescriptor = redirect.operator.endsWith('&') && /^(?:\d+|-)$/.test(redirect.target.value);
      if (!isDescriptor)
        files[redirect.operator === '<' ? 'inputs' : 'outputs'].push(this.#word(redirect.target, source));
    }
    return files;
  }

  #word(word: Word, source: Source): ShellWord {
    return evaluate(word, this.#variables, (text) => splice(source, word, text));
  }
}

function splice({ text, embed }: Source, { pos, end }: { pos: number; end: number }, replacement: string): string {
  return embed(text.slice(0, pos) + replacement + text.slice(end));
}

function isOption({ value }: ShellWord): boolean {
  return value.startsWith('-');
}

function scriptIn(words: ShellWord[], depth: number): Source | undefined {
  const [first] = words;
  if (!first) return undefined;
  // What `eval` joins cannot be put back word by word, so a comment takes the place of the later ones.
  const embed = (text: string): string => first.replace(shellWord(words.length > 1 ? `${text} #` : text));
  return { text: words.map(({ value }) => value).join(' '), embed, depth: depth + 1 };
}

/** A here-document that a shell reads as its commands. */
function documentIn({ redirects }: Command, source: Source): Source | undefined {
  const body = redirects.find((redirect) => redirect.type === 'HereDoc')?.body;
  return body && { text: body.text, embed: (text) => splice(source, body, text), depth: source.depth + 1 };
}

/** Sets apart the `NAME=value` words that `env` takes before a program. */
function withSettings(given: ShellWord[]): Pick<ShellCommand, 'words' | 'settings'> {
  const start = given.findIndex(({ value }) => !ASSIGNMENT.test(value));
  const assignments = start < 0 ? given : given.slice(0, start);
  return {
    words: given.slice(assignments.length),
    settings: assignments.map((value) => ({ name: ASSIGNMENT.exec(value.value)?.[1] ?? '', value })),
  };
}
