// Text reaches the terminal only as spans of a line, which makes it harmless, fits it to the width and colours it.
import { printable } from '../../lib/terminal.ts';

export const WIDTH = 80;

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof STYLES;
export type Span = string | { text: string; style: Style; isWhole?: true };
export type Line = Span[];

const COMBINING = /^[\p{Mn}\p{Me}](?<!\uFE0F)/u;
const EAST_ASIAN = String.raw`\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\u{20000}-\u{3FFFD}`;
const FULL_WIDTH = String.raw`\uFE30-\uFE6F\uFF00-\uFF60\uFFE0-\uFFE6`;
const WIDE = new RegExp(String.raw`[\p{Emoji_Presentation}${EAST_ASIAN}${FULL_WIDTH}]`, 'u');

export function styled(style: Style, text: string): Span {
  return { text, style };
}

/** Never cut or broken, so that it can be pasted. The terminal folds it where it must. */
export function command(text: string): Span {
  return { text, style: 'cyan', isWhole: true };
}

export function paint(line: Line, hasColour: boolean): string {
  let room = WIDTH;
  const parts = line.map((span) => {
    const text = typeof span === 'string' ? fit(span, room) : span.isWhole ? visible(span.text) : fit(span.text, room);
    room -= widthOf(text);
    return hasColour && text && typeof span !== 'string' ? `\u001B[${STYLES[span.style]}m${text}\u001B[0m` : text;
  });
  return parts.join('').trimEnd();
}

/** Text in exactly so many columns. */
export function cell(text: string, columns: number): string {
  const fitted = fit(text, columns);
  return fitted + ' '.repeat(columns - widthOf(fitted));
}

/** The width of a column that holds these texts, up to a limit. */
export function columnFor(texts: string[], limit: number): number {
  return Math.min(limit, Math.max(0, ...texts.map((text) => widthOf(fit(text, limit)))));
}

/** Breaks at spaces, and within a word only if it is longer than a line. The last line takes what is left. */
export function wrap(text: string, columns: number, maxLines: number): string[] {
  const lines: string[] = [];
  let rest = visible(text).trim();
  while (lines.length < maxLines - 1 && widthOf(rest) > columns) {
    const start = startOf(rest, columns);
    const space = rest.lastIndexOf(' ', start.length);
    const end = space > 0 ? space : start.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...lines, rest];
}

function fit(raw: string, columns: number): string {
  const text = visible(raw);
  if (widthOf(text) <= columns) return text;
  return columns > 0 ? `${startOf(text, columns - 1)}…` : '';
}

function visible(text: string): string {
  return printable(text).replace(/[\n\t]/g, ' ');
}

function startOf(text: string, columns: number): string {
  let start = '';
  let room = columns;
  for (const character of text) {
    room -= widthOf(character);
    if (room < 0) break;
    start += character;
  }
  return start;
}

function widthOf(text: string): number {
  if (/^[ -~·…→▁-█]*$/.test(text)) return text.length;
  return [...text].reduce((sum, one) => sum + (COMBINING.test(one) ? 0 : WIDE.test(one) ? 2 : 1), 0);
}
