// How both views put things.
import { oneLine, plural, splitLines } from '../lib/text.ts';
import { DAY, elapsed, HOUR, MINUTE } from '../lib/time.ts';
import { describeCost } from '../state/cost.ts';
import type { BatchSummary, Cards, Dashboard, OpenPullRequest } from './dashboard.ts';
import type { Calibration, Outcomes } from './history.ts';
import type { Need, Work } from './work.ts';

export const NEEDS: Record<Need['kind'], string> = {
  approval: 'Approve',
  error: 'Error',
  decision: 'Your turn',
  stalled: 'Stalled',
};

export const TURNS: Record<OpenPullRequest['turn'], string> = {
  person: 'your turn',
  maintainer: "maintainer's turn",
  github: 'waiting on GitHub',
  run: 'being worked on',
  unknown: 'not followed',
};

export const REGRESSIONS: Record<Cards['latest_regressions'][number]['kind'], string> = {
  shipped_violation: 'broken in a push',
  maintainer_reraise: 'raised again',
};

export const FIX_DAMAGE = 'superhuman state check';

export function waysToBegin({ repo }: Dashboard): [command: string, does: string][] {
  if (repo) return [[`/contribute ${repo}`, 'take one of its issues to a pull request']];
  return [
    ['/preferences', 'say what you would like to work on'],
    ['/repo-finder', 'find repos that welcome outside work'],
    ['/contribute owner/repo', 'take an issue to a pull request'],
  ];
}

export function subject(repo: string, number?: number): string {
  return number ? `${repo}#${number}` : repo;
}

/** The pull request of an outcome, or its repo if it had none. */
export function outcomeSubject({ repo, pr_url }: Outcomes['latest'][number]): string {
  return subject(repo, Number(/\/pull\/(\d+)/.exec(pr_url ?? '')?.[1]));
}

export function reasonOf({ reason }: Need): string {
  return splitLines(reason).map(oneLine).filter(Boolean).join(' · ');
}

export function placeOf(status: string, node: string): string {
  return status === node ? status : `${status} at ${node}`;
}

/** Where a run stands, as short phrases. */
export function progressOf({ status, node, iteration, max_iterations, cost, updated_at }: Work, now: Date): string[] {
  return [
    node ? placeOf(status, node) : 'recorded by another tool',
    iteration > 0 ? `iteration ${iteration}${max_iterations ? ` of ${max_iterations}` : ''}` : '',
    costIn({ cost }),
    updated_at ? ago(updated_at, now) : '',
  ].filter(Boolean);
}

export function costIn({ cost }: Pick<Work, 'cost'>): string {
  return cost ? `took ${describeCost(cost)}` : '';
}

export function mergeRate({ counts, decided, merge_rate }: Outcomes): string {
  if (merge_rate === null) return 'no pull request decided yet';
  return `${counts.merged ?? 0} of ${decided} decided PRs merged (${percent(merge_rate)})`;
}

export function estimateAgainstActual({ count, estimated, merged }: Calibration): string {
  return `${estimated.toFixed(1)} estimated, ${merged} merged, of ${plural(count, 'PR')}`;
}

export function cardCounts({ enforced, advisory, dropped }: Cards): string {
  return `${enforced} enforced, ${advisory} advisory, ${dropped} demoted or retired`;
}

export function batchProgress({ size, started_at, ended_at }: BatchSummary, now: Date): string {
  return `size ${size}, ${ended_at ? `ended ${ago(ended_at, now)}` : `started ${ago(started_at, now)}`}`;
}

/** Blocks and then cooldowns, as the cells of one table. */
export function restrictions({ blocks, cooldowns }: Dashboard): { repo: string; what: string; why: string }[] {
  const until = (end: string | null): string => (end ? `until ${end.slice(0, 10)}` : 'for ever');
  return [
    ...blocks.map((block) => ({ repo: block.repo, what: `blocked ${until(block.until)}`, why: block.reason })),
    ...cooldowns.map((cooldown) => {
      return { repo: cooldown.repo, what: `cooldown ${until(cooldown.until)}`, why: cooldown.after.join(', ') };
    }),
  ];
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function ago(time: string, now: Date): string {
  const age = elapsed(time, now);
  if (!(age >= MINUTE)) return 'just now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)}m ago`;
  return age < 2 * DAY ? `${Math.floor(age / HOUR)}h ago` : `${Math.floor(age / DAY)}d ago`;
}
