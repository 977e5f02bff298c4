import { messageOf } from '../lib/errors.ts';
import { dropStrayNulls, schemaFaults } from '../lib/schema.ts';
import { clip, oneLine, splitLines } from '../lib/text.ts';

/** A crash can tear a line of ours in the middle of a character, and that must not cost the rest of the file. */
const FORGIVING_UTF8 = new TextDecoder();
const BLOCK_BYTES = 64 * 1024;
const MAX_DEPTH = 100;
/** A string, with the colon that makes it a key, or a bracket. */
const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]/g;
const OPENING_FENCE = /^ {0,3}(`{3,}(?!`)(?=[^`]*$)|~{3,})/;

/** What could be read of a file, and what is wrong with the rest. */
export interface Parsed<Content> {
  content: Content;
  faults: string[];
}

/** Reads a log without keeping its rows, which so never pile up in memory. */
export interface Scan<Entry> {
  /** Is handed each valid row, the last first. */
  visit(entry: Entry): void;
  /** Takes out of some lines what `visit` has no use for, to save parsing it. It must not hide a fault. */
  skim?: (lines: string) => string;
}

/** How a file's text maps to its content. `Entry` is what one append adds. */
export interface Format<Content, Entry> {
  name: 'json' | 'jsonl' | 'markdown';
  schema?: string;
  /** The content of a file that is not there. */
  absent(): Content;
  parseStored(bytes: Buffer, scan?: Scan<Entry>): Parsed<Content>;
  /** For text that a person or a model typed, which can have faults that a printer never makes. */
  parseTyped(text: string): Parsed<Content>;
  print(content: NonNullable<Content>): string;
  printEntry?(entry: Entry): string;
}

interface Leniency {
  /** Brings a value that an older version wrote up to date, before it is checked. */
  upgrade?: (value: unknown) => unknown;
  /** Writers put null where they have no value yet, but in a setting it could as well mean "no limit". */
  refuseNulls?: boolean;
}

export function json<T>(schema: string, leniency: Leniency = {}): Format<T | undefined, never> {
  return {
    name: 'json',
    schema,
    absent: () => undefined,
    parseStored: (bytes) => parseJson<T>(FORGIVING_UTF8.decode(bytes), schema, leniency),
    parseTyped: (text) => {
      const parsed = parseJson<T>(text, schema, leniency);
      const fault = parsed.faults.length === 0 && structureFault(text);
      return fault ? { content: undefined, faults: [fault] } : parsed;
    },
    print: (content) => `${JSON.stringify(content, null, 2)}\n`,
  };
}

/** One value a line. */
export function jsonl<T>(schema: string, leniency: Leniency = {}): Format<T[], T> {
  const printEntry = (entry: T): string => `${JSON.stringify(entry)}\n`;
  const parse = (blocks: Iterable<string>, scan?: Scan<T>): Parsed<T[]> => {
    const rows: T[] = [];
    const bad: { fromEnd: number; faults: string[] }[] = [];
    let count = 0;
    for (const block of blocks) {
      for (const line of (scan?.skim?.(block) ?? block).split('\n').reverse()) {
        const fromEnd = count++;
        if (line.trim() === '') continue;
        const { content, faults } = parseJson<T>(line, schema, leniency);
        if (content === undefined) bad.push({ fromEnd, faults });
        else if (scan) scan.visit(content);
        else rows.push(content);
      }
    }
    const faults = bad.reverse().map(({ fromEnd, faults }) => `line ${count - fromEnd}: ${faults.join(', ')}`);
    return { content: rows.reverse(), faults };
  };
  return {
    name: 'jsonl',
    schema,
    absent: () => [],
    parseStored: (bytes, scan) => parse(blocksFromEnd(bytes), scan),
    parseTyped: (text) => parse([text]),
    print: (all) => all.map(printEntry).join(''),
    printEntry,
  };
}

export function markdown(requiredSections: readonly string[] = []): Format<string | undefined, string> {
  const parse = (text: string): Parsed<string | undefined> => {
    const titles = requiredSections.length > 0 ? sectionTitles(text) : [];
    const missing = requiredSections.filter((title) => !titles.includes(title.toLowerCase()));
    const faults = missing.map((title) => `the section "## ${title}" is missing`);
    return { content: faults.length > 0 ? undefined : text, faults };
  };
  return {
    name: 'markdown',
    absent: () => undefined,
    parseStored: (bytes) => parse(FORGIVING_UTF8.decode(bytes)),
    parseTyped: parse,
    print: (text) => text,
    printEntry: (text) => text,
  };
}

/** As one string, a long log would be in memory twice, or three times if it held a single wide character. */
function* blocksFromEnd(bytes: Buffer): Generator<string> {
  for (let end = bytes.length; end >= 0; ) {
    const newline = end > BLOCK_BYTES ? bytes.lastIndexOf('\n', end - BLOCK_BYTES) : -1;
    yield FORGIVING_UTF8.decode(bytes.subarray(newline + 1, end));
    end = newline;
  }
}

function parseJson<T>(
  text: string,
  schema: string,
  { upgrade = (value) => value, refuseNulls }: Leniency,
): Parsed<T | undefined> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { content: undefined, faults: [syntaxFault(text, messageOf(error))] };
  }
  value = upgrade(value);
  let faults = schemaFaults(schema, value);
  if (faults.length > 0 && !refuseNulls) {
    dropStrayNulls(schema, value);
    if (schemaFaults(schema, value).length === 0) faults = [];
  }
  return { content: faults.length > 0 ? undefined : (value as T), faults };
}

/** What JSON.parse lets pass: of a key that is given twice, it silently keeps the last. */
function structureFault(text: string): string | undefined {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(JSON_TOKEN)) {
    if (token === '{' || token === '[') open.push(new Set());
    else if (key === undefined) open.pop();
    else if (colon && open.at(-1)?.has(key)) return `the key ${clip(key, 80)} is repeated at ${placeOf(text, index)}`;
    else if (colon) open.at(-1)?.add(key);
    if (open.length > MAX_DEPTH) return `it is nested more than ${MAX_DEPTH} levels deep`;
  }
  return undefined;
}

function syntaxFault(text: string, message: string): string {
  if (text.trim() === '') return 'it is empty';
  const placed = message
    .replace(/(?: in JSON)? at position (\d+).*/, (_, at) => ` at ${placeOf(text, Number(at))}`)
    .replace(/(?<=^Unexpected token '.+?'), .*/s, () => ` at ${placeOf(text, unexpectedTokenIn(text))}`);
  return `it is not JSON (${oneLine(placed)})`;
}

/** JSON.parse gives no position for this fault, so it is found as the end of the shortest start that shows it. */
function unexpectedTokenIn(text: string): number {
  let [sound, faulty] = [0, text.length];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >>> 1;
    try {
      JSON.parse(text.slice(0, middle));
      sound = middle;
    } catch (error) {
      if (messageOf(error).startsWith('Unexpected token')) faulty = middle;
      else sound = middle;
    }
  }
  return sound;
}

function placeOf(text: string, position: number): string {
  const lines = splitLines(text.slice(0, position));
  return `${text.includes('\n') ? `line ${lines.length}, ` : ''}column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** Hooks load this module on every tool call, and could not afford a whole Markdown parser for one heading level. */
function sectionTitles(text: string): string[] {
  const titles: string[] = [];
  let fence: string | undefined;
  for (const line of splitLines(text)) {
    if (fence) {
      if (line.trim().startsWith(fence)) fence = undefined;
    } else if (/^ {0,3}##\s/.test(line)) titles.push(oneLine(line.replaceAll('#', '')).toLowerCase());
    else fence = OPENING_FENCE.exec(line)?.[1];
  }
  return titles;
}
