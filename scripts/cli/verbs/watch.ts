import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { unfinishedRun } from '../../invite/control.ts';
import { readEvent, requireState } from '../../invite/watch/actions.ts';
import { changeAgenda, mayCount, noteNews, readAgenda } from '../../invite/watch/agenda.ts';
import { Watcher } from '../../invite/watch/watcher.ts';
import { Failure } from '../../lib/errors.ts';
import type { Repo } from '../../lib/repo.ts';
import { inQuotes, plural } from '../../lib/text.ts';
import { SECOND } from '../../lib/time.ts';
import { readConfig } from '../../state/config.ts';
import { holdsWatcherLock, lockWatcher } from '../../state/run-lock.ts';
import { statePath } from '../../state/state.ts';
import { type JsonOption, progress, report } from '../io.ts';
import { runtime } from '../runs/runtime.ts';

interface Options extends JsonOption {
  once?: boolean;
  event?: string;
  budget?: number;
}

const ANOTHER = new Failure(
  'held',
  'Another watcher is running on this state folder.',
  'Leave it to that one, or end it.',
);

export function define(command: Command): void {
  command
    .description(
      'Follow commands in the comments of the watched repos, start Claude Code for them, and sync open pull requests',
    )
    .option('--once', 'poll once, finish the work that follows from it, and exit')
    .option('--event <file>', 'act on one GitHub Actions issue_comment event instead of polling, and exit')
    .option('--budget <usd>', 'the most US dollars to spend on the model in any 24 hours', parseDollars)
    .option('--json', 'with --once or --event, print what is left as JSON')
    .action(async (options: Options) => {
      const event = options.event === undefined ? undefined : readEvent(options.event);
      const config = readConfig();
      if (!event && config.watch.repos.length === 0) {
        const fix = `List repos under watch.repos in ${statePath('config.json')}.`;
        progress(`No repo is watched, so only pull requests are synced. ${fix}`);
      } else if (config.authorizedUsers.length === 0) progress('authorizedUsers is empty, so no comment is followed.');
      const unlock = lockWatcher();
      if (!unlock) throw ANOTHER;
      const watcher = new Watcher(runtime);
      watcher.scheduler.usdPerDay = options.budget;
      try {
        if (event && mayCount(event.news.comment, config)) {
          await requireState({ repo: event.repo, number: event.news.number }, event.news.comment.body ?? '', runtime);
          changeAgenda((agenda) => noteNews(agenda, event.repo, [event.news], config));
        }
        if (event || options.once) await once(watcher, event ? [] : config.watch.repos, options);
        else await forever(watcher);
      } finally {
        await watcher.scheduler.cancel();
        unlock();
      }
    });
}

function parseDollars(typed: string): number {
  const usd = Number(/^\$?(\d+(?:\.\d+)?)$/.exec(typed.trim())?.[1]);
  if (usd > 0) return usd;
  throw new Failure('bad-input', `${inQuotes(typed, 40)} is not an amount.`, 'Give US dollars, such as 20.');
}

async function once(watcher: Watcher, repos: Repo[], options: Options): Promise<void> {
  await watcher.poll(repos);
  await watcher.scheduler.settled();
  const { due, runs } = readAgenda();
  const left = { runs: Object.keys(runs).filter(unfinishedRun), due: Object.keys(due), troubles: watcher.troubles };
  report(
    options,
    left,
    () =>
      `${plural(left.runs.length, 'run')} under way, and ${plural(left.due.length, 'thread')} left for the next poll.`,
  );
}

async function forever(watcher: Watcher): Promise<void> {
  // Left to itself, V8 lets the garbage of many requests grow to several times what is in use.
  setFlagsFromString('--optimize-for-size');
  progress(`Watching ${plural(readConfig().watch.repos.length, 'repo')}.`);
  // While this machine slept, another watcher may have taken it for gone.
  while (holdsWatcherLock()) {
    const { repos, intervalSeconds } = readConfig().watch;
    await watcher.poll(repos);
    await sleep(intervalSeconds * SECOND);
  }
  throw ANOTHER;
}
