import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { filesWithWord } from '../../git/search.ts';
import { CONSTRUCTORS, dialectOf } from '../../languages/dialects.ts';
import { SCRIPT } from '../../languages/javascript.ts';
import { Failure } from '../../lib/errors.ts';
import { type Prose, prose, quote } from '../../lib/prose.ts';
import { clip } from '../../lib/text.ts';
import { outlineOf } from './outline/outline.ts';

const MAX_CODE_LENGTH = 120;
const PARAMETERS_OR_GENERICS = /(?<=\w)\(.*\)$|<[^<>]*>/g;
/** With such names as `#private` and `empty?`. In `Parser#parse` the sign only joins two names. */
const IDENTIFIER = /(?:^#|(?<=\.)#)?[\p{L}\p{N}_$]+[?!]?/gu;

export interface Target {
  file: string;
  /** As people write it: `parse`, `Parser.parse`, `Parser::parse()` or `Parser#parse`. */
  name: string;
  /** The change has taken it out of the file, so only its callers are left. */
  removed?: boolean;
}

export interface Call {
  file: string;
  line: number;
  /** The named function in which the call stands. */
  enclosing: string | null;
  code: string;
}

export interface Callers {
  target: Target;
  calls: Call[];
}

/** Every place in the working tree that calls a function or passes it on. Types are not resolved: a namesake counts. */
export async function findCallers(checkout: string, target: Target): Promise<Callers> {
  const name = calledName(target.name);
  const home = posix.normalize(target.file);
  const files = await candidates(checkout, target);
  if (!target.removed && !files.includes(home)) {
    throw new Failure(
      'bad-input',
      `The callers of ${target.name} cannot be listed, because no tracked file ${target.file} holds that name.`,
      'Name the function and the file that defines it.',
    );
  }
  const read = async (file: string): Promise<string> => new TextDecoder().decode(await readFile(join(checkout, file)));
  const homeText = files.includes(home) ? await read(home) : undefined;
  const isScript = homeText !== undefined && dialectOf(home) === SCRIPT;
  const module = isScript && isDefaultExport(homeText, name) ? moduleName(home) : undefined;
  const importers = module ? await filesWithWord(checkout, module, SCRIPT.endings) : [];
  const calls: Call[][] = [];
  for (const file of new Set([...files, ...importers])) {
    const text = await read(file);
    const names = new Set([...(files.includes(file) ? [name] : []), ...aliasesIn(text, name, module)]);
    if (names.size > 0) calls.push(await callsIn(file, text, [...names], file === home));
  }
  return { target, calls: calls.flat() };
}

/** For a plan's shared functions: each that `findCallers` would refuse. */
export async function targetFaults(checkout: string, targets: readonly Target[]): Promise<Prose[]> {
  const faults: Prose[] = [];
  for (const target of targets) {
    if ((await candidates(checkout, target)).includes(posix.normalize(target.file))) continue;
    faults.push(
      prose`Name each shared function with the existing file that defines it. This one is not \
        there:${quote(`${target.name} in ${target.file}`)}`,
    );
  }
  return faults;
}

async function candidates(checkout: string, { file, name }: Target): Promise<string[]> {
  const word = calledName(name);
  return word ? filesWithWord(checkout, word, dialectOf(file)?.endings) : [];
}

/** The word that a call spells. A constructor is called by the name of its class. */
function calledName(name: string): string {
  const words = name.replace(PARAMETERS_OR_GENERICS, '').match(IDENTIFIER) ?? [];
  const [last = '', owner] = words.toReversed();
  return CONSTRUCTORS.has(last) ? (owner ?? last) : last;
}

const escaped = (text: string): string => text.replace(/[^\w\s#\p{L}-]/gu, '\\$&');

function isDefaultExport(text: string, name: string): boolean {
  const exported = String.raw`^(?:export default|(?:exports = )?module\.exports =) `;
  const keywords = String.raw`(?:async )?(?:function\*? ?|class )?`;
  return new RegExp(`${exported}${keywords}${escaped(name)}(?![\\w$])`, 'm').test(text);
}

function moduleName(file: string): string {
  const { name, dir } = posix.parse(file);
  return name === 'index' && dir ? posix.basename(dir) : name;
}

/** The other names under which a file imports the function. */
function aliasesIn(text: string, name: string, module: string | undefined): string[] {
  const from = module && String.raw`['"][^'"\n]*/${escaped(module)}(?:/index)?(?:\.\w+)?['"]`;
  const patterns = [
    String.raw`\b(?:import|use) [^;'"=]{0,2000}?\b${escaped(name)} as ([\w$]+)`,
    String.raw`[{,]\s*${escaped(name)}: ([\w$]+)[^{}]{0,2000}\} = require\(`,
    ...(from
      ? [String.raw`import ([\w$]+)(?:, \{[^}]*\})? from ${from}`, String.raw`\b([\w$]+) = require\(${from}\)`]
      : []),
  ];
  return patterns.flatMap((pattern) =>
    [...text.matchAll(new RegExp(pattern, 'g'))].flatMap(([, alias]) => alias ?? []),
  );
}

async function callsIn(file: string, text: string, names: string[], isHome: boolean): Promise<Call[]> {
  const outline = await outlineOf(file, text);
  const own = !isHome && dialectOf(file)?.shadows ? outline.definitions().filter(({ topLevel }) => topLevel) : [];
  const uses = names.flatMap((name) => {
    const isShadowed = own.some((definition) => definition.name === name);
    return outline.uses(name).filter(({ qualified }) => qualified || !isShadowed);
  });
  const lines = text.split('\n');
  return [...new Map(uses.map(({ line, enclosing }) => [line, enclosing]))]
    .sort(([a], [b]) => a - b)
    .map(([line, enclosing]) => ({
      file,
      line,
      enclosing,
      code: clip(lines[line - 1]?.trim() ?? '', MAX_CODE_LENGTH),
    }));
}
