import { closest, distance } from 'fastest-levenshtein';
import { Failure } from '../../lib/errors.ts';
import { inQuotes, splitLines } from '../../lib/text.ts';
import { FILTER_KEYS, type FilterKey } from './filters.ts';

/** A filter as it stands in the file. Lines count from 0. */
export interface Entry {
  key: FilterKey;
  value: string;
  /** Its own line, then those on which its list goes on. */
  lines: [number, ...number[]];
}

/** A section's heading line, and the first line that is no longer part of it. */
export interface Block {
  title: string;
  line: number;
  end: number;
}

export interface Outline {
  /** The file's lines with their HTML comments blanked out. */
  lines: string[];
  blocks: Block[];
  entries: Entry[];
}

export const FILTERS = 'filters';
export const NOTES = 'notes';

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const BULLET = /^(?:[-*+•–]|\d{1,2}[.)])\s+/;
const KEY_AND_VALUE = /^[*_`]{0,2}([^:=：]{1,40}?)[*_`]{0,2}\s*[:=：](?:\*\*|__)?(.*)$/s;
const DECORATION = /^(?:#|\/\/|```|~~~|[-=*_]{3,}$|$)/;
export const TRAILING_COMMENT = /\s(?:#|\/\/)(?:\s|$).*/;

export function placeOf(line: number): string {
  return `preferences.md, line ${line + 1}`;
}

/**
 * Finds the sections and filters of the file. It goes line by line, because a Markdown parser would not take
 * `##Filters` for a heading and would take a `# comment` for one.
 */
export function outlineOf(text: string): Outline {
  const lines = splitLines(text.replace(COMMENT, (comment, offset) => blanked(comment, text.slice(0, offset))));
  const blocks = blocksOf(lines);
  const entries: Entry[] = [];
  for (const block of blocks) {
    if (block.title === FILTERS) entries.push(...entriesOf(lines, block));
    else if (block.title !== NOTES) refuseStrayFilters(lines, block);
  }
  return { lines, blocks, entries };
}

function blanked(comment: string, before: string): string {
  if (comment.endsWith('-->')) return comment.replace(/[^\r\n]/g, ' ');
  throw invalidLine(splitLines(before).length - 1, 'this comment is never closed.', 'End it with "-->".');
}

function blocksOf(lines: string[]): Block[] {
  let block = { title: '', line: -1, end: lines.length };
  let level = 0;
  const blocks = [block];
  for (const [line, text] of lines.entries()) {
    const depth = /^\s*(#*)/.exec(text)?.[1]?.length ?? 0;
    const title = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
    if (!isSection(title)) {
      const isComment = block.title === FILTERS && depth !== level;
      const isPartOfNotes = block.title === NOTES && depth > level;
      if (depth === 0 || isPartOfNotes) continue;
      refuseMistypedHeading(title, text, line);
      if (depth > 1 && isFilterKey(title)) refuseKeyAsHeading(title, lines, line);
      if (isComment) continue;
    }
    block.end = line;
    block = { title, line, end: lines.length };
    level = depth || 2;
    blocks.push(block);
  }
  return blocks;
}

function isSection(title: string): boolean {
  return title === FILTERS || title === NOTES;
}

function refuseMistypedHeading(title: string, text: string, line: number): void {
  const meant = ['Filters', 'Notes'].find((name) => distance(title, name.toLowerCase()) <= 2);
  if (meant) throw invalidLine(line, `${shown(text)} is not a known heading.`, `Did you mean "## ${meant}"?`);
}

function refuseKeyAsHeading(key: FilterKey, lines: string[], line: number): void {
  const next = lines.slice(line + 1).find((text) => text.trim() !== '');
  if (next === undefined || fieldOf(next).key === key) return;
  throw invalidLine(
    line,
    `${shown(lines[line] ?? '')} is not a known heading.`,
    `Write "${key}: …" under "## Filters".`,
  );
}

function refuseStrayFilters(lines: string[], block: Block): void {
  for (let line = block.line + 1; line < block.end; line++) {
    const { key } = fieldOf(lines[line] ?? '');
    if (!isFilterKey(key) && !isFilterKey(`${key}s`)) continue;
    if (block.line < 0) throw invalidLine(line, `"${key}" is outside the filters.`, 'Put it under "## Filters".');
    const heading = shown(lines[block.line] ?? '');
    throw invalidLine(
      block.line,
      `${heading} has "${key}" under it, on line ${line + 1}.`,
      'Did you mean "## Filters"?',
    );
  }
}

function entriesOf(lines: string[], block: Block): Entry[] {
  const entries: Entry[] = [];
  for (let line = block.line + 1; line < block.end; line++) {
    const text = lines[line] ?? '';
    if (DECORATION.test(text.trim())) continue;
    const { key, value, content } = fieldOf(text);
    const previous = entries.at(-1);
    if (isFilterKey(key)) {
      entries.push({ key, value, lines: [line] });
    } else if (previous && isItemOf(previous, key, content) && continues(previous, lines, line)) {
      previous.value += `,${content}`;
      previous.lines.push(line);
    } else if (key !== undefined || !isSentence(content)) {
      throw unknownFilter(line, key, content);
    }
  }
  return entries;
}

function fieldOf(text: string): { content: string; key?: string; value: string } {
  const content = text.trim().replace(BULLET, '').replace(TRAILING_COMMENT, '');
  const [, key, value = ''] = KEY_AND_VALUE.exec(content) ?? [];
  return { content, key: key?.replace(/\p{Cf}/gu, '').toLowerCase(), value: value.trim() };
}

/** Only a topic may hold a colon. */
function isItemOf(list: Entry, key: string | undefined, content: string): boolean {
  return (key === undefined || list.key === 'topics') && !content.startsWith('|') && !resemblesKey(key ?? content);
}

/** A list goes on in lines that are set deeper than its key, or in the next line when it was left open. */
function continues({ key, value, lines: [first, ...rest] }: Entry, lines: string[], line: number): boolean {
  const start = (index: number): number => lines[index]?.search(/[\p{L}\p{N}]/u) ?? 0;
  const isOpen = (value === '' || value.endsWith(',')) && line === (rest.at(-1) ?? first) + 1;
  return key !== 'stars' && (start(line) > start(first) || isOpen);
}

function isFilterKey(key: string | undefined): key is FilterKey {
  return FILTER_KEYS.some((known) => known === key);
}

function resemblesKey(text: string): boolean {
  const [word = ''] = text.toLowerCase().split(/\s/);
  return /^(?:min.?stars|langs?)$/.test(word) || FILTER_KEYS.some((key) => distance(word, key) <= key.length / 3);
}

/** A comment among the filters is passed over, unless it may have been meant as one. */
function isSentence(content: string): boolean {
  if (content.startsWith('|') || (/\bstars?\b/i.test(content) && /\d/.test(content))) return false;
  return /\s.*\s/.test(content) && !resemblesKey(content) && (/[.!?)*_]$/.test(content) || !content.includes(','));
}

function unknownFilter(line: number, key: string | undefined, content: string): Failure {
  const typed = (key ?? content).toLowerCase();
  const named = FILTER_KEYS.find((known) => typed.includes(known.slice(0, 4)));
  const meant = /^notes?$/.test(typed) ? '## Notes' : (named ?? closest(typed, FILTER_KEYS));
  const cause =
    key === undefined ? `${shown(content)} is not a "key: value" line.` : `${shown(key)} is not a known key.`;
  return invalidLine(line, cause, `Did you mean "${meant}"? The keys are ${FILTER_KEYS.join(', ')}.`);
}

function shown(text: string): string {
  return inQuotes(text.trim(), 60);
}

function invalidLine(line: number, cause: string, fix: string): Failure {
  return new Failure('bad-input', `${placeOf(line)}: ${cause}`, fix);
}
