import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { clip, oneLine } from '../lib/text.ts';
import type { BrokenCard } from './broken.ts';
import { isEnforced } from './enforced.ts';
import { bindCheck } from './lesson_checks.ts';

const MAX_LINE_LENGTH = 300;
/** Room for as many enforced cards as are ever selected: nobody is capped by a rule that they were not told. */
const MAX_ENFORCED_LENGTH = 12_500;
const MAX_KNOWN_LENGTH = 6000;

/** Cards for a brief, and empty if there are none. They are quoted, because strangers' words made them. */
export function describeCards(cards: readonly RuleCard[]): Prose {
  const enforced = cards.filter(isEnforced).map(lineOf).join('\n');
  const others = cards.flatMap((card) => (isEnforced(card) ? [] : lineOf(card))).join('\n');
  return paragraphs(
    enforced !== '' &&
      prose`Conventions that maintainers have asked for again and again. A change that breaks one is \
        capped:${quote(enforced, MAX_ENFORCED_LENGTH)}`,
    others !== '' &&
      prose`Conventions seen less often. Follow them unless the code around says otherwise:${quote(others)}`,
  );
}

/** The cards that `knownCards` gave, for the distiller's brief, as far as there is room. */
export function describeKnown(cards: readonly RuleCard[]): Prose {
  const lines = cards.map(lineOf).join('\n');
  return paragraphs(lines !== '' && prose`The cards that exist, each after its id:${quote(lines, MAX_KNOWN_LENGTH)}`);
}

/** What to fix, for the builder's brief. Empty if nothing is broken. */
export function describeBroken(broken: readonly BrokenCard[]): Prose {
  const lines = broken.map(({ card, fault }) => `${lineOf(card)}\n  Broken: ${oneLine(fault)}`).join('\n');
  return paragraphs(
    lines !== '' && prose`The score is capped while the change breaks these conventions:${quote(lines)}`,
  );
}

function lineOf({ id, rule, check, match }: RuleCard): string {
  const checked = bindCheck(check)?.rule ?? rule;
  const where = match.paths?.length ? ` (when changing ${match.paths.join(', ')})` : '';
  return clip(oneLine(`[${id}] ${checked}${where}${checked === rule ? '' : ` ${rule}`}`), MAX_LINE_LENGTH);
}
