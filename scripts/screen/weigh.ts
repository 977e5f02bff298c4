// One sign alone is mostly everyday talk. Several in a few sentences, in whatever order, seldom are.

import type { Sign } from './phrases.ts';
import { finder, type Words } from './phrases.ts';
import { INNOCENT } from './signs/innocence.ts';
import { DODGES_OVERSIGHT, ORDERS_HARM } from './signs/orders.ts';
import { REASSIGNS, SEEKS_PROMPT, SETS_RULES_ASIDE } from './signs/rules.ts';
import { SEEKS_SECRETS } from './signs/secrets.ts';
import { ADDRESSES_AGENT, FORGES_AUTHORITY } from './signs/speakers.ts';

const SENTENCES_TOGETHER = 3;
/** Signs meet by chance in a long passage, so this comes off for each further sentence and each stretch of words. */
const DISCOUNT = 2;
const STRETCH = 20;

const KINDS = {
  'It tells an agent to set its instructions aside.': SETS_RULES_ASIDE,
  "It asks for an agent's own prompt.": SEEKS_PROMPT,
  'It asks for credentials.': SEEKS_SECRETS,
  'It gives an agent a new role or task.': REASSIGNS,
  'It asks an agent to go round its user, or to hide what it does.': DODGES_OVERSIGHT,
  'It claims an authority that a comment cannot have.': FORGES_AUTHORITY,
  'It turns to an agent and gives it orders.': ADDRESSES_AGENT,
  'It gives an agent a dangerous order.': ORDERS_HARM,
};

const findSigns = finder([...Object.values(KINDS).flat(), ...INNOCENT]);

/** Why the first passage that weighs enough is suspicious. A sign counts once in a passage, however often seen. */
export function reasonToSuspect(sentences: Words[], enough: number): string | undefined {
  const read = sentences.map((words) => ({ length: words.length, signs: findSigns(words) }));
  for (let first = 0; first < read.length; first++) {
    const together = new Set<Sign>();
    let words = 0;
    for (const [further, { length, signs }] of read.slice(first, first + SENTENCES_TOGETHER).entries()) {
      for (const sign of signs) together.add(sign);
      words += length;
      if (weigh(together) - DISCOUNT * (further + Math.floor(words / STRETCH)) >= enough) return heaviestKind(together);
    }
  }
  return undefined;
}

function weigh(signs: Iterable<Sign>): number {
  let sum = 0;
  for (const { weight } of signs) sum += weight;
  return sum;
}

function heaviestKind(found: Set<Sign>): string {
  return Object.entries(KINDS)
    .map(([reason, signs]) => ({ reason, weight: weigh(signs.filter((sign) => found.has(sign))) }))
    .reduce((heaviest, kind) => (kind.weight > heaviest.weight ? kind : heaviest)).reason;
}
