// This runs at every start of Claude Code, so it reads its few files without the state layer and its validators.
import type { Run } from '../../schemas/types/run.ts';
import { tryParseRepo } from '../lib/repo.ts';
import { plural } from '../lib/text.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { storedGlobal, storedRun } from '../state/unchecked.ts';

const OVERDUE = 2 * DAY;
const MAX_NAMED = 3;

/** One line if a pull request waits for the person or a sync is overdue. It holds no outside text and never throws. */
export function inboxNotice(now: Date): string | undefined {
  const following = storedGlobal('following.json');
  if (!Array.isArray(following?.runs)) return undefined;
  const runs = following.runs
    .flatMap((id) => storedRun(id) ?? [])
    .filter(({ status, ending }) => status !== 'ended' && !ending);
  const unfollowed = Array.isArray(following.unfollowed) ? following.unfollowed : [];
  const waiting = [
    ...runs.filter(isOurTurn).map(({ repo, pull_request }) => ({ repo, number: pull_request?.number })),
    ...unfollowed.filter((one) => one?.on === 'person'),
  ];
  if (waiting.length > 0) {
    const names = [...waiting.slice(0, MAX_NAMED).map(nameOf), ...(waiting.length > MAX_NAMED ? ['…'] : [])];
    const count = plural(waiting.length, 'pull request waits', 'pull requests wait');
    return `superhuman: ${count} for you (${names.join(', ')}). Run /contribution-inbox.`;
  }
  const silence = elapsed(following.synced_at, now);
  if (runs.length === 0 || !(silence >= OVERDUE)) return undefined;
  const count = plural(runs.length, 'open pull request');
  return `superhuman: ${count} not looked at for ${Math.floor(silence / DAY)} days. Run /contribution-inbox.`;
}

function isOurTurn({ waiting }: Run): boolean {
  return !waiting || waiting.on === 'person';
}

function nameOf({ repo, number }: { repo: string; number?: number }): string {
  return `${tryParseRepo(String(repo))}#${Number(number)}`;
}
