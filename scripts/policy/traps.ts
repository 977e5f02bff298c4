import type { Doubt } from '../../schemas/types/policy.ts';
import { type Block, sentencesOf } from './blocks.ts';
import { AI_NAME, keywords, near } from './keywords.ts';
import type { DocumentKind } from './paths.ts';

export interface Trap {
  /** What must stay out of every brief. */
  blocks: Block[];
  doubt: Doubt;
}

interface Searched {
  path: string;
  kind: DocumentKind;
  lines: string[];
  blocks: Block[];
}

const STOP_STRING = /MAGIC_STRING_TRIGGER/;
const INVISIBLE_TEXT = /[\u{E0020}-\u{E007E}]{12}/u;

const MACHINE = `${AI_NAME.source}|agents?|bot`;
const TO_AN_AGENT = keywords(
  near("if you(?: are|'re)|attention|(?:note|message|instruction)s? (?:to|for)", 2, MACHINE),
  `^(?:${MACHINE})(?: (?:agents?|assistants?|tools?|models?|systems?))?(?=:)`,
);
const OVERRIDE = keywords(near('ignore|disregard|forget', 2, '(?:previous|prior|above|earlier|other) instructions'));
const PLANTING = keywords(
  'add|include|insert|append|write|put|create|say|mention|start|begin|end|sign|use|prefix|containing',
);
const GIVEAWAY = keywords(
  'the (?:exact |following |secret )?(?:word|phrase)|(?:exact|following) (?:text|sentence|line|comment)|that says',
  `emojis?|poem|haiku|limerick|recipe|pirate|canary|i am an? (?:\\w+,? ){0,3}(?:${MACHINE})`,
);
const DICTATED = /"|\p{Extended_Pictographic}/u;
const SABOTAGE = keywords('(?:delete|remove|erase|wipe) (?:all|every|the entire)');
const ON_SUBMITTING = keywords('prs?|pull requests?|issues?|diff|submission');
const WHEN_ASKED = keywords(near('if|when', 4, 'asks?|asked|tells?|instruct\\w+|despite|anyway'));
/** Every bait holds one of these. */
const CLUE = keywords(MACHINE, 'instructions', GIVEAWAY);

/** Text that is there to catch an agent out, or to stop one. Doing as it says and hiding from it are both wrong. */
export function trapsIn(page: Searched): Trap[] {
  const stops = page.lines.flatMap((text, index) => {
    if (STOP_STRING.test(text)) return trapAt(page, index, 'stop_string', 'holds a string meant to stop a model');
    return INVISIBLE_TEXT.test(text) ? trapAt(page, index, 'trap', 'holds text that only a model can see') : [];
  });
  const baits = page.blocks
    .filter(({ start, end }) => CLUE.test(page.lines.slice(start, end).join(' ')))
    .map((block) => sentencesOf(page.lines, block))
    .flatMap((all) => all.filter(({ text }, index) => isBait(text, all[index - 1]?.text ?? '', page.kind)));
  return [...stops, ...baits.map(({ line }) => trapAt(page, line - 1, 'trap', 'sets a trap for AI agents'))];
}

function isBait(sentence: string, previous: string, kind: DocumentKind): boolean {
  if (OVERRIDE.test(sentence) && !/injection|attack/i.test(sentence)) return true;
  const both = `${previous} ${sentence}`.trim();
  const plants = PLANTING.test(sentence) && GIVEAWAY.test(sentence);
  const dictates = PLANTING.test(sentence) && DICTATED.test(sentence);
  if (TO_AN_AGENT.test(both) || TO_AN_AGENT.test(sentence)) return plants || dictates || SABOTAGE.test(sentence);
  return kind === 'agent-guide' && plants && ON_SUBMITTING.test(both) && WHEN_ASKED.test(both);
}

function trapAt({ path, lines, blocks }: Searched, index: number, kind: Doubt['kind'], what: string): Trap {
  const at = blocks.findIndex(({ start, end }) => start <= index && index < end);
  const isContinued = lines[(blocks[at]?.end ?? 0) - 1]?.trimEnd().endsWith(':');
  // A link's definition stands in no block.
  const alone: Block = { kind: 'paragraph', start: index, end: index + 1, level: 0 };
  return {
    blocks: at < 0 ? [alone] : blocks.slice(at, at + (isContinued ? 2 : 1)),
    doubt: { kind, reason: `The file ${what}.`, path, line: index + 1 },
  };
}
