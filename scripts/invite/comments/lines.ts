// What a person says in a comment, as opposed to what they quote, strike out, hide or show as code.
import { parseMarkdown, type Token } from '../../lib/markdown.ts';
import { splitLines } from '../../lib/text.ts';

export interface Line {
  /** Without markup, but for the backticks of its code. */
  text: string;
  /** Code within a sentence is only mentioned, so here a placeholder stands for it. */
  said: string;
  /** How many lists it stands in. */
  depth: number;
  /** Nothing, where it goes on from the line before. */
  opens?: 'heading' | 'item' | 'paragraph';
  /** What a fenced block holds. Such a line has no words. */
  code?: string;
}

/** Markdown goes on between these tags, so the parser does not show what they enclose. */
const ENCLOSED = /<!--[\s\S]*?(?:-->|$)|<(?<tag>blockquote|pre|code|del|s|q)\b[^<>]*>[\s\S]*?(?:<\/\k<tag>>|$)/;
/** After a backslash or within code, as in `Router<S>`, a tag is only text. */
const LITERAL = /\\.|(?<!`)(?<ticks>`+)(?!`).*?(?<!`)\k<ticks>(?!`)/;
const LITERAL_OR_ENCLOSED = new RegExp(`${LITERAL.source}|${ENCLOSED.source}`, 'gi');
/** A noncharacter, which stands for `<` in a fenced block while tags are looked for. */
const MASK = '\uFDD0';

export function spokenLines(body: string): Line[] {
  return linesAndCode(body).filter(({ code }) => code === undefined);
}

export function linesAndCode(body: string): Line[] {
  const tokens = parseMarkdown(
    maskFences(body).replace(LITERAL_OR_ENCLOSED, (match) => (match.startsWith('<') ? '…' : match)),
  );
  const lines: Line[] = [];
  let quotes = 0;
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.type.startsWith('blockquote_')) quotes += token.nesting;
    if (token.type.startsWith('list_item_')) depth += token.nesting;
    if (token.type === 'fence' && quotes === 0) {
      const opens = tokens[index - 1]?.type === 'list_item_open' ? 'item' : undefined;
      lines.push({ text: '', said: '', depth, opens, code: token.content.replaceAll(MASK, '<') });
    }
    if (token.type !== 'inline' || quotes > 0) continue;
    const isItem = tokens[index - 2]?.type === 'list_item_open';
    const opens = tokens[index - 1]?.type === 'heading_open' ? 'heading' : isItem ? 'item' : 'paragraph';
    for (const [row, parts] of rowsOf(token).entries()) {
      lines.push({ ...wordsOf(parts), depth, ...(row === 0 && { opens }) });
    }
  }
  return lines;
}

/** Each in lower case, with the mark that ends it. */
export function sentencesOf(lines: Line[]): string[] {
  return lines
    .flatMap(({ said }) =>
      said
        .toLowerCase()
        .replaceAll('’', "'")
        .split(/(?<=[.!?])\s+/),
    )
    .filter((sentence) => sentence !== '');
}

function maskFences(body: string): string {
  const rows = splitLines(body);
  for (const { type, map } of parseMarkdown(body)) {
    if (type !== 'fence' || !map) continue;
    for (let row = map[0]; row < map[1]; row++) rows[row] = rows[row]?.replaceAll('<', MASK) ?? '';
  }
  return rows.join('\n');
}

function rowsOf({ children }: Token): Token[][] {
  const rows: Token[][] = [[]];
  let struck = 0;
  for (const child of children ?? []) {
    if (child.tag === 's') struck += child.nesting;
    else if (child.tag === 'br') rows.push([]);
    else if (struck === 0 && child.type !== 'image' && child.content !== '') rows.at(-1)?.push(child);
  }
  return rows;
}

function wordsOf(parts: Token[]): Pick<Line, 'text' | 'said'> {
  const joined = (code: (content: string) => string): string =>
    parts
      .map(({ type, content }) => (type === 'code_inline' ? code(content) : content))
      .join('')
      .replace(/\s+/g, ' ')
      .trim();
  // A line that is nothing but code was copied from our instructions, and is meant.
  return { text: joined((code) => `\`${code}\``), said: joined((code) => (parts.length === 1 ? code : '…')) };
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'u');
}
