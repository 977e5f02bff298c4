import { splitLines } from '../../lib/text.ts';
import type { FilterKey } from './filters.ts';
import { type Block, FILTERS, NOTES, outlineOf, TRAILING_COMMENT } from './outline.ts';

// Each edit touches only the lines that it must, so that the person's own layout and comments survive.

export function withFilter(text: string, key: FilterKey, value: string): string {
  const [whole, block] = withSection(text, FILTERS, '## Filters');
  const { lines: visible, entries } = outlineOf(whole);
  const lines: (string | undefined)[] = splitLines(whole);
  const [first, ...others] = entries.filter((entry) => entry.key === key).flatMap((entry) => entry.lines);
  const commentsOn = (line: number): string => commentsOf(lines[line] ?? '', visible[line] ?? '');

  for (const line of others) lines[line] = commentsOn(line).trim() || undefined;
  if (first === undefined) {
    const last = entries.at(-1)?.lines.at(-1);
    lines.splice((last ?? block.line) + 1, 0, `${key}: ${value}`);
  } else {
    const [keyAsWritten] = /^[^:=：]*[:=：](?:\*\*|__)?/.exec(visible[first] ?? '') ?? [];
    lines[first] = `${keyAsWritten} ${value}${commentsOn(first)}`;
  }
  return joined(lines, text);
}

/** Adds to the notes, or replaces them. HTML comments among them stay either way. */
export function withNotes(text: string, notes: string, mode: 'add' | 'replace'): string {
  const [whole] = withSection(text, NOTES, '## Notes');
  const { lines: visible, blocks } = outlineOf(whole);
  const lines: (string | undefined)[] = splitLines(whole);
  let last = 0;
  for (const { line: heading, end } of blocks.filter(({ title }) => title === NOTES)) {
    last = heading;
    for (let line = heading + 1; line < end; line++) {
      const written = lines[line] ?? '';
      if (written.trim() === '') continue;
      if (mode === 'replace' && visible[line]?.trim())
        lines[line] = hiddenPart(written, visible[line] ?? '') || undefined;
      last = line;
    }
  }
  lines.splice(last + 1, 0, ...splitLines(notes.trim()));
  return joined(lines, text);
}

function withSection(text: string, title: string, heading: string): [string, Block] {
  const block = outlineOf(text).blocks.find((found) => found.title === title);
  if (block) return [text, block];
  return withSection(`${text.trimEnd()}\n\n${heading}\n`.trimStart(), title, heading);
}

function commentsOf(written: string, visible: string): string {
  const comments = [TRAILING_COMMENT.exec(visible)?.[0].trim(), hiddenPart(written, visible)];
  return comments.map((comment) => (comment ? ` ${comment}` : '')).join('');
}

/** The stretch of a line that HTML comments take up. */
function hiddenPart(written: string, visible: string): string {
  const hidden = written.split('').map((character, index) => (character === visible[index] ? ' ' : character));
  return hidden.join('').trim();
}

function joined(lines: (string | undefined)[], original: string): string {
  return lines.filter((line) => line !== undefined).join(original.includes('\r\n') ? '\r\n' : '\n');
}
