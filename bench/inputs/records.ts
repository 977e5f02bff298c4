// Made-up runs and cards, valid against their schemas.
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import type { Run } from '../../schemas/types/run.ts';
import { digestOf } from '../../scripts/lib/digest.ts';
import { WEIGHTS } from '../../scripts/review/rubric.ts';

export function dimensionsAt(total: number): Record<string, number> {
  return Object.fromEntries(Object.keys(WEIGHTS).map((dimension) => [dimension, Math.round(total / 10)]));
}

/** `finals` are its scores so far. */
export function sampleRun(
  repo: string,
  time: string,
  { finals = [], ...fields }: Partial<Run> & { finals?: number[] },
): Run {
  return {
    id: `${repo.split('/')[1]}-${digestOf([repo, time]).slice(0, 6)}`,
    loop: 'oss-contribution',
    repo,
    status: 'active',
    node: 'review',
    entered: true,
    tries: 0,
    created_at: time,
    updated_at: time,
    node_started_at: time,
    iteration: finals.length,
    scores: finals.map((final, index) => {
      const totals = { dimensions: dimensionsAt(final), raw: final, final };
      return { iteration: index + 1, ts: time, ...totals, plateaued: [], caps_applied: [] };
    }),
    contracts_shown: [],
    skipped: [],
    decisions: {},
    facts: {},
    ...fields,
  };
}

export function sampleCard(repo: string, rule: string, confidence: number, time: string): RuleCard {
  return {
    id: digestOf([repo, rule]).slice(0, 12),
    scope: 'repo',
    match: { repo },
    kind: 'semantic',
    rule,
    source: 'comment',
    confidence,
    hits: 2,
    repos_seen: [repo],
    status: 'active',
    created: time,
    last_confirmed: time,
  };
}
