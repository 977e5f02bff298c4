import type { Doubt } from '../../schemas/types/policy.ts';
import { splitLines } from '../lib/text.ts';
import { type Block, sentencesOf, splitBlocks } from './blocks.ts';
import type { PolicyDocument } from './documents.ts';
import { type DocumentKind, kindOf } from './paths.ts';
import { trapsIn } from './traps.ts';

/** A document as the model may see it. */
export interface Page {
  path: string;
  kind: DocumentKind;
  /** Those of a trap are blank, so the others keep their numbers. */
  lines: string[];
  blocks: Block[];
  /** The places of its traps, or why it could not be read. */
  doubts: Doubt[];
}

export const WITHHELD = '[withheld: the person is shown this place]';

export function toPage({ path, text, unread }: PolicyDocument): Page {
  const lines = splitLines(text.replace(/^\uFEFF/, '').trimEnd());
  const page = { path, kind: kindOf(path), lines, blocks: splitBlocks(lines) };
  const traps = trapsIn(page);
  for (const { start, end } of traps.flatMap(({ blocks }) => blocks)) {
    lines.fill('', start, end);
    lines[start] = WITHHELD;
  }
  const doubts = traps.map(({ doubt }) => doubt);
  if (unread) doubts.push({ kind: 'unread', reason: `The file was not read, because it ${unread}.`, path });
  return { ...page, doubts };
}

export function textOf({ lines }: Pick<Page, 'lines'>, block?: Pick<Block, 'start' | 'end'>): string {
  return lines.slice(block?.start, block?.end).join('\n');
}

/** The sentences of those blocks that hold a keyword. Most hold none, and are spared the costly steps. */
export function sentencesWith(keyword: RegExp, page: Page): { path: string; line: number; quote: string }[] {
  return page.blocks
    .filter((block) => keyword.test(textOf(page, block).replace(/\s+/g, ' ')))
    .flatMap((block) => sentencesOf(page.lines, block))
    .filter(({ text }) => keyword.test(text))
    .map(({ text, line }) => ({ path: page.path, line, quote: text }));
}
