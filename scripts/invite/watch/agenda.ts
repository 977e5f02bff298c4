// What the watcher has still to do. It is stored before it is done and struck off after, so a kill loses nothing.
import type { WatchState } from '../../../schemas/types/watch.ts';
import { hasOurMarker } from '../../github/outbox/marker.ts';
import type { Repo } from '../../lib/repo.ts';
import { elapsed, MINUTE } from '../../lib/time.ts';
import type { Config } from '../../state/config.ts';
import { ORCHESTRATOR } from '../../state/roles.ts';
import { readState, updateState } from '../../state/state.ts';
import { commandIn } from '../comments/keywords.ts';
import { itemKey, readControl } from '../control.ts';
import type { FeedComment, News } from './feed.ts';

/** How long a thread may lack a comment that the feed reported, before that is taken for deleted. */
const MAX_LAG = 10 * MINUTE;

export function readAgenda(): WatchState {
  return readState('watch.json') ?? blank();
}

export function changeAgenda(change: (agenda: WatchState) => unknown): void {
  updateState('watch.json', { role: ORCHESTRATOR }, (agenda = blank()) => {
    change(agenda);
    return agenda;
  });
}

/** A first sieve, which spares a request for every comment that cannot count. */
export function mayCount({ body, user }: FeedComment, { authorizedUsers }: Config): boolean {
  return !hasOurMarker(body ?? '') && authorizedUsers.includes(user?.login.toLowerCase() ?? '');
}

/** Puts down the threads that have a new command, or any news for a run. */
export function noteNews({ due, lagging }: WatchState, repo: Repo, news: News[], { keywords }: Config): void {
  for (const { number, comment, isOld } of news) {
    const key = itemKey({ repo, number });
    const isCommand = !isOld && commandIn(comment.body ?? '', keywords);
    if (!isCommand && !readControl({ repo, number })) continue;
    due[key] = [...(due[key] ?? []), comment.node_id];
    delete lagging?.[key];
  }
}

/** Strikes off a thread that has been read. It stays due for a while if it did not show the comments in `unseen`. */
export function noteRead(agenda: WatchState, key: string, unseen: string[], now: Date): void {
  const since = agenda.lagging?.[key] ?? now.toISOString();
  if (unseen.length > 0 && elapsed(since, now) < MAX_LAG) {
    agenda.due[key] = unseen;
    agenda.lagging = { ...agenda.lagging, [key]: since };
    return;
  }
  delete agenda.due[key];
  delete agenda.lagging?.[key];
}

function blank(): WatchState {
  return { repos: {}, due: {}, runs: {} };
}
