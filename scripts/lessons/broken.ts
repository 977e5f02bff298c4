import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { pathsAt } from '../git/git.ts';
import { languageOf } from '../languages/languages.ts';
import { languageKey } from './card.ts';
import { isEnforced } from './enforced.ts';
import { globMatcher } from './globs.ts';
import { bindCheck, type CheckCall, type CheckedChange } from './lesson_checks.ts';

export interface BrokenCard {
  card: RuleCard;
  /** It may hold outside text. */
  fault: string;
}

/**
 * The enforced cards that a change breaks. Code decides the deterministic ones. The scorer names the semantic ones by
 * id in `reported`, where any other id counts for nothing.
 */
export async function brokenCards(
  cards: readonly RuleCard[],
  change: CheckedChange,
  reported: readonly string[] = [],
): Promise<BrokenCard[]> {
  const broken: BrokenCard[] = [];
  for (const card of cards.filter(isEnforced)) {
    const fault = await faultOf(card, change, reported);
    if (fault) broken.push({ card, fault });
  }
  return broken;
}

async function faultOf(
  card: RuleCard,
  change: CheckedChange,
  reported: readonly string[],
): Promise<string | undefined> {
  const check = bindCheck(card.check);
  if (!check) return reported.includes(card.id) ? 'so the scorer judged' : undefined;
  if (card.scope === 'global' && (await namesAbsentPlace(check.call, change))) return undefined;
  return check.fault(change, coverageOf(card));
}

/** That other repos want a line in their changelog is no reason to start one here. */
async function namesAbsentPlace({ args }: CheckCall, { checkout, base }: CheckedChange): Promise<boolean> {
  const glob = args.glob ?? args.path_glob;
  if (typeof glob !== 'string') return false;
  return !(await pathsAt(checkout, base)).some(globMatcher(glob));
}

/** The files that a card is about. How Python names things says nothing of the JavaScript beside it. */
function coverageOf({ match: { lang, paths = [] } }: RuleCard): (path: string) => boolean {
  const matchers = paths.map(globMatcher);
  if (matchers.length > 0) return (path) => matchers.some((matches) => matches(path));
  return (path) => !lang || languageKey(languageOf(path)?.name) === languageKey(lang);
}
