import type { Dialect } from './language.ts';
import { fromLanguages } from './languages.ts';

const DIALECTS = fromLanguages(({ dialect }) => dialect);

/** These are called by the name of their class. */
export const CONSTRUCTORS = new Set(DIALECTS.flatMap(({ constructors = [] }) => constructors));

export const endingOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export function dialectOf(path: string): Dialect | undefined {
  const ending = endingOf(path);
  return DIALECTS.find(({ endings }) => endings.includes(ending));
}

const INTERPOLATION = /([$#]\{[^{}\n]*\})/;
const PYTHON_INTERPOLATION = /(\{[^{}\n]*\})/;

export const blank = (part: string): string => part.replace(/[^\n]/g, ' ');

/** A part of a file, such as a signature, with its strings kept. */
export function withoutComments(path: string, part: string): string {
  const inert = dialectOf(path)?.inert;
  return inert ? part.replace(inert, (found) => (/^(?:#|\/[/*])/.test(found) ? '' : found)) : part;
}

/** The text with its comments and strings blanked and every position kept. Code inside a string stays. */
export function codeOnly(path: string, text: string): string {
  const dialect = dialectOf(path);
  if (!dialect) return text;
  let end = 0;
  const parts = [...text.matchAll(dialect.inert)].map(({ 0: inert, index }) => {
    const before = text.slice(end, index);
    end = index + inert.length;
    const isFormatted = /^["']/.test(inert) && /\b(?:r?f|fr)$/i.test(before.slice(-3));
    const holes = isFormatted ? PYTHON_INTERPOLATION : /^["`<]/.test(inert) && INTERPOLATION;
    if (!holes) return before + blank(inert);
    const pieces = inert.split(holes).map((piece, place) => (place % 2 === 1 ? piece : blank(piece)));
    return before + pieces.join('');
  });
  return parts.join('') + text.slice(end);
}
