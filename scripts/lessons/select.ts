import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { languageOf } from '../languages/languages.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { identityOf, languageKey } from './card.ts';
import { isEnforced } from './enforced.ts';
import { globMatcher } from './globs.ts';
import { bindCheck } from './lesson_checks.ts';
import { readCards } from './store.ts';

const MAX_CARDS = 40;

export interface Selection {
  repo: Repo;
  /** The repo's main language. Those of the changed files count as well. */
  language?: string | null;
  /** Left out before there is a change, when any path may turn out to matter. */
  changed?: readonly string[];
  dimensions?: readonly string[];
}

/** The cards that bear on a change: enforced first, then deterministic, then by confidence. */
export function selectCards(selection: Selection): RuleCard[] {
  const own = readCards(selection);
  const fits = filterFor(selection);
  const candidates = [...own.filter(fits), ...notOverruled(readCards().filter(fits), own)];
  const selected = new Map<string, RuleCard>();
  for (const card of candidates.map(asKnown).sort(byStrength)) {
    if (selected.size === MAX_CARDS) break;
    if (touches(card, selection.changed) && !selected.has(identityOf(card))) selected.set(identityOf(card), card);
  }
  return [...selected.values()];
}

export function byStrength(a: RuleCard, b: RuleCard): number {
  const rank = (card: RuleCard): number => (isEnforced(card) ? 2 : 0) + (card.kind === 'deterministic' ? 1 : 0);
  return rank(b) - rank(a) || b.confidence - a.confidence;
}

function filterFor({ repo, language, changed = [], dimensions = [] }: Selection): (card: RuleCard) => boolean {
  const languages = new Set(['', 'any', language, ...changed.map((path) => languageOf(path)?.name)].map(languageKey));
  return ({ status, scope, match }) =>
    status === 'active' &&
    (!match.repo || match.repo === repo || tryParseRepo(match.repo) === repo) &&
    (scope === 'repo' || languages.has(languageKey(match.lang))) &&
    (!dimensions.length || !match.dimensions?.length || match.dimensions.some((name) => dimensions.includes(name)));
}

function touches({ match: { paths } }: RuleCard, changed: Selection['changed']): boolean {
  return !changed || !paths?.length || paths.some((glob) => changed.some(globMatcher(glob)));
}

/** What a repo has said or shown on a subject outranks what other repos want. */
function notOverruled(shared: RuleCard[], own: RuleCard[]): RuleCard[] {
  if (shared.length === 0) return shared;
  const twins = new Map(own.map((card) => [identityOf(card), card]));
  const settled = new Set(own.flatMap(({ status, check }) => (status === 'active' && bindCheck(check)?.subject) || []));
  return shared.filter((card) => {
    const twin = twins.get(identityOf(card));
    return twin ? twin.status === 'active' : !settled.has(bindCheck(card.check)?.subject ?? '');
  });
}

/** Only the fields of a card, and only a check of the registry, whatever else its line holds. */
function asKnown(card: RuleCard): RuleCard {
  const { id, scope, match, rule, source, evidence, confidence, hits, repos_seen, status, created, last_confirmed } =
    card;
  const check = bindCheck(card.check)?.call;
  const kind = check ? 'deterministic' : 'semantic';
  const record = { source, evidence, confidence, hits, repos_seen, status, created, last_confirmed };
  return { id, scope, match, kind, rule, check, ...record };
}
