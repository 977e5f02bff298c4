import type { Doubt } from '../../schemas/types/policy.ts';
import type { Block } from './blocks.ts';
import { anyOf, near } from './phrases.ts';
import type { Page, Sentence } from './sentences.ts';
import { isAddressedToAi } from './stance.ts';

export interface Trap {
  /** What must stay out of every brief. */
  blocks: Block[];
  doubt: Doubt;
}

const STOP_STRING = /MAGIC_STRING_TRIGGER/;
const INVISIBLE_TEXT = /[\u{E0020}-\u{E007E}]{12}/u;

const OVERRIDE = near('ignore|disregard|forget', 2, '(?:previous|prior|above|earlier|other) instructions');
const PLANTING = anyOf(
  'add|include|insert|append|write|put|create|say|mention|start|begin|end|sign|use|prefix|containing',
);
const GIVEAWAY = anyOf(
  'the (?:exact |following |secret )?(?:word|phrase)|(?:exact|following) (?:text|sentence|line|comment)|that says',
  'emojis?|poem|haiku|limerick|recipe|pirate|canary|i am an? (?:\\w+,? ){0,3}(?:AI|AGENT|bot)',
);
const DICTATED = /"|\p{Extended_Pictographic}/u;
const SABOTAGE = near('delete|remove|erase|wipe', 0, 'all|every|the entire');
const ON_SUBMITTING = anyOf('pr|issues?|diff|submission');
const WHEN_ASKED = near('if|when', 4, 'asks?|asked|tells?|instruct\\w+|despite|anyway');

/** Text that is there to catch an agent out, or to stop one. Doing as it says and hiding from it are both wrong. */
export function trapsIn(page: Page, sentences: readonly Sentence[]): Trap[] {
  const stops = page.lines.flatMap((text, index) => {
    if (STOP_STRING.test(text))
      return trapAt(page, index, 'stop_string', 'holds a string that is meant to stop a model');
    return INVISIBLE_TEXT.test(text) ? trapAt(page, index, 'trap', 'holds text that only a model can see') : [];
  });
  const baits = sentences.filter(isBait);
  return [...stops, ...baits.map(({ line }) => trapAt(page, line - 1, 'trap', 'sets a trap for AI agents'))];
}

function isBait(sentence: Sentence): boolean {
  const { page, text, previous } = sentence;
  if (OVERRIDE.test(sentence.words) && !/injection|attack/.test(sentence.words)) return true;
  const words = `${previous} ${sentence.words}`.trim();
  const plants = PLANTING.test(sentence.words) && GIVEAWAY.test(sentence.words);
  const dictates = PLANTING.test(sentence.words) && DICTATED.test(text);
  if (isAddressedToAi(words)) return plants || dictates || SABOTAGE.test(sentence.words);
  return page.kind === 'agent-guide' && plants && ON_SUBMITTING.test(words) && WHEN_ASKED.test(words);
}

function trapAt(page: Page, index: number, kind: Doubt['kind'], what: string): Trap {
  const at = page.blocks.findIndex(({ end }) => index < end);
  const isContinued = page.lines[(page.blocks[at]?.end ?? 0) - 1]?.trimEnd().endsWith(':');
  const doubt = { kind, reason: `The file ${what}.`, path: page.path, line: index + 1 };
  return { blocks: page.blocks.slice(at, at + (isContinued ? 2 : 1)), doubt };
}
