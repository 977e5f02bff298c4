// How both views put things.
import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import type { NextStep } from '../follow/account.ts';
import { plural } from '../lib/text.ts';
import { DAY, elapsed, HOUR, MINUTE } from '../lib/time.ts';
import { terminalLine } from '../runtime/commands.ts';
import type { BatchSummary, Cards, Dashboard } from './dashboard.ts';
import type { Outcomes } from './history.ts';
import type { Calibration } from './tally.ts';

const OUTCOMES: Record<MergeOutcome['outcome'], string> = {
  merged: 'Merged',
  closed_no_merge: 'Closed',
  abandoned: 'Given up',
  suspicious_halt: 'Halted',
  merge_ready: 'Sent',
  plateau: 'Stopped improving',
  iteration_cap: 'Out of tries',
  impact_audit_blocked: 'Would break callers',
  crash: 'Got stuck',
  no_eligible_issue: 'Not taken',
  already_fixed: 'Already fixed',
  policy_refused: 'Against their rules',
  declined: 'Called off',
  no_tests: 'No tests to run',
  undeliverable: 'Could not be delivered',
};

const PHASES: Record<string, string> = {
  'repo-profiler': 'Reading and setting up',
  'issue-selector': 'Choosing the issue',
  planner: 'Planning',
  'builder:initial': 'Making the change',
  'builder:apply_findings': 'Fixing findings',
  'builder:apply_comments': 'Making requested changes',
  scorer: 'Scoring',
  'reviewer-dispatcher': 'Reviewing',
  'resolve-comments': 'Answering comments',
};

const CAPS: Record<string, string> = {
  failing_check: 'a failing check',
  correctness: 'a low mark for correctness',
  process: "a breach of the project's process",
  hard_blocker: "somebody else's claim on the issue",
  no_proof: 'the lack of a test that proves it',
  broken_card: 'a broken house rule',
};

export const ALL_CALM = 'Nothing needs you now.';

export function andMore(count: number): string {
  return `and ${count} more: name a repo, or use --json`;
}

export function capName(cap: string): string {
  return CAPS[cap] ?? cap;
}

export function outcomeName(outcome: string): string {
  return OUTCOMES[outcome as MergeOutcome['outcome']] ?? outcome;
}

export function phaseName(phase: string): string {
  return PHASES[phase] ?? phase;
}

export function lastSync({ synced_at }: Dashboard, now: Date): string {
  return synced_at ? `synced ${ago(synced_at, now)}` : 'not synced yet';
}

export const REGRESSIONS: Record<Cards['latest_regressions'][number]['kind'], string> = {
  shipped_violation: 'broken in a push',
  maintainer_reraise: 'raised again',
};

export function fixingDamage(): NextStep {
  return { purpose: 'go on', type: terminalLine('state', 'check'), where: 'a terminal' };
}

export function waysToBegin({ repo }: Dashboard): [command: string, does: string][] {
  if (repo) return [[`/contribute ${repo}`, 'take one of its issues to a pull request']];
  return [
    ['/preferences', 'say what you would like to work on'],
    ['/repo-finder', 'find repos that welcome outside work'],
    ['/contribute owner/repo', 'take an issue to a pull request'],
  ];
}

export function placeOf(status: string, node: string): string {
  return status === node ? status : `${status} at ${node}`;
}

export function mergeRate({ counts, decided, merge_rate }: Outcomes): string {
  if (merge_rate === null) return 'no pull request decided yet';
  return `${counts.merged ?? 0} of ${decided} decided PRs merged (${percent(merge_rate)})`;
}

export function estimateAgainstActual({ count, estimated, merged }: Calibration): string {
  return `${merged} of ${plural(count, 'PR')} merged, ${estimated.toFixed(1)} expected`;
}

export function cardsBroken({ regressions }: Cards): string {
  return regressions === 0 ? 'no learned rule broken' : `learned rules broken ${plural(regressions, 'time')}`;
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
      return {
        repo: cooldown.repo,
        what: `cooldown ${until(cooldown.until)}`,
        why: cooldown.after.map(outcomeName).join(', '),
      };
    }),
  ];
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function ago(time: string, now: Date): string {
  const age = elapsed(time, now);
  if (!(age >= MINUTE)) return 'just now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)}m ago`;
  return age < 2 * DAY ? `${Math.floor(age / HOUR)}h ago` : `${Math.floor(age / DAY)}d ago`;
}
