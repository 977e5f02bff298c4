import { shellWord } from '../../lib/terminal.ts';
import { isUnresolved } from './expressions.ts';

/** The value of a variable that only a real run could compute. */
export const COMPUTED = `\${{ computed }}`;

const MAX_VALUE_LENGTH = 10_000;
/** How many jobs a build runs at once changes nothing but its speed. */
const PROCESSOR_COUNT = /\$\((?:nproc(?: --all)?|getconf _NPROCESSORS_ONLN|sysctl -n hw\.\w+)\)|`nproc`/g;
const VARIABLE = String.raw`\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?::?-([\w./ -]*))?\}`;
const IN_DOUBLE_QUOTES = new RegExp(String.raw`\\[\s\S]|${VARIABLE}`, 'g');
const OUTSIDE_QUOTES = new RegExp(String.raw`'[^']*'|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|${IN_DOUBLE_QUOTES.source}`, 'g');

type Variables = Readonly<Record<string, string>>;

/** Writes in each known variable as the shell would read it. A value never becomes syntax. */
export function substitute(text: string, variables: Variables): string {
  if (!/[$`]/.test(text)) return text;
  const replacing =
    (write: (value: string) => string) =>
    (whole: string, bare?: string, braced?: string, fallback?: string): string => {
      if (whole.startsWith('"')) return whole.replace(IN_DOUBLE_QUOTES, replacing(escapeInQuotes));
      const name = bare ?? braced;
      if (name === undefined) return whole;
      const known = Object.hasOwn(variables, name) ? variables[name] : undefined;
      const value = known || (fallback ?? known);
      return value === undefined || isUnresolved(value) || value.length > MAX_VALUE_LENGTH ? whole : write(value);
    };
  return text.replace(PROCESSOR_COUNT, '4').replace(OUTSIDE_QUOTES, replacing(splitIntoWords));
}

function escapeInQuotes(value: string): string {
  return value.replace(/["\\$`]/g, '\\$&');
}

function splitIntoWords(value: string): string {
  return value.replace(/\S+/g, shellWord).replace(/\s+/g, ' ');
}
