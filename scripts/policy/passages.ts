import type { Block } from './blocks.ts';
import { type Page, textOf, WITHHELD } from './pages.ts';

export interface Passage {
  path: string;
  /** Counted from 1, and `end_line` is included. */
  line: number;
  end_line: number;
  text: string;
}

const MAX_PASSAGE_LINES = 100;

/** The blocks that hold a keyword, each with its section or the list that it introduces, and with neighbours joined. */
export function passagesWith(keyword: RegExp, page: Page): Passage[] {
  const stretches: Pick<Block, 'start' | 'end'>[] = [];
  let sectionLevel = page.kind === 'ai-policy' ? 0 : Number.POSITIVE_INFINITY;
  let isInList = false;
  let wasWanted = false;
  for (const block of page.blocks) {
    const text = textOf(page, block);
    const hasKeyword = text.startsWith(WITHHELD) || keyword.test(text.replace(/\s+/g, ' '));
    if (block.kind === 'heading' && block.level <= sectionLevel) {
      // A page's title does not speak for all that is under it.
      sectionLevel = hasKeyword ? Math.max(block.level, 2) : Number.POSITIVE_INFINITY;
    }
    if (block.kind !== 'item' && block.kind !== 'code') isInList = hasKeyword && /:[*_]{0,3}\s*$/.test(text);
    const isWanted = hasKeyword || isInList || Number.isFinite(sectionLevel);
    const last = stretches.at(-1);
    if (isWanted && wasWanted && last && block.end - last.start <= MAX_PASSAGE_LINES) last.end = block.end;
    else if (isWanted) stretches.push({ start: block.start, end: block.end });
    wasWanted = isWanted;
  }
  const { path } = page;
  return stretches.map((lines) => ({ path, line: lines.start + 1, end_line: lines.end, text: textOf(page, lines) }));
}
