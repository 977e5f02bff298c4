import type { LessonsAnswer } from '../../schemas/types/answers/lessons.ts';
import type { ClassifiedComment } from '../../schemas/types/classified_comments.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { knownRepos } from '../state/paths.ts';
import { type CardEvidence, identityOf, languageKey, newCard, restsOnScanAlone, sourceOf } from './card.ts';
import { decay, demote, mergeCards } from './confidence.ts';
import { isEnforced } from './enforced.ts';
import { type Citation, citedComment, lessonFaults } from './faults.ts';
import { byStrength } from './select.ts';
import { changeCards, readCards, recordRegressions } from './store.ts';
import { upkeep } from './upkeep.ts';

/** The review of one pull request. */
export interface Review {
  repo: Repo;
  run?: string;
  language?: string | null;
  prUrl: string;
  comments: readonly ClassifiedComment[];
  now: Date;
}

/** The cards that a comment may repeat or contradict: the repo's own first, then those of its language elsewhere. */
export function knownCards({ repo, language }: Pick<Review, 'repo' | 'language'>): RuleCard[] {
  const elsewhere = knownRepos().flatMap((other) => (other === repo ? [] : readCards({ repo: other })));
  const foreign = [...readCards(), ...elsewhere].filter(
    (card) => card.status === 'active' && !restsOnScanAlone(card) && isOfLanguage(card, language),
  );
  return [...readCards({ repo }).sort(byStrength), ...foreign.sort(byStrength)];
}

/** Stores what a review teaches, and returns the repo's cards that it touched. Learning it again changes nothing. */
export function learn(answer: LessonsAnswer, review: Review): RuleCard[] {
  const { repo, language, comments, now } = review;
  const known = knownCards(review);
  const [fault] = lessonFaults(answer, comments, known);
  if (fault) throw new Failure('refused', `The lessons cannot be learned (${fault}).`, 'Correct the answer.');

  const byId = new Map(known.map((card) => [card.id, card]));
  const taught = answer.lessons.map((lesson) => {
    const same = byId.get(lesson.same_as ?? '');
    const paths = same?.match.repo === repo ? same.match.paths : lesson.paths;
    const match = { lang: language, paths, dimensions: [lesson.dimension] };
    return newCard(repo, same ?? lesson, match, evidenceOf(lesson, review));
  });
  const denied = (answer.contradicted ?? []).flatMap((entry) => {
    const card = byId.get(entry.card);
    return card ? { card, evidence: { ...evidenceOf(entry, review), contradicts: true as const } } : [];
  });
  const denials = new Map(denied.map(({ card, evidence }) => [identityOf(card), evidence]));
  const demoteIfDenied = (card: RuleCard): RuleCard => {
    const denial = denials.get(identityOf(card));
    return denial ? demote(card, denial) : card;
  };
  // The repo keeps its own demoted copy of a card from elsewhere, so that the rule never comes back here.
  const copies = denied.map(({ card, evidence }) => newCard(repo, card, card.match, evidence));

  recordRegressions(raisedAgain(taught, known, review), 'maintainer_reraise', review);
  const own = changeCards(review, now, (cards) =>
    mergeCards([...cards.map((card) => decay(card, now)), ...taught, ...copies]).map(demoteIfDenied),
  );
  changeCards({}, now, (cards) => cards.map((card) => (isOfLanguage(card, language) ? demoteIfDenied(card) : card)));
  upkeep(now);
  const touched = new Set([...taught, ...copies].map(identityOf));
  return own.filter((card) => touched.has(identityOf(card)));
}

/** The cards that were enforced here, and that a maintainer had to ask for all the same. */
function raisedAgain(taught: RuleCard[], known: RuleCard[], { repo, prUrl }: Review): RuleCard[] {
  const inForce = known.filter((card) => isEnforced(card) && (card.match.repo ?? repo).toLowerCase() === repo);
  return taught
    .flatMap((lesson) => inForce.find((card) => identityOf(card) === identityOf(lesson)) ?? [])
    .filter((card) => !card.evidence?.some((evidence) => sourceOf(evidence) === prUrl));
}

function evidenceOf(citation: Citation, { repo, prUrl, comments, now }: Review): CardEvidence {
  const { comment_id, quote } = citation;
  const cited = citedComment(citation, comments);
  return {
    repo,
    pr_url: cited?.pr_url ?? prUrl,
    comment_id,
    login: cited?.login,
    quote,
    ts: now.toISOString(),
  };
}

function isOfLanguage({ match }: RuleCard, language: Review['language']): boolean {
  return !match.lang || languageKey(match.lang) === languageKey(language);
}
