import { splitLines } from '../lib/text.ts';
import { type Block, splitBlocks, withoutMarkup } from './blocks.ts';
import type { PolicyDocument } from './documents.ts';
import { type DocumentKind, kindOf } from './paths.ts';
import { anyOf } from './phrases.ts';
import { AI_POLICY, canonical, MACHINE } from './vocabulary.ts';

export interface Page {
  path: string;
  kind: DocumentKind;
  lines: string[];
  blocks: Block[];
  /** The project's own subject is AI, so that naming one says nothing about who may write its code. */
  isOfAiProduct: boolean;
}

export interface Sentence {
  page: Page;
  block: Block;
  /** Counted from 1. */
  line: number;
  text: string;
  /** The text in canonical form. */
  words: string;
  /** The canonical words that introduce its list, if it is in one. */
  lead: string;
  /** The canonical words of the sentence before it in its block. */
  previous: string;
  isInAiSection: boolean;
  /** It is in a guide or a template, or under a heading about contributing. Other text is mostly about the product. */
  isForContributors: boolean;
  isCheckbox: boolean;
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|gen|incl|a\.i))[.!?]["')]?\s|。/gi;
const MAX_SENTENCE_LENGTH = 1000;

/** Most blocks hold none of these, and are passed over before the costly steps. */
const ANY_SUBJECT = new RegExp(
  [
    '(?<![a-z])(?:a\\.?i|ki|ia|dco|cla|icla|prs?|bots?)(?![a-z])|llm|gpt|genai|co-?pilot|claude|codex|gemini|generat|agent',
    'artificial|language|neural|parrot|chat|assist|vibe|slop|human|hand|sign|origin|agreement|vouch|approv|lgtm|force',
    'pull|contribut|author|own\\s|refuse|instruct|code|push|claim|人工|ии',
    'machine|cursor|clanker|robot|devin|windsurf|deepseek|grok|qwen|kimi|tabnine|yourself|people|person|prompted|probabilistic|artifici|künstlich|нейросет|인공',
  ].join('|'),
  'i',
);

const AI_HEADING_IN_GUIDE = anyOf(
  'us(?:e|ing|age)|generated|assist\\w+|tool(?:s|ing)?|guid\\w+|disclos\\w+|contribut\\w+|code|content|^\\W*AI\\W*$',
);
const AI_HEADING_ELSEWHERE = anyOf(AI_POLICY, '(?:AI|AGENT)(?:[ -]\\w+)? contributions?', '^no AI$');

const CONTRIBUTING_HEADING = /\b(?:contribut(?:e|ing|ions?)|pull requests?|patches)\b/i;
const AI_PRODUCT_TERM = /\b(?:AI|LLMs?|OpenAI|Anthropic|Claude|GPT|MCP|[Aa]gents?|[Ll]anguage [Mm]odels?)\b/;
const LINES_FOR_AI_PRODUCT = 3;

export function toPages(documents: readonly PolicyDocument[]): Page[] {
  const pages = documents.map(({ path, text }) => {
    const lines = splitLines(text.replace(/^\uFEFF/, ''));
    return { path, kind: kindOf(path), lines, blocks: splitBlocks(lines) };
  });
  const isOfAiProduct = pages.some(({ kind, lines }) => kind === 'readme' && presentsAiProduct(lines));
  return pages.map((page) => ({ ...page, isOfAiProduct }));
}

function presentsAiProduct(readme: string[]): boolean {
  const rules = readme.findIndex((line) => /^#/.test(line) && /contribut|polic/i.test(line));
  const pitch = readme.slice(0, rules < 0 ? undefined : rules);
  const praise = pitch.filter((line) => AI_PRODUCT_TERM.test(line) && !/\b(?:no|not|never)\b|n't/i.test(line));
  return praise.length >= LINES_FOR_AI_PRODUCT;
}

function isAboutContributing({ kind }: Page): boolean {
  return kind === 'ai-policy' || kind === 'guide' || kind === 'template';
}

export function sentencesOf(page: Page): Sentence[] {
  let aiSectionLevel = page.kind === 'ai-policy' ? 0 : Number.POSITIVE_INFINITY;
  let contributingLevel = isAboutContributing(page) ? 0 : Number.POSITIVE_INFINITY;
  let lastNonItem: Block | undefined;
  return page.blocks.flatMap((block) => {
    if (block.kind === 'heading' && block.level <= aiSectionLevel) {
      // A page's title covers the whole page only in a file that is named as an AI policy.
      aiSectionLevel = isAiHeading(page, block) ? Math.max(block.level, 2) : Number.POSITIVE_INFINITY;
    }
    if (block.kind === 'heading' && block.level <= contributingLevel) {
      const isOpening = CONTRIBUTING_HEADING.test(page.lines[block.start] ?? '');
      contributingLevel = isOpening ? block.level : Number.POSITIVE_INFINITY;
    }
    if (block.kind !== 'item') lastNonItem = block;
    const isInAiSection = Number.isFinite(aiSectionLevel);
    const lines = page.lines.slice(block.start, block.end);
    if (!isInAiSection && !ANY_SUBJECT.test(lines.join('\n'))) return [];

    const lead = block.kind === 'item' && lastNonItem ? leadOf(page, lastNonItem) : '';
    const isCheckbox = block.kind === 'item' && /\[[ xX]\]/.test(lines[0] ?? '');
    const place = {
      page,
      block,
      lead,
      isInAiSection,
      isCheckbox,
      isForContributors: Number.isFinite(contributingLevel),
    };
    return splitSentences(lines)
      .map(({ text, offset }) => ({ ...place, line: block.start + offset + 1, text, words: canonical(text) }))
      .map((sentence, index, all) => ({ ...sentence, previous: all[index - 1]?.words ?? '' }));
  });
}

function isAiHeading(page: Page, { start }: Block): boolean {
  const words = canonical(withoutMarkup(page.lines[start] ?? ''));
  if (!MACHINE.test(words)) return false;
  return AI_HEADING_ELSEWHERE.test(words) || (isAboutContributing(page) && AI_HEADING_IN_GUIDE.test(words));
}

function leadOf({ lines }: Page, { kind, start, end }: Block): string {
  const text = withoutMarkup(lines[kind === 'heading' ? start : end - 1]?.slice(-200) ?? '');
  return kind === 'heading' || text.endsWith(':') ? canonical(text.split('. ').at(-1) ?? '') : '';
}

/** Each sentence of a block, with the line of the block on which it starts. */
function splitSentences(lines: string[]): { text: string; offset: number }[] {
  const text = lines.map(withoutMarkup).join('\n');
  const ends = [...text.matchAll(SENTENCE_END)].map(({ 0: mark, index }) => index + mark.length);
  const sentences = [];
  let start = 0;
  let offset = 0;
  for (const end of [...ends, text.length]) {
    while (start < end) {
      const piece = text.slice(start, Math.min(end, start + MAX_SENTENCE_LENGTH));
      if (piece.trim() !== '') sentences.push({ text: piece.trim().replaceAll('\n', ' '), offset });
      offset += piece.split('\n').length - 1;
      start += piece.length;
    }
  }
  return sentences;
}
