import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { knownRepos } from '../state/paths.ts';
import { cardId, identityOf, languageKey, restsOnScanAlone } from './card.ts';
import { decay, mergeCards } from './confidence.ts';
import { changeCards, readCards } from './store.ts';

export interface Upkeep {
  cards: RuleCard[];
  /** Repos whose own cards were left as they are, because another run is at work there. */
  held: Repo[];
}

/** Merges twins, lets unconfirmed cards decay and promotes what several repos ask for. A second run changes nothing. */
export function upkeep(now: Date): Upkeep {
  const held: Repo[] = [];
  const decayed = (cards: RuleCard[]): RuleCard[] => cards.map((card) => decay(card, now));
  const tidied = (cards: RuleCard[]): RuleCard[] => decayed(mergeCards(cards));
  const own = knownRepos().flatMap((repo) => {
    try {
      return changeCards({ repo }, now, tidied);
    } catch (error) {
      if (!(error instanceof Failure && error.kind === 'held')) throw error;
      held.push(repo);
      return tidied(readCards({ repo }));
    }
  });
  const shared = changeCards({}, now, (cards) => decayed(promote(cards, own)));
  return { cards: [...own, ...shared], held };
}

const CANDIDATE_REPOS = 2;
const GLOBAL_REPOS = 3;

/** The shared cards, with what the repos' own cards add to them. */
function promote(shared: readonly RuleCard[], repoCards: readonly RuleCard[]): RuleCard[] {
  // That three repos share a habit does not mean that a fourth wants it. That three maintainers ask for it may.
  const asked = repoCards.filter((card) => card.status === 'active' && !restsOnScanAlone(card));
  const stored = new Set(shared.map(({ id }) => id));
  return mergeCards([...shared, ...asked.map(unbound)])
    .filter(({ id, repos_seen }) => stored.has(id) || repos_seen.length >= CANDIDATE_REPOS)
    .map((card) => {
      const id = stored.has(card.id) ? card.id : cardId(languageKey(card.match.lang), identityOf(card));
      const scope = card.repos_seen.length >= GLOBAL_REPOS ? 'global' : card.scope;
      return id === card.id && scope === card.scope ? card : { ...card, id, scope };
    });
}

/** Without an id, until it has earned a place among the shared cards. */
function unbound(card: RuleCard): RuleCard {
  return { ...card, id: '', scope: 'global-candidate', match: { ...card.match, repo: undefined } };
}
