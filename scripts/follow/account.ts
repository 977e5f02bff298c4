// One account of each pull request, for the person. The inbox, the dashboard and notifications all derive from it.
// It reads stored records and nothing else.
import type { Following, Unfollowed } from '../../schemas/types/following.ts';
import type { Run, Waiting } from '../../schemas/types/run.ts';
import type { OwnStart } from '../contribution/own.ts';
import { withoutDelimiters } from '../lib/delim.ts';
import { commandLine } from '../lib/terminal.ts';
import { elapsed, MINUTE } from '../lib/time.ts';
import { terminalLine } from '../runtime/commands.ts';
import { runLockHolder } from '../state/run-lock.ts';
import { isDriverAlive, targetOf } from '../state/runs.ts';
import type { Followed } from './round.ts';
import { needOfTask } from './tasks.ts';

/** A model that has been silent for this long has stopped. */
const STALLED_AFTER = 30 * MINUTE;

export interface Account {
  repo: string;
  /** Null, like `pr_url`, for a run that has yet to open one. */
  number: number | null;
  pr_url: string | null;
  /** Outside text. */
  title: string | null;
  state: 'unpublished' | 'draft' | 'open' | 'merged' | 'closed';
  /** The last run that worked on it, if any did. */
  run_id: string | null;
  /** That run has not ended. */
  is_followed: boolean;
  /** `superhuman` while a model or a worker is at it. Null once nothing is left to do. */
  turn: 'you' | 'superhuman' | 'github' | 'maintainer' | null;
  /** Why, in lines for the person. It can hold outside text. */
  reason: string;
  /** What the person can type, best first. */
  steps: NextStep[];
  /** What a script or a model runs to move a followed one on, when the turn is ours. */
  command: string | null;
  /** When a sync found it merged or closed. */
  ended_at: string | null;
  /** When GitHub was last asked. */
  synced_at: string | null;
}

export interface NextStep {
  purpose: 'go on' | 'approve' | 'clear the halt' | 'adopt it' | 'dismiss this';
  type: string;
  where: 'Claude Code' | 'a terminal';
}

type WhoseMove = Pick<Account, 'turn' | 'reason' | 'steps'>;

/** As the person reads them, most pressing first. */
export const TURN_NAMES: Record<NonNullable<Account['turn']>, string> = {
  you: 'Your turn',
  superhuman: 'Being worked on',
  github: 'Waiting for GitHub',
  maintainer: "The maintainers' turn",
};

const TURNS = { person: 'you', maintainer: 'maintainer', github: 'github' } as const;

/** For a wait that was given only in words for the model. */
const PLAIN_WAITS: Record<Waiting['on'], string> = {
  person: 'It is paused, and needs something from you. Going on with it tells you what.',
  maintainer: 'It waits for a maintainer.',
  github: 'It waits for GitHub.',
};

/** Every pull request known, and every unfinished run that has yet to open one. `runs` come oldest first. */
export function accountsOf(runs: readonly Run[], now: Date, following: Partial<Following>): Account[] {
  const { synced_at = null, unfollowed = [] } = following;
  const accounts = new Map<string, Account>();
  const keyOf = ({ repo, number, run_id }: Account): string => (number ? `${repo}#${number}` : `${run_id}`);
  for (const run of runs.filter(({ pull_request, status }) => pull_request || status !== 'ended')) {
    const account = accountOfRun(run, now, synced_at);
    accounts.set(keyOf(account), account);
  }
  for (const entry of unfollowed) {
    const account = accountOfUnfollowed(entry, synced_at);
    const earlier = accounts.get(keyOf(account));
    const isRunBetter =
      earlier && (earlier.is_followed || earlier.ended_at || (earlier.turn === 'you' && !entry.ended_at));
    if (!isRunBetter) accounts.set(keyOf(account), { ...account, run_id: earlier?.run_id ?? null });
  }
  return [...accounts.values()];
}

function accountOfUnfollowed(entry: Unfollowed, synced_at: string | null): Account {
  const { repo, number, url, title, state, on, why, needs, ended_at = null } = entry;
  return {
    ...{ repo, number, pr_url: url, title, state, run_id: null, is_followed: false },
    turn: on ? TURNS[on] : null,
    reason: why,
    steps: ended_at ? [] : [adopting(url), ...(needs.length > 0 ? [dismissing(url)] : [])],
    ...{ command: null, ended_at, synced_at },
  };
}

