import type { AiVerdict, Demand, DemandKind, Doubt } from '../../schemas/types/policy.ts';
import { clip } from '../lib/text.ts';
import type { Block } from './blocks.ts';
import { closesToOutsiders, paperworkIn, rulesIn } from './demands.ts';
import type { PolicyDocument } from './documents.ts';
import { linksOnly } from './links.ts';
import { type Passage, passagesOf, type Topic, WITHHELD } from './passages.ts';
import { type Page, type Sentence, sentencesOf, toPages } from './sentences.ts';
import { stanceOf } from './stance.ts';
import { trapsIn } from './traps.ts';
import { type Statement, stricter, verdictOf } from './verdict.ts';

/** Code's own cautious reading of a repo's rules. */
export interface PolicyScan {
  ai: AiVerdict;
  /** Those on AI come first. */
  passages: Passage[];
  dco: boolean;
  cla: boolean;
  /** The repo says that it takes no pull requests from outside. */
  closed_to_outsiders: boolean;
  demands: Demand[];
  /** Places only: text that sets a trap for agents or is meant to stop a model. */
  traps: Doubt[];
  doubts: Doubt[];
}

interface PageReading {
  statements: Statement[];
  demands: Demand[];
  passages: Passage[];
  traps: Doubt[];
  withheld: Block[];
  closesToOutsiders: boolean;
}

const MAX_BASIS = 3;
const MAX_QUOTE_LENGTH = 400;

export function scanPolicy(documents: readonly PolicyDocument[]): PolicyScan {
  const pages = toPages(documents);
  const readings = pages.map(readPage);
  const statements = readings.flatMap((reading) => reading.statements);
  const withheld = new Set(readings.flatMap((reading) => reading.withheld));
  const traps = readings.flatMap((reading) => reading.traps);
  const doubts = [...documents.flatMap(unreadDoubt), ...linksOnly(pages, statements)];
  const { ai, basis } = verdictOf(statements);
  const rules = readings.flatMap((reading) => reading.demands);
  const firstOfEach = new Map(rules.toReversed().map((demand) => [demand.kind, demand]));
  const passages = readings.flatMap((reading) => reading.passages);
  const isInDoubt = doubts.length > 0 || traps.some(({ kind }) => kind === 'stop_string' || ai === 'none');
  return {
    ai: isInDoubt ? stricter(ai, 'unclear') : ai,
    passages: passages.sort((a, b) => Number(b.topics.includes('ai')) - Number(a.topics.includes('ai'))),
    dco: firstOfEach.has('dco'),
    cla: firstOfEach.has('cla'),
    closed_to_outsiders: readings.some((reading) => reading.closesToOutsiders),
    demands: [...basis.slice(0, MAX_BASIS).map((one) => cite('verdict', one, withheld)), ...firstOfEach.values()],
    traps,
    doubts,
  };
}

function readPage(page: Page): PageReading {
  const sentences = sentencesOf(page);
  const traps = trapsIn(page, sentences);
  const withheld = new Set(traps.flatMap((trap) => trap.blocks));
  const topicsByBlock = new Map<Block, Topic[]>([...withheld].map((block) => [block, ['ai']]));
  const statements: Statement[] = [];
  const demands: Demand[] = [];
  for (const sentence of sentences) {
    const stance = stanceOf(sentence);
    const rules = withheld.has(sentence.block) ? [] : rulesIn(sentence, stance !== undefined);
    if (stance) statements.push({ sentence, stance });
    demands.push(...rules.map((rule) => cite(rule, sentence, withheld)));
    const topics: Topic[] = [
      ...(stance || sentence.isInAiSection ? ['ai' as const] : []),
      ...rules,
      ...paperworkIn(sentence),
    ];
    topicsByBlock.set(sentence.block, [...new Set([...(topicsByBlock.get(sentence.block) ?? []), ...topics])]);
  }
  return {
    statements,
    demands,
    passages: passagesOf(page, topicsByBlock, withheld),
    traps: traps.map((trap) => trap.doubt),
    withheld: [...withheld],
    closesToOutsiders: sentences.some(closesToOutsiders),
  };
}

function cite(kind: DemandKind, { page, block, line, text }: Sentence, withheld: Set<Block>): Demand {
  return { kind, path: page.path, line, quote: withheld.has(block) ? WITHHELD : clip(text, MAX_QUOTE_LENGTH) };
}

function unreadDoubt({ path, unread }: PolicyDocument): Doubt[] {
  return unread ? [{ kind: 'unread', reason: `The file was not read, because it ${unread}.`, path }] : [];
}
