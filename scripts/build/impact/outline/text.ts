import { blank, CONSTRUCTORS, codeOnly, dialectOf, endingOf, withoutComments } from '../../../languages/dialects.ts';
import type { Definition, Outline, Use } from './outline.ts';

const MAX_SIGNATURE_LENGTH = 4000;
const KEYWORDS = /^(?:if|for|while|switch|catch|return|sizeof|defined|synchronized|using|foreach)$/;
/** Within a function of the C family, `Lock guard(mutex);` declares a variable. */
const VARIABLE = /^\([^\s,)]+(?:, ?[^\s,)]+)*\);/;
const IMPORT = /^[ \t]*(?:from \S+ import|import|(?:pub(?:\(\w+\))? )?use) (?:[^\n({]*[({][^)}]*[)}]|.*)/gm;
/** Lines that may stand at a function's own depth without ending it: a brace, a string's tail, a label, a clause. */
const CONTINUATION = /^(?:[{)\],.%#]|(?!try)\w+:\s*$|(?:where|rescue|ensure|else)\b)/;

interface Placed extends Definition {
  /** Where its name stands. */
  offset: number;
  line: number;
}

/** Reads a file without a grammar: by patterns, once comments and strings are blanked, and by indentation. */
export function textOutline(path: string, text: string): Outline {
  const code = codeOnly(path, text);
  const definitions = definitionsIn(path, text, code);
  return { definitions: () => definitions, uses: (name) => usesIn(code, name, definitions) };
}

function definitionsIn(path: string, text: string, code: string): Placed[] {
  const pattern = dialectOf(path)?.definition;
  if (!pattern) return [];
  const lineAt = lineCounter(code);
  const classes = [...code.matchAll(/^[ \t]*(?:\w+ )?class (\w+)/gm)];
  return [...code.matchAll(pattern)].flatMap((match) => {
    const { 0: head, index } = match;
    const own = match.slice(1).find(Boolean) ?? '';
    if (KEYWORDS.test(own)) return [];
    const end = index + head.length;
    const owner = CONSTRUCTORS.has(own) ? classes.findLast((found) => found.index < index)?.[1] : undefined;
    const topLevel = /\S/.test(code.charAt(code.lastIndexOf('\n', index) + 1));
    const rest = code.slice(end, end + MAX_SIGNATURE_LENGTH);
    if (!topLevel && VARIABLE.test(rest)) return [];
    const signature = withoutComments(path, text.slice(end, end + signatureLength(path, rest)));
    return [{ name: owner ?? own, signature, topLevel, offset: end - own.length, line: lineAt(end) }];
  });
}

/** How much of what follows a function's name comes before its body. */
function signatureLength(path: string, rest: string): number {
  const marks = endingOf(path).startsWith('py') ? /[()[\]:]/g : /[()[\]{;\n]/g;
  let depth = 0;
  for (const { 0: mark, index } of rest.matchAll(marks)) {
    if ('(['.includes(mark)) depth++;
    else if (')]'.includes(mark)) depth--;
    else if (depth <= 0) return index;
  }
  return rest.length;
}

function usesIn(code: string, name: string, definitions: Placed[]): Use[] {
  const body = code.replace(IMPORT, blank);
  const defined = new Set(definitions.map(({ offset }) => offset));
  const enclosing = enclosingByLine(code, definitions);
  const lineAt = lineCounter(code);
  const word = new RegExp(String.raw`(?<![\w$])${name.replace(/[$?]/g, '\\$&')}(?![\w$])(?! *:?=[^=~>]|: )`, 'g');
  return [...body.matchAll(word)].flatMap(({ index }) => {
    const before = body.slice(Math.max(0, index - 8), index);
    if (defined.has(index) || /\b(?:class|struct) $/.test(before)) return [];
    const line = lineAt(index);
    return [{ line, enclosing: enclosing[line - 1] ?? null, qualified: /(?:\.|::|->)\s*$/.test(before) }];
  });
}

function enclosingByLine(code: string, definitions: Placed[]): (string | undefined)[] {
  const starts = new Map(definitions.map(({ line, name }) => [line, name]));
  const open: { name: string; depth: number }[] = [];
  return code.split('\n').map((text, index) => {
    const depth = text.search(/\S/);
    const name = starts.get(index + 1);
    if (depth >= 0 && !CONTINUATION.test(text.slice(depth))) {
      while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    }
    if (name) open.push({ name, depth });
    return open.at(-1)?.name;
  });
}

/** Gives the line of each of a rising series of offsets, reading the text once. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let nextBreak = text.indexOf('\n');
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; line++) nextBreak = text.indexOf('\n', nextBreak + 1);
    return line;
  };
}