function accountOfRun(run: Run, now: Date, synced_at: string | null): Account {
  const { id, repo, pull_request, issue, status, question, failure } = run;
  const move = status === 'ended' ? moveOfEnded(run) : moveOfUnfinished(run, now);
  const verb = run.node === 'halted' ? ['clear', repo] : [question && !failure ? 'approve' : 'next', '--run', id];
  return {
    repo,
    number: pull_request?.number ?? null,
    pr_url: pull_request?.url ?? null,
    title: followedIn(run)?.seen?.title ?? issue?.title ?? ownTitle(run),
    state: stateOf(run),
    run_id: id,
    is_followed: status !== 'ended',
    ...move,
    reason: [move.reason, ...tasksMeanwhile(run)].join('\n'),
    command: move.turn === 'you' && status !== 'ended' ? commandLine(['superhuman', ...verb]) : null,
    ended_at: run.facts.closed_at ? run.updated_at : null,
    synced_at,
  };
}

function ownTitle({ facts }: Run): string | null {
  const { about, from } = (facts.own_start ?? {}) as OwnStart;
  return about?.split('\n')[0] ?? (from ? `Your work in ${from}` : null);
}

/** Read without the validator of facts, which would double the time that the inbox takes. */
function followedIn({ facts }: Run): Followed | undefined {
  return facts.followed as Followed | undefined;
}

/** At `parked` they are part of the turn's own reason. */
function tasksMeanwhile(run: Run): string[] {
  const { tasks = [], dismissed = [] } = followedIn(run) ?? {};
  if (run.node === 'parked' || run.ending) return [];
  return tasks.map(needOfTask).flatMap(({ key, text }) => (dismissed.includes(key) ? [] : text));
}

function stateOf(run: Run): Account['state'] {
  if (!run.pull_request) return 'unpublished';
  if (run.ending?.outcome === 'merged') return 'merged';
  if (run.facts.closed_at) return 'closed';
  return followedIn(run)?.seen?.isDraft ? 'draft' : 'open';
}

function moveOfEnded(run: Run): WhoseMove {
  const url = run.pull_request?.url ?? '';
  const request = followedIn(run)?.askedToStop;
  if (stateOf(run) === 'merged' || stateOf(run) === 'closed') return { turn: null, reason: endingOf(run), steps: [] };
  if (!request) return { turn: 'maintainer', reason: 'It is open, and no longer followed.', steps: [adopting(url)] };
  return {
    turn: 'you',
    reason: `A maintainer wants no more contributions, so close it.\n- ${request}`,
    steps: [dismissing(url)],
  };
}

export function endingOf({ ending }: Run): string {
  return withoutDelimiters(ending?.reason ?? '');
}

function moveOfUnfinished(run: Run, now: Date): WhoseMove {
  const { id, repo, waiting, question, failure, pull_request } = run;
  const goOn = [goingOn(run)];
  if (!waiting) {
    if (isAtWork(run, now)) return { turn: 'superhuman', reason: 'Work on it is under way.', steps: [] };
    return { turn: 'you', reason: 'Work on it stopped before it was finished. Nothing is lost.', steps: goOn };
  }
  if (failure) return { turn: TURNS[waiting.on], reason: `${failure.reason} ${failure.fix}`, steps: goOn };
  if (question) {
    const steps = [inTerminal('approve', 'approve', '--run', id), ...goOn];
    return { turn: 'you', reason: `It waits for your approval.\n${question.summary}`, steps };
  }
  const reason = waiting.why ?? PLAIN_WAITS[waiting.on];
  if (waiting.on !== 'person') return { turn: TURNS[waiting.on], reason, steps: [] };
  if (run.node === 'halted') return { turn: 'you', reason, steps: [inTerminal('clear the halt', 'clear', repo)] };
  // The model can do nothing about what a parked pull request needs of the person.
  return { turn: 'you', reason, steps: run.node === 'parked' && pull_request ? [dismissing(pull_request.url)] : goOn };
}

function isAtWork(run: Run, now: Date): boolean {
  const hasDriver = run.claude_pid ? isDriverAlive(run) : !run.pull_request;
  return (hasDriver && elapsed(run.updated_at, now) < STALLED_AFTER) || runLockHolder(run.id) !== undefined;
}

function goingOn(run: Run): NextStep {
  const command = run.loop === 'oss-contribution' ? '/contribute' : '/contribute-to';
  const target = (command === '/contribute' ? run.pull_request?.url : run.issue?.url) ?? targetOf(run);
  return { purpose: 'go on', type: `${command} ${target}`, where: 'Claude Code' };
}

export function adopting(url: string): NextStep {
  return { purpose: 'adopt it', type: `/contribute ${url}`, where: 'Claude Code' };
}

function dismissing(url: string): NextStep {
  return inTerminal('dismiss this', 'dismiss', url);
}

function inTerminal(purpose: NextStep['purpose'], ...args: string[]): NextStep {
  return { purpose, type: terminalLine(...args), where: 'a terminal' };
}
