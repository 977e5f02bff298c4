import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { digestOf } from '../lib/digest.ts';
import type { Repo } from '../lib/repo.ts';
import { oneLine } from '../lib/text.ts';
import { bindCheck } from './lesson_checks.ts';

const FIRST_CONFIDENCE = 0.5;
const ID_LENGTH = 10;

export type Convention = Pick<RuleCard, 'rule' | 'check'>;

/** A maintainer's words on a pull request, or the scan of a repo. */
export interface CardEvidence {
  repo: string;
  ts: string;
  pr_url?: string;
  comment_id?: number | string;
  login?: string;
  quote?: string;
  /** The commit that was scanned. */
  scan?: string;
  contradicts?: true;
}

/** Two cards with one identity say the same thing. */
export function identityOf({ rule, check }: Convention): string {
  const call = bindCheck(check)?.call;
  if (call) return JSON.stringify(call);
  // Operators stay, or "use ===" and "use ==" would be one rule.
  return oneLine(rule.toLowerCase().replace(/[`'"“”‘’]|[.,;:!](?=\s|$)/g, ''));
}

export function cardId(...parts: string[]): string {
  return digestOf(parts).slice(0, ID_LENGTH);
}

export function languageKey(language: string | null | undefined): string {
  return language?.toLowerCase() ?? '';
}

/** A card of one repo, on its first evidence. Its confidence and scope are set here and by nobody else. */
export function newCard(
  repo: Repo,
  convention: Convention,
  match: RuleCard['match'],
  evidence: CardEvidence,
): RuleCard {
  const check = bindCheck(convention.check)?.call;
  return {
    id: cardId(repo, identityOf(convention)),
    scope: 'repo',
    match: { ...match, repo },
    kind: check ? 'deterministic' : 'semantic',
    rule: oneLine(convention.rule),
    check,
    source: evidence.scan ? 'scan' : 'comment',
    evidence: [evidence],
    confidence: FIRST_CONFIDENCE,
    hits: 1,
    repos_seen: [repo],
    status: 'active',
    created: evidence.ts,
    last_confirmed: evidence.ts,
  };
}

/** One pull request is one piece of evidence, however many of its comments make the point. So is one repo's scan. */
export function sourceOf(evidence: unknown): string {
  const { pr_url, scan, repo, contradicts } = (evidence ?? {}) as Partial<CardEvidence>;
  if (pr_url) return contradicts ? `against ${pr_url}` : pr_url;
  return scan ? `scan ${repo}` : JSON.stringify(evidence);
}

export function restsOnScanAlone({ source, hits }: RuleCard): boolean {
  return source === 'scan' && hits <= 1;
}
