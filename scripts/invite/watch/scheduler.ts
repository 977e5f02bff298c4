// Works on the runs that need it, a few at a time and one to a repo.
import type { Run } from '../../../schemas/types/run.ts';
import type { Spending } from '../../../schemas/types/spending.ts';
import type { WatchedRun } from '../../../schemas/types/watch.ts';
import { Failure } from '../../lib/errors.ts';
import { clip, oneLine } from '../../lib/text.ts';
import { DAY, elapsed } from '../../lib/time.ts';
import { driveToRest } from '../../runtime/driver.ts';
import { aborting, holding } from '../../runtime/moves.ts';
import { isAtRest, type Runtime, walkOf } from '../../runtime/walk.ts';
import { type Config, readConfig } from '../../state/config.ts';
import { costOf, describeCost } from '../../state/cost.ts';
import { readState } from '../../state/read.ts';
import { runLockHolder } from '../../state/run-lock.ts';
import { isDrivenElsewhere, readRun } from '../../state/runs.ts';
import { parseItem, readControl, unfinishedRun } from '../control.ts';
import { followDelivery } from '../follow-up.ts';
import { changeAgenda, readAgenda } from './agenda.ts';
import { askModel, modelLog, walkInChild } from './processes.ts';

interface Job {
  repo: string;
  stopper: AbortController;
  done: Promise<void>;
}

export class Scheduler {
  readonly #jobs = new Map<string, Job>();
  /** A run gets one job for each poll, so an outage is waited out and not spun on. */
  readonly #queue = new Set<string>();
  /** What the sessions under way may yet spend, by run. */
  readonly #granted = new Map<string, number>();
  /** In the place of `watch.maxUsdPerDay`. */
  usdPerDay?: number;

  constructor(
    readonly runtime: Runtime,
    readonly report: (subject: string, error: unknown) => void,
  ) {}

  /** Queues every run on the agenda, and starts what there is room for. */
  review(): void {
    for (const id of Object.keys(readAgenda().runs)) this.#queue.add(id);
    this.#fill();
  }

  async settled(): Promise<void> {
    for (const { done } of this.#jobs.values()) await done;
  }

  /** Ends the processes that work on one run, or on all. */
  async cancel(id?: string): Promise<void> {
    const jobs = id === undefined ? [...this.#jobs.values()] : [this.#jobs.get(id)];
    if (id === undefined) this.#queue.clear();
    else this.#queue.delete(id);
    for (const job of jobs) job?.stopper.abort();
    await Promise.all(jobs.map((job) => job?.done));
  }

  #fill(): void {
    for (const id of this.#queue) {
      try {
        this.#consider(id);
      } catch (error) {
        this.#queue.delete(id);
        this.report(id, error);
      }
    }
  }

  #consider(id: string): void {
    const run = unfinishedRun(id);
    const others = [...this.#jobs.values()];
    if (others.length >= readConfig().watch.maxConcurrent || others.some(({ repo }) => repo === run?.repo)) return;
    this.#queue.delete(id);
    if (!run) changeAgenda(({ runs }) => delete runs[id]);
    const watched = readAgenda().runs[id];
    if (!run || !watched || !needsWork(run, watched)) return;
    const stopper = new AbortController();
    const done = this.#attend(id, watched.calls, stopper.signal)
      .catch((error) => this.report(id, error))
      .finally(() => {
        this.#jobs.delete(id);
        this.#fill();
      });
    this.#jobs.set(id, { repo: run.repo, stopper, done });
  }

  async #attend(id: string, calls: number, signal: AbortSignal): Promise<void> {
    const wasWalked = await walkInChild(id, signal);
    // After an outage the run says itself that it wants another try. One whose repo is held says nothing.
    if (wasWalked || readRun(id).failure) changeWatched(id, (watched) => (watched.calls -= calls));
    while (!signal.aborted && this.#needsModel(readRun(id))) {
      await this.#startModel(readRun(id), signal);
      // The model may have left while a check was under way.
      if (!signal.aborted && readRun(id).status === 'active') await walkInChild(id, signal);
    }
    const follower = await followDelivery(id, this.runtime);
    if (follower) wakeRun(follower);
    const run = readRun(id);
    const news = run.status === 'ended' ? run.ending?.reason : run.waiting?.reason;
    const state = `${run.status} at ${run.node}`;
    if (news)
      this.runtime.progress(`${id} ${state}: ${clip(oneLine(news), 300)} It took ${describeCost(costOf(run))}.`);
  }

