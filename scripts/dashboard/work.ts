// The work under way: its runs, their pull requests, and what of it waits for the person.
import type { CurrentContribution, ScoreEntry } from '../../schemas/types/current_contribution.ts';
import type { Run, Waiting } from '../../schemas/types/run.ts';
import { commandLine } from '../lib/terminal.ts';
import type { Cost } from '../state/cost.ts';
import { isLive } from '../state/holder.ts';
import { outcomeKey } from '../state/last-rows.ts';
import type { Sources } from './sources.ts';

/** What the person should do, and the command that does it. */
export interface Need {
  kind: 'approval' | 'error' | 'decision' | 'stalled';
  reason: string;
  command: string;
}

export interface Work {
  /** With `loop` and `node`, null for a contribution that another tool recorded, which has no run. */
  id: string | null;
  loop: string | null;
  node: string | null;
  repo: string;
  issue: Run['issue'] | null;
  status: 'active' | 'parked';
  iteration: number;
  max_iterations: number | null;
  scores: Pick<ScoreEntry, 'iteration' | 'raw' | 'final'>[];
  /** Of the latest score, like `caps`. */
  plateaued: string[];
  caps: string[];
  skipped: string[];
  pull_request: Run['pull_request'] | null;
  waiting: Waiting | null;
  need: Need | null;
  cost: Cost | null;
  updated_at: string | null;
}

const URGENCY: (Need['kind'] | undefined)[] = ['approval', 'error', 'decision', 'stalled', undefined];

/** What needs the person comes first, then what is active, then the latest. */
export function workUnderWay({ runs, contributions, outcomes, costs }: Sources, now: Date): Work[] {
  const holders = new Set(contributions.flatMap(({ lease }) => (lease && isLive(lease, now) ? lease.run_id : [])));
  const foreign = contributions.filter(({ run_id, lock_holder, pr_url }) => !run_id && (lock_holder || pr_url));
  const closed = foreign.length > 0 ? closedPullRequests(outcomes) : new Set();
  return [
    ...runs.filter(({ status }) => status !== 'ended').map((run) => ofRun(run, holders.has(run.id), costs.get(run.id))),
    ...foreign.filter(({ pr_url = null }) => !pr_url || !closed.has(outcomeKey({ pr_url }))).map(ofContribution),
  ].sort(
    (one, other) =>
      URGENCY.indexOf(one.need?.kind) - URGENCY.indexOf(other.need?.kind) ||
      one.status.localeCompare(other.status) ||
      (other.updated_at ?? '').localeCompare(one.updated_at ?? ''),
  );
}

function closedPullRequests(outcomes: Sources['outcomes']): Set<string | undefined> {
  const closing = ['merged', 'closed_no_merge', 'abandoned', 'suspicious_halt'];
  return new Set(outcomes.filter(({ outcome }) => closing.includes(outcome)).map(outcomeKey));
}

function ofRun(run: Run, holdsLease: boolean, cost: Cost | null = null): Work {
  return {
    id: run.id,
    loop: run.loop,
    node: run.node,
    repo: run.repo,
    issue: run.issue ?? null,
    status: run.status === 'active' ? 'active' : 'parked',
    ...progressOf(run),
    skipped: run.skipped.map(({ node }) => node),
    pull_request: run.pull_request ?? null,
    waiting: run.waiting ?? null,
    need: needOf(run, holdsLease),
    cost,
    updated_at: run.updated_at,
  };
}

function ofContribution(contribution: CurrentContribution): Work {
  const { repo, issue_number, lock_holder, pr_url, scores, started_at } = contribution;
  const number = Number(/\/pull\/(\d+)/.exec(pr_url ?? '')?.[1]);
  return {
    id: null,
    loop: null,
    node: null,
    repo,
    issue: issue_number ? { number: issue_number } : null,
    status: lock_holder ? 'active' : 'parked',
    ...progressOf(contribution),
    skipped: [],
    pull_request: pr_url && number ? { number, url: pr_url } : null,
    waiting: null,
    need: null,
    cost: null,
    updated_at: scores.at(-1)?.ts ?? started_at ?? null,
  };
}

function progressOf({
  iteration,
  max_iterations,
  scores,
}: Run | CurrentContribution): Pick<Work, 'iteration' | 'max_iterations' | 'scores' | 'plateaued' | 'caps'> {
  return {
    iteration,
    max_iterations: max_iterations ?? null,
    scores: scores.map(({ iteration, raw, final }) => ({ iteration, raw, final })),
    plateaued: scores.at(-1)?.plateaued ?? [],
    caps: scores.at(-1)?.caps_applied ?? [],
  };
}

function needOf({ id, status, node, failure, question, waiting }: Run, holdsLease: boolean): Need | null {
  const need = (kind: Need['kind'], reason: string, verb = 'next'): Need => {
    return { kind, reason, command: commandLine(['superhuman', verb, '--run', id]) };
  };
  if (failure) return need('error', `${failure.reason} ${failure.fix}`);
  if (status === 'active') return holdsLease ? null : need('stalled', `Nothing is driving this run. It is at ${node}.`);
  if (question) return need('approval', question.summary, 'approve');
  return waiting?.on === 'person' ? need('decision', waiting.reason) : null;
}
