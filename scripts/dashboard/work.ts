// The work under way: its runs, their pull requests, and what of it waits for the person.

import type { CurrentContribution, ScoreEntry } from '../../schemas/types/current_contribution.ts';
import type { Run, Waiting } from '../../schemas/types/run.ts';
import { type Account, accountsOf, adopting, TURN_NAMES } from '../follow/account.ts';
import { tryParseTarget } from '../lib/repo.ts';
import type { Cost } from '../state/cost.ts';
import { outcomeKey } from '../state/last-rows.ts';
import type { Sources } from './sources.ts';

/** What waits for the person. `command` is for a script or a model, and `steps` are for them. */
export interface Need extends Pick<Account, 'reason' | 'steps' | 'command' | 'title' | 'state'> {
  kind: 'approval' | 'error' | 'decision' | 'stalled';
  repo: string;
  run: string | null;
  issue: Work['issue'];
  pull_request: Work['pull_request'];
}

export interface OpenPullRequest
  extends NonNullable<Run['pull_request']>,
    Pick<Work, 'repo' | 'waiting' | 'updated_at'>,
    Pick<Account, 'turn' | 'reason' | 'steps' | 'title' | 'state' | 'is_followed'> {
  run: string | null;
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
  weak: Weakness[];
  skipped: string[];
  pull_request: Run['pull_request'] | null;
  waiting: Waiting | null;
  /** Null for another tool's work. */
  turn: Account['turn'];
  /** For the person. */
  reason: string;
  need: Need | null;
  cost: Cost | null;
  updated_at: string | null;
}

interface Weakness {
  dimension: string;
  mark: number;
}

const URGENCY: (Need['kind'] | undefined)[] = ['approval', 'error', 'decision', 'stalled', undefined];
const TURN_ORDER = [...Object.keys(TURN_NAMES), null];
const WEAK_MARK = 8;

/** Each list has what needs the person first, then what is active, then the latest. */
export function workUnderWay(
  sources: Sources,
  now: Date,
): { needs: Need[]; runs: Work[]; pull_requests: OpenPullRequest[] } {
  const runs = new Map(sources.runs.map((run) => [run.id, run]));
  const accounts = accountsOf(sources.runs, now, sources.following)
    .reverse()
    .map((account) => {
      const run = runs.get(account.run_id ?? '');
      return { account, run, need: account.turn === 'you' ? needOf(account, run) : null };
    });
  const foreign = sources.foreign.map(ofContribution);
  const ours = accounts.flatMap(({ account, run, need }) =>
    run && account.is_followed
      ? { ...ofRun(run), turn: account.turn, reason: account.reason, need, cost: sources.costs.get(run.id) ?? null }
      : [],
  );
  const known = new Set(accounts.map(({ account }) => outcomeKey({ pr_url: account.pr_url })));
  return {
    needs: accounts.flatMap(({ need }) => need ?? []).sort((one, other) => urgencyOf(one) - urgencyOf(other)),
    runs: [...ours, ...foreign].sort(
      (one, other) =>
        urgencyOf(one.need) - urgencyOf(other.need) ||
        one.status.localeCompare(other.status) ||
        (other.updated_at ?? '').localeCompare(one.updated_at ?? ''),
    ),
    pull_requests: [
      ...accounts.flatMap(({ account, run }) => openPullRequest(account, run)),
      ...foreign.flatMap(foreignPullRequest).filter(({ url }) => !known.has(outcomeKey({ pr_url: url }))),
    ].sort((one, other) => TURN_ORDER.indexOf(one.turn) - TURN_ORDER.indexOf(other.turn)),
  };
}

function urgencyOf(need: Need | null): number {
  return URGENCY.indexOf(need?.kind);
}

function needOf({ repo, number, pr_url, run_id, reason, steps, command, title, state }: Account, run?: Run): Need {
  const pull_request = number && pr_url ? { number, url: pr_url } : null;
  return {
    kind: kindOf(run),
    reason,
    steps,
    command,
    title,
    state,
    repo,
    run: run_id,
    issue: run?.issue ?? null,
    pull_request,
  };
}

function kindOf(run?: Run): Need['kind'] {
  if (!run || run.status === 'ended') return 'decision';
  if (run.failure) return 'error';
  if (run.status === 'active') return 'stalled';
  return run.question ? 'approval' : 'decision';
}

function openPullRequest(account: Account, run?: Run): OpenPullRequest[] {
  const { repo, number, pr_url: url, run_id, turn, reason, steps, title, state, is_followed, synced_at } = account;
  if (!number || !url || state === 'merged' || state === 'closed') return [];
  const progress =
    is_followed && run
      ? { waiting: run.waiting ?? null, updated_at: run.updated_at }
      : { waiting: null, updated_at: synced_at };
  return [{ repo, number, url, run: run_id, turn, reason, steps, title, state, is_followed, ...progress }];
}

function foreignPullRequest({ repo, pull_request, reason, updated_at }: Work): OpenPullRequest[] {
  if (!pull_request) return [];
  const unknown = { run: null, turn: null, title: null, waiting: null, state: 'open', is_followed: false } as const;
  return [{ repo, ...pull_request, ...unknown, reason, steps: [adopting(pull_request.url)], updated_at }];
}

function ofRun(run: Run): Omit<Work, 'turn' | 'reason' | 'need' | 'cost'> {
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
    updated_at: run.updated_at,
  };
}

function ofContribution(contribution: CurrentContribution): Work {
  const { repo, issue_number, lock_holder, pr_url, scores, started_at } = contribution;
  const number = tryParseTarget(pr_url ?? '')?.number;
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
    turn: null,
    reason: 'Another tool recorded it.',
    need: null,
    cost: null,
    updated_at: scores.at(-1)?.ts ?? started_at ?? null,
  };
}

type Progress = Pick<Work, 'iteration' | 'max_iterations' | 'scores' | 'plateaued' | 'caps' | 'weak'>;

export function progressOf({ iteration, max_iterations, scores }: Run | CurrentContribution): Progress {
  const { plateaued = [], caps_applied = [], dimensions = {} } = scores.at(-1) ?? {};
  const marks = Object.entries<number>(dimensions).map(([dimension, mark]) => ({ dimension, mark }));
  return {
    iteration,
    max_iterations: max_iterations ?? null,
    scores: scores.map(({ iteration, raw, final }) => ({ iteration, raw, final })),
    plateaued,
    caps: caps_applied,
    // `historical` mostly follows the other marks.
    weak: marks
      .filter(({ dimension, mark }) => mark < WEAK_MARK && dimension !== 'historical')
      .sort((one, other) => one.mark - other.mark),
  };
}
