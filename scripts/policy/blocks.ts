import { oneLine } from '../lib/text.ts';

/** A heading, paragraph, list item or piece of code. Lines are counted from 0, and `end` is not included. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'item' | 'code';
  start: number;
  end: number;
  /** A heading's depth. */
  level: number;
}

const MAX_BLOCK_LINES = 60;

const MARGIN = /^(?:[\s>]|<!--)+/;
const FENCE = /^(?:```|~~~)(?![`~]*[^`~]+`)/;
const MARKED_HEADING = /^(#{1,6}|={1,6}(?= \w))(?![#=!\d])/;
const UNDERLINE = /^([=~^*#+"-])\1{2,}\s*$/;
const BULLET = /^(?:[-*+•]|\d{1,3}[.)]|#\.)\s/;
const LINK_DEFINITION = /^(?:\[[^\]]{1,200}\]:\s|\.\. _)/;

/**
 * Reads Markdown, MDX, reST, AsciiDoc and plain text alike. A Markdown parser would not do: it knows only one of
 * them, and it leaves HTML comments whole, which is where templates keep their rules.
 */
export function splitBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let isFenced = false;
  for (const [index, line] of lines.entries()) {
    const content = line.replace(MARGIN, '');
    const isFence = FENCE.test(content) && !(open?.kind === 'paragraph' && UNDERLINE.test(content) && content[3]);
    const kind = isFenced || isFence ? 'code' : kindOfLine(content);
    if (isFence) isFenced = !isFenced;

    if (kind === 'underline' && open?.kind === 'paragraph' && open.start === index - 1) {
      Object.assign(open, { kind: 'heading', end: index + 1, level: content.startsWith('=') ? 1 : 2 });
    }
    if (kind === 'underline' || kind === 'gap') {
      open = undefined;
    } else if (open && continues(open, kind)) {
      open.end = index + 1;
    } else {
      open = { kind, start: index, end: index + 1, level: MARKED_HEADING.exec(content)?.[1]?.length ?? 0 };
      blocks.push(open);
    }
    if (content.trimEnd().endsWith('-->')) open = undefined;
  }
  return blocks;
}

function kindOfLine(content: string): Block['kind'] | 'underline' | 'gap' {
  if (content === '' || content.startsWith('-->') || LINK_DEFINITION.test(content)) return 'gap';
  if (UNDERLINE.test(content)) return 'underline';
  if (MARKED_HEADING.test(content)) return 'heading';
  return BULLET.test(content) || content.startsWith('|') ? 'item' : 'paragraph';
}

function continues({ kind, start, end }: Block, next: Block['kind']): boolean {
  if (end - start >= MAX_BLOCK_LINES) return false;
  return kind === 'code' ? next === 'code' : kind !== 'heading' && next === 'paragraph';
}

/** A line as a reader sees it: no bullets, emphasis, tags or link targets. */
export function withoutMarkup(line: string): string {
  const text = line
    .replace(MARGIN, '')
    .replace(MARKED_HEADING, '')
    .replace(UNDERLINE, '')
    .replace(BULLET, '')
    .replace(/^\[(?:[ xX]|![A-Z]+)\]/, '')
    .replace(/\](?:\([^()\s]{0,400}\)|\[[^[\]]{0,80}\])/g, '')
    .replace(/<\/?[a-z][^<>]{0,400}>|<!--|-->|\bhttps?:\/\/[^\s)]+/g, ' ')
    .replace(/[*[\]]|\p{Cf}|(?<!\w)_{1,3}|_{1,3}(?!\w)/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑]/g, '-');
  return oneLine(text);
}

export interface Sentence {
  text: string;
  /** Where it starts, counted from 1. */
  line: number;
}

const SENTENCE_END = /(?<=(?<!\b(?:e\.g|i\.e|etc|vs|a\.i))[.!?]["')]?\s|。)/i;

export function sentencesOf(lines: readonly string[], { start, end }: Block): Sentence[] {
  const pieces = lines.slice(start, end).map(withoutMarkup).join('\n').split(SENTENCE_END);
  let next = start + 1;
  return pieces.map((piece) => {
    const line = next;
    next += piece.split('\n').length - 1;
    return { text: oneLine(piece), line };
  });
}
