// One poll: read the feeds, act on each thread that has news, and sync. Every step can be taken twice.
import { syncRuns } from '../../follow/sync.ts';
import { RateLimited } from '../../github/errors.ts';
import type { Address } from '../../github/queries.ts';
import { isFinal, toFailure } from '../../lib/errors.ts';
import type { Repo } from '../../lib/repo.ts';
import { elapsed } from '../../lib/time.ts';
import { GitHubUnavailable } from '../../lib/unavailable.ts';
import type { Runtime } from '../../runtime/walk.ts';
import { type Config, readConfig } from '../../state/config.ts';
import { commandIn } from '../comments/keywords.ts';
import { isEngaged, itemKey, parseItem } from '../control.ts';
import { readCommands, runFor, type ThreadState } from '../start.ts';
import { endDismissed, pauseRun } from '../steering.ts';
import { changeAgenda, mayCount, noteNews, noteRead, readAgenda } from './agenda.ts';
import { readFeed } from './feed.ts';
import { Scheduler, wakeRun } from './scheduler.ts';

export class Watcher {
  readonly scheduler: Scheduler;
  /** What went wrong since the last poll began, and in the one before it, which is not said twice. */
  #troubles = new Set<string>();
  #earlier = new Set<string>();
  #quietUntil: string | undefined;

  constructor(readonly runtime: Runtime) {
    this.scheduler = new Scheduler(runtime, (subject, error) => this.#report(subject, error));
  }

  get troubles(): string[] {
    return [...this.#troubles];
  }

  /** Reads the repos' comments and acts on them. The work on runs goes on after it has returned. */
  async poll(repos: Repo[]): Promise<void> {
    if (this.#quietUntil && elapsed(this.#quietUntil, this.runtime.now()) < 0) return;
    this.#earlier = this.#troubles;
    this.#troubles = new Set();
    try {
      await this.#readRepos(repos, readConfig());
      await this.#dispatchDue();
      await this.#attempt('sync', () => this.#sync());
    } catch (error) {
      if (!(error instanceof GitHubUnavailable)) throw error;
      if (error instanceof RateLimited) this.#quietUntil = error.retryAt;
      return this.#report('Waiting', error);
    }
    this.scheduler.review();
  }

  async #readRepos(repos: Repo[], config: Config): Promise<void> {
    const cursors = readAgenda().repos;
    const github = await this.runtime.github();
    for (const repo of repos) {
      await this.#attempt(repo, async () => {
        const feed = await readFeed(github, repo, cursors[repo], (comment) => mayCount(comment, config));
        if (!feed) return;
        changeAgenda((agenda) => {
          agenda.repos[repo] = feed.cursor;
          noteNews(agenda, repo, feed.news, config);
        });
      });
    }
    // A repo that is watched again after a break starts afresh, as at a first start.
    const dropped = Object.keys(cursors).filter((repo) => !config.watch.repos.includes(repo as Repo));
    for (const repo of dropped) changeAgenda((agenda) => delete agenda.repos[repo]);
  }

  async #dispatchDue(): Promise<void> {
    for (const [key, ids] of Object.entries(readAgenda().due)) {
      let unseen: string[] = [];
      const isSettled = await this.#attempt(key, async () => {
        unseen = await dispatch(parseItem(key), ids, this.scheduler);
      });
      if (isSettled) changeAgenda((agenda) => noteRead(agenda, key, unseen, this.runtime.now()));
    }
  }

  /** The model is started only for runs that a comment asked for. The others stay the person's turn. */
  async #sync(): Promise<void> {
    const { moved, failures } = await syncRuns(this.runtime);
    for (const id of moved) if (readAgenda().runs[id]) wakeRun(id);
    for (const { run_id, reason } of failures) this.#say(`${run_id}: ${reason}`);
  }

  /** One repo's or thread's trouble must not hold up the rest. False if the work is worth another try. */
  async #attempt(subject: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (error instanceof RateLimited || toFailure(error).kind === 'unauthenticated') throw error;
      this.#report(subject, error);
      return isFinal(error);
    }
  }

  #report(subject: string, error: unknown): void {
    this.#say(`${subject}: ${toFailure(error).message}`);
  }

  #say(trouble: string): void {
    if (!this.#earlier.has(trouble) && !this.#troubles.has(trouble)) this.runtime.progress(trouble);
    this.#troubles.add(trouble);
  }
}

/** Gives those of `newIds` that the thread does not show. GraphQL can lag behind the feed. */
async function dispatch(item: Address, newIds: string[], scheduler: Scheduler): Promise<string[]> {
  const state = await readCommands(item, newIds, scheduler.runtime);
  await follow(state, newIds, scheduler);
  const shown = new Set(state.discussion.comments.map(({ id }) => id));
  return newIds.filter((id) => !shown.has(id));
}

async function follow(state: ThreadState, newIds: string[], scheduler: Scheduler): Promise<void> {
  const { runtime } = scheduler;
  const { item, control, authorized } = state;
  for (const { id, body, url } of authorized) {
    if (!newIds.includes(id) || commandIn(body, readConfig().keywords) !== 'ambiguous') continue;
    runtime.progress(`${url} gives two different commands, so neither is followed.`);
  }
  await endDismissed(control, runtime, (id) => scheduler.cancel(id));
  if (!isEngaged(control)) return;
  if (control.status === 'armed') return wakeRun(await runFor(state, runtime), itemKey(item));
  if (!control.run_id) return;
  await scheduler.cancel(control.run_id);
  await pauseRun(control.run_id, runtime);
}
