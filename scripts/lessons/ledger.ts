// The cards as the person sees them.
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { inQuotes, oneLine, plural } from '../lib/text.ts';
import { knownRepos } from '../state/paths.ts';
import { readState } from '../state/read.ts';
import type { CardEvidence } from './card.ts';
import { retire } from './confidence.ts';
import { isEnforced } from './enforced.ts';
import { bindCheck } from './lesson_checks.ts';
import { byStrength } from './select.ts';
import { type CardStore, changeCards, readCards } from './store.ts';

/** The shared cards, and the own cards of one repo or of all. */
export function listCards(repo?: Repo): RuleCard[] {
  return storesOf(repo).flatMap(readCards).sort(byStrength);
}

export function findCard(id: string, repo?: Repo): { card: RuleCard; store: CardStore } {
  const found = storesOf(repo).flatMap((store) => {
    const card = readCards(store).find((candidate) => candidate.id.toLowerCase() === id.toLowerCase());
    return card ? { card, store } : [];
  });
  const named = inQuotes(id);
  if (!found[0]) throw new Failure('bad-input', `No card has the id ${named}.`, 'See `superhuman lessons list --all`.');
  if (found.filter(({ store }) => store.repo).length > 1) {
    throw new Failure('bad-input', `Several repos have a card ${named}.`, 'Say which with --repo.');
  }
  return found[0];
}

export function retireCard(id: string, { repo, run }: CardStore, now: Date): RuleCard {
  const { card, store } = findCard(id, repo);
  changeCards({ ...store, run }, now, (cards) => cards.map((other) => (other.id === card.id ? retire(other) : other)));
  return retire(card);
}

export function renderCards(cards: readonly RuleCard[]): string {
  const rows = cards.map(
    (card) =>
      `${card.id}  ${statusOf(card).padEnd(8)}  ${card.confidence.toFixed(2)}  ${reachOf(card)}  ${oneLine(card.rule)}`,
  );
  return rows.join('\n') || 'No cards.';
}

export function renderCard(card: RuleCard): string {
  const regressions = readState('lesson_regressions.jsonl').filter(({ rule_id }) => rule_id === card.id);
  const check = bindCheck(card.check);
  return [
    renderCards([card]),
    check ? `Checked by code: ${check.rule}` : 'Judged by the scorer.',
    ...(card.match.paths?.length ? [`Applies when changing ${card.match.paths.join(', ')}.`] : []),
    `Seen ${plural(card.hits, 'time')}, last on ${dayOf(card.last_confirmed)}.`,
    ...(card.evidence ?? []).map((evidence) => `  ${renderEvidence(evidence)}`),
    ...regressions.map(({ ts, kind, pr_url, repo }) => {
      const event = kind === 'shipped_violation' ? 'pushed while broken' : 'raised again';
      return `  ${dayOf(ts)}  ${pr_url ?? repo}  ${event}`;
    }),
  ].join('\n');
}

function renderEvidence(evidence: unknown): string {
  const { ts, scan, repo, pr_url, login, quote, contradicts } = (evidence ?? {}) as Partial<CardEvidence>;
  if (ts && scan) return `${dayOf(ts)}  the scan of ${repo} at ${scan}`;
  if (ts && quote) return oneLine(`${dayOf(ts)} ${pr_url} ${login} ${contradicts ? 'objected' : 'wrote'}: ${quote}`);
  return JSON.stringify(evidence);
}

function storesOf(repo: Repo | undefined): CardStore[] {
  return [...(repo ? [repo] : knownRepos()).map((name) => ({ repo: name })), {}];
}

function statusOf(card: RuleCard): string {
  return isEnforced(card) ? 'enforced' : card.status;
}

function reachOf({ scope, match, repos_seen }: RuleCard): string {
  return scope === 'repo' ? (match.repo ?? repos_seen.join(', ')) : `${scope} (${match.lang ?? 'any language'})`;
}

function dayOf(time: string): string {
  return String(time).slice(0, 10);
}
