// Whether a command line is aimed at a run's checkout, however it spells the way there.

import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { ShellCommand } from '../exec/shell/line.ts';
import { isPlainTool } from '../exec/shell/programs.ts';
import type { ShellWord } from '../exec/shell/word.ts';
import { fromLanguages } from '../languages/languages.ts';
import { unlessThrown } from '../lib/errors.ts';
import { namesIn } from '../state/disk.ts';
import { clonesDir } from '../state/paths.ts';
import { type Located, placesOf } from './places.ts';

const MAX_PATH_LENGTH = 4096;
const MAX_SCRIPT_BYTES = 256 * 1024;
/** What may stand before a path in one word, as in `--prefix=PATH`, `NAME=PATH` and `-CPATH`. */
const LEAD = /^(?:[\w.-]+=|-[A-Za-z](?=[/~.]))?/;
const INTERPRETERS = [/^(?:(?:ba|z|da)?sh|source|\.)$/, ...fromLanguages(({ tools }) => tools?.interpreters)];

/** A word that leads into the state root. */
export interface PathWord extends Located {
  word: ShellWord;
  /** The option that the path is the value of. */
  lead: string;
  path: string;
  cwd: string;
}

export function pathWordsIn(commands: ShellCommand[]): PathWord[] {
  return commands.flatMap(({ words, settings, inputs, outputs, cwd }) => {
    // A program's name is looked for on the PATH, unless it has a slash.
    const operands = words.filter(({ value }, index) => index > 0 || value.includes('/'));
    return [...settings.map(({ value }) => value), ...operands, ...inputs, ...outputs].flatMap((word) => {
      const lead = LEAD.exec(word.known)?.[0] ?? '';
      const path = word.known.slice(lead.length);
      const located = path.length > MAX_PATH_LENGTH ? undefined : unlessThrown(() => placesOf(path, cwd));
      return located?.spelled || located?.real ? { ...located, word, lead, path, cwd } : [];
    });
  });
}

/** The runs whose checkouts, logs or files the line starts in or names. */
export function runsAimedAt(line: string, commands: ShellCommand[]): string[] {
  const clones = namesIn(clonesDir());
  const folders = [...new Set(commands.map(({ cwd }) => cwd))];
  const entered = folders.flatMap((cwd) => unlessThrown(() => runAt(placesOf('.', cwd))) ?? []);
  const runsCode = commands.some(mayRunCode);
  const named = pathWordsIn(commands).flatMap((found) => {
    const run = runAt(found);
    // A pattern or a variable may complete the name of a clone.
    const isOpen = found.word.rest !== '' && !clones.includes(run ?? '');
    const isAllClones = found.parts.join('/') === 'clones' && runsCode;
    if (isAllClones || (isOpen && found.parts[0] === 'clones')) return clones.filter((id) => id.startsWith(run ?? ''));
    return run ?? [];
  });
  const aimed = new Set([...entered, ...named, ...(runsCode ? runsMentionedIn(line) : [])]);
  return clones.filter((id) => aimed.has(id));
}

/** The runs that a script of the line's reaches into. The script lies outside, where the sandbox would not find it. */
export function runsBehindScripts(commands: ShellCommand[]): string[] {
  return commands.flatMap(({ program, words, cwd }) => {
    const [first, ...args] = words.map(({ value }) => value);
    const script = INTERPRETERS.some((name) => name.test(program)) ? args.find((word) => !word.startsWith('-')) : first;
    if (!script || (script === first && !isAbsolute(script) && !script.includes('/'))) return [];
    const path = resolve(cwd, script);
    const read = (): string => {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= MAX_SCRIPT_BYTES ? readFileSync(path, 'utf8') : '';
    };
    return runsMentionedIn(unlessThrown(read) ?? '');
  });
}

export function runAt({ spelled, real }: Located): string | undefined {
  return real?.run ?? spelled?.run;
}

export function mayRunCode(command: ShellCommand): boolean {
  return !isPlainTool(command) && !['gh', 'superhuman'].includes(command.program);
}

/** In code, a list of folders or a URL, a path is no word of its own. */
function runsMentionedIn(text: string): string[] {
  return namesIn(clonesDir()).filter((id) => text.includes(`clones/${id}`));
}
