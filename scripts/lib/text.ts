import { Failure } from './errors.ts';

/** UTF-8 to text, without its byte order mark unless told to keep it. `source` names the input in the error. */
export function decodeText(bytes: Uint8Array, source: string, options: { ignoreBOM?: boolean } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ...options }).decode(bytes);
  } catch {
    throw new Failure('bad-input', `${source} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** The start of a text, with a mark where it was cut. */
export function clip(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1)}…`;
}

/** The end of a text, which is where a log says what went wrong. */
export function clipStart(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `…${text.slice(1 - maxLength)}`;
}

/** The start and the end of a text, and how much was left out between them. */
export function clipMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const gap = (count: number): string => `\n[… ${count} characters left out …]\n`;
  const kept = Math.floor((maxLength - gap(text.length).length) / 2);
  return text.slice(0, kept) + gap(text.length - 2 * kept) + text.slice(-kept);
}

/** A value as an error repeats it: in quotes, with its controls escaped. */
export function inQuotes(text: string, maxLength = 80): string {
  return JSON.stringify(clip(text, maxLength));
}

/** The first items of a list, then a count of the rest. */
export function abridged(items: readonly string[], max: number): readonly string[] {
  return items.length > max ? [...items.slice(0, max), `and ${items.length - max} more`] : items;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Whether a text holds these words, however either is wrapped. A blank quotation shows nothing. */
export function hasQuotation(text: string, words: string): boolean {
  return oneLine(words) !== '' && oneLine(text).includes(oneLine(words));
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** Another program's message, fit to stand inside a sentence of ours. */
export function asClause(text: string): string {
  return clip(oneLine(text), 400).replace(/\.$/, '');
}

/** Rows as columns padded with spaces. */
export function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** The parts that hold any text, with a blank line between them. */
export function joinBlocks(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** As "a, b and c". */
export function conjoined(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** Compares two versions, such as 2.9 and 2.10. */
export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}