  #needsModel(run: Run): boolean {
    return run.status === 'active' && !runLockHolder(run.id) && isAtRest(walkOf(run, this.runtime));
  }

  async #startModel(run: Run, cancelSignal: AbortSignal): Promise<void> {
    const { id, node, node_started_at, pull_request } = run;
    const { now } = this.runtime;
    const limits = { ...readConfig().watch, ...(this.usdPerDay && { maxUsdPerDay: this.usdPerDay }) };
    const place = `${node} ${node_started_at}`;
    const watched = readAgenda().runs[id];
    const starts = watched?.place === place ? watched.starts : 0;
    if (starts > limits.maxRestarts) {
      const reason = `The model was started ${starts} times at ${node} and got no further. See ${modelLog(id)}.`;
      // Ending it would leave its pull request with nobody to answer the review.
      await driveToRest(id, this.runtime, pull_request ? holding(reason) : aborting({ outcome: 'crash', reason }));
      return;
    }
    const { forRun, today } = budgetLeft(id, limits, now());
    if (forRun <= 0) {
      const reason = `It has used its $${limits.maxUsdPerRun}. Raise watch.maxUsdPerRun, or go on in Claude Code.`;
      await driveToRest(id, this.runtime, holding(reason));
      return;
    }
    const usd = Math.min(forRun, today - [...this.#granted.values()].reduce((sum, granted) => sum + granted, 0));
    if (usd <= 0) {
      const reason = `The day's budget of $${limits.maxUsdPerDay} is spent, or given to other runs.`;
      throw new Failure('held', reason, 'The run goes on when there is room, or when you raise watch.maxUsdPerDay.');
    }
    this.runtime.progress(`${id} needs the model at ${node}.`);
    this.#granted.set(id, usd);
    const end = await askModel(run, { limits, usd, cancelSignal, now }).finally(() => this.#granted.delete(id));
    // A session that our own cap cut short says nothing of whether the model gets anywhere.
    if (end === 'spent') return;
    changeWatched(id, (current) => Object.assign(current, { place, starts: starts + 1 }));
  }
}

/** Asks for the run to be woken, because its thread or its pull request has news. */
export function wakeRun(id: string, item?: string): void {
  changeAgenda(({ runs }) => {
    const { calls = 0, ...rest } = runs[id] ?? {};
    runs[id] = { item, starts: 0, ...rest, calls: calls + 1 };
  });
}

function needsWork(run: Run, { item, calls }: WatchedRun): boolean {
  const isPaused = item !== undefined && readControl(parseItem(item))?.status === 'paused';
  if (isPaused || runLockHolder(run.id) || isDrivenElsewhere(run)) return false;
  if (calls > 0 || run.status === 'active') return true;
  // While its pull request is followed, a sync says when to look again.
  const isFollowed = run.pull_request !== undefined && !run.ending;
  return run.waiting?.on === 'github' && !isFollowed;
}

function changeWatched(id: string, change: (watched: WatchedRun) => unknown): void {
  changeAgenda(({ runs }) => runs[id] && change(runs[id]));
}

/** In US dollars. A run's sessions count for its whole life, and everybody's for a day. */
function budgetLeft(run: string, limits: Config['watch'], now: Date): { forRun: number; today: number } {
  const sessions = readState('spending.jsonl');
  const spentOn = (counts: (session: Spending) => boolean): number =>
    sessions.filter(counts).reduce((sum, { usd }) => sum + usd, 0);
  return {
    forRun: limits.maxUsdPerRun - spentOn(({ run_id }) => run_id === run),
    today: limits.maxUsdPerDay - spentOn(({ ts }) => elapsed(ts, now) < DAY),
  };
}
