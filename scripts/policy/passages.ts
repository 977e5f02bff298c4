import type { Block } from './blocks.ts';
import type { Rule } from './demands.ts';
import type { Page } from './sentences.ts';

export type Topic = 'ai' | Rule;

export interface Passage {
  path: string;
  /** Counted from 1, and `end_line` is included. */
  line: number;
  end_line: number;
  topics: Topic[];
  /** The lines, less any that hold a trap or a stop string. */
  text: string;
}

export const WITHHELD = '[withheld: the person is shown this place]';

const MAX_PASSAGE_LINES = 100;

/** The blocks that have topics, with the lists that they introduce, and with neighbours joined. */
export function passagesOf(page: Page, topicsByBlock: Map<Block, Topic[]>, withheld: Set<Block>): Passage[] {
  const stretches: { start: number; end: number; topics: Set<Topic>; blocks: Block[] }[] = [];
  let introduced: Topic[] = [];
  let previous: Block | undefined;
  for (const block of page.blocks) {
    const continuesList = block.kind === 'item' || block.kind === 'code';
    const topics = [...(topicsByBlock.get(block) ?? []), ...(continuesList ? introduced : [])];
    if (!continuesList) introduced = introducesList(page, block) ? topics : [];
    const stretch = stretches.at(-1);
    if (
      topics.length > 0 &&
      stretch &&
      stretch.end === previous?.end &&
      block.end - stretch.start <= MAX_PASSAGE_LINES
    ) {
      stretch.end = block.end;
      stretch.blocks.push(block);
      for (const topic of topics) stretch.topics.add(topic);
    } else if (topics.length > 0) {
      stretches.push({ start: block.start, end: block.end, topics: new Set(topics), blocks: [block] });
    }
    previous = block;
  }
  return stretches.map(({ start, end, topics, blocks }) => {
    const lines = page.lines.slice(start, end);
    for (const block of blocks.filter((one) => withheld.has(one))) {
      const first = block.start - start;
      lines.fill('', first, block.end - start);
      lines[first] = WITHHELD;
    }
    return { path: page.path, line: start + 1, end_line: end, topics: [...topics], text: lines.join('\n') };
  });
}

function introducesList({ lines }: Page, { end }: Block): boolean {
  return /:[*_]{0,3}$/.test(lines[end - 1]?.trimEnd() ?? '');
}
