// How a card gains and loses confidence. Each function returns the very card that it was given when nothing changes.
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { type CardEvidence, identityOf, languageKey, sourceOf } from './card.ts';

const GAIN = 0.15;
const LOSS = 0.1;
const DEMOTED_CONFIDENCE = 0.3;
const RETIRED_UNDER = 0.25;
const STALE_AFTER = 180 * DAY;
const RETIRED_AFTER = 360 * DAY;

/** One card for each identity, in order of first appearance. In the shared store each language has its own. */
export function mergeCards(cards: readonly RuleCard[]): RuleCard[] {
  const merged = new Map<string, RuleCard>();
  for (const card of cards) {
    const key = card.scope === 'repo' ? identityOf(card) : `${languageKey(card.match.lang)}\n${identityOf(card)}`;
    const known = merged.get(key);
    merged.set(key, known ? confirm(known, card) : card);
  }
  return [...merged.values()];
}

/** Adds to a card whatever its twin knows and it does not. */
function confirm(card: RuleCard, twin: RuleCard): RuleCard {
  const counted = new Set(card.evidence?.map(sourceOf));
  const fresh = (twin.evidence ?? []).filter((evidence) => !counted.has(sourceOf(evidence)));
  const repos = [...new Set([...card.repos_seen, ...twin.repos_seen])];
  if (fresh.length === 0 && repos.length === card.repos_seen.length) return card;
  const gains = Math.max(1, fresh.length);
  const noted = { ...card, evidence: [...(card.evidence ?? []), ...fresh], repos_seen: repos };
  if (card.status === 'demoted') return noted;
  return {
    ...noted,
    match: { ...card.match, paths: widerPaths(card.match.paths, twin.match.paths) },
    // A revived card starts again, so that one comment cannot bring back a cap that the person removed.
    confidence: card.status === 'retired' ? twin.confidence : rounded(card.confidence + gains * GAIN),
    hits: card.hits + gains,
    status: twin.status === 'demoted' ? 'demoted' : 'active',
    ...(Date.parse(twin.last_confirmed) > Date.parse(card.last_confirmed) && confirmedAt(twin.last_confirmed)),
  };
}

export function confirmedAt(time: string): Pick<RuleCard, 'last_confirmed' | 'decayed'> {
  return { last_confirmed: time, decayed: undefined };
}

export function decay(card: RuleCard, now: Date): RuleCard {
  const age = elapsed(card.last_confirmed, now);
  if (card.status !== 'active') return card;
  const isDue = age >= STALE_AFTER && !card.decayed;
  const worn = isDue ? { ...card, confidence: rounded(card.confidence - LOSS), decayed: true } : card;
  return worn.confidence < RETIRED_UNDER || age >= RETIRED_AFTER ? retire(worn) : worn;
}

export function demote(card: RuleCard, contradiction: CardEvidence): RuleCard {
  const others = (card.evidence ?? []).filter((evidence) => sourceOf(evidence) !== sourceOf(contradiction));
  return { ...card, status: 'demoted', confidence: DEMOTED_CONFIDENCE, evidence: [...others, contradiction] };
}

/** A demoted card stays so, since a retired one can be revived. */
export function retire(card: RuleCard): RuleCard {
  return card.status === 'active' ? { ...card, status: 'retired' } : card;
}

/** No paths means every path. */
function widerPaths(some: string[] = [], others: string[] = []): string[] | undefined {
  return some.length > 0 && others.length > 0 ? [...new Set([...some, ...others])] : undefined;
}

function rounded(confidence: number): number {
  return Math.min(1, Math.max(0, Math.round(confidence * 100) / 100));
}
