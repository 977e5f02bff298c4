// The accounts that are news today: what is open, by whose turn it is, and what has just ended.
import { clip, oneLine, plural, splitLines } from '../lib/text.ts';
import { DAY, elapsed, HOUR, MINUTE } from '../lib/time.ts';
import { allRuns } from '../state/runs.ts';
import { type Account, accountsOf, TURN_NAMES } from './account.ts';
import { ANNOUNCED_FOR, readFollowing } from './following.ts';

export interface Inbox {
  synced_at: string | null;
  items: Account[];
  /** Those merged or closed lately, newest first. One whose last comments are unread is among the items too. */
  ended: Account[];
}

/** The groups share this many rows, and a later one still gets a few. */
const ROWS = { inAll: 20, atLeast: 3 };
const MAX_REASON_LINES = 8;

export function readInbox(now: Date): Inbox {
  const accounts = accountsOf(allRuns(), now, readFollowing());
  const turns = Object.keys(TURN_NAMES);
  const rankOf = ({ turn, is_followed }: Account): number => 2 * turns.indexOf(turn ?? '') + Number(!is_followed);
  return {
    synced_at: readFollowing().synced_at ?? null,
    items: accounts.filter(isListed).sort((one, other) => rankOf(one) - rankOf(other)),
    ended: accounts
      .filter(({ ended_at }) => ended_at && elapsed(ended_at, now) < ANNOUNCED_FOR)
      .sort((one, other) => `${other.ended_at}`.localeCompare(`${one.ended_at}`)),
  };
}

/** A run that has yet to publish is listed while it waits, and not while somebody is at work on it. */
function isListed({ turn, state }: Account): boolean {
  return turn !== null && !(turn === 'superhuman' && state === 'unpublished');
}

export function renderInbox({ synced_at, items, ended }: Inbox, now: Date, { all = false } = {}): string {
  const groups: [string, Account[]][] = [
    ['Merged or closed, with nothing left to do', ended.filter(({ turn }) => turn === null)],
    ...Object.entries(TURN_NAMES).map(([turn, heading]): [string, Account[]] => [
      heading,
      items.filter((item) => item.turn === turn),
    ]),
  ];
  let rowsLeft = all ? Number.POSITIVE_INFINITY : ROWS.inAll;
  const sections = groups.flatMap(([heading, group]) => {
    const shown = group.slice(0, Math.max(rowsLeft, ROWS.atLeast));
    // Old news must not crowd out what needs the person.
    if (group[0]?.turn) rowsLeft -= shown.length;
    const rest = group.length - shown.length;
    const more = rest > 0 ? [`  And ${rest} more, which \`superhuman inbox --all\` shows.`] : [];
    return group.length > 0 ? [heading, ...shown.map(renderAccount), ...more].join('\n') : [];
  });
  if (items.length === 0) return [...sections, 'No pull request is open.'].join('\n\n');
  const offer = items.some(({ is_followed, turn }) => !is_followed && turn !== 'you') ? [ADOPTING] : [];
  return [...sections, [...offer, freshness(synced_at, now)].join('\n')].join('\n\n');
}

const ADOPTING = 'To have one that is not followed looked after, type /contribute and its URL in Claude Code.';

function renderAccount(account: Account): string {
  const { repo, pr_url, title, turn, run_id, is_followed } = account;
  const note = turn && (is_followed ? `(run ${run_id})` : '(not followed)');
  const heading = [pr_url ?? repo, clip(oneLine(title ?? ''), 60), note].filter(Boolean).join('  ');
  return [`  ${heading}`, ...linesOf(account)].join('\n    ');
}

/** Why it stands where it does, and what the person can type. */
export function linesOf({ turn, reason, steps }: Account): string[] {
  const why = splitLines(reason)
    .filter((line) => line.trim() !== '')
    .slice(0, MAX_REASON_LINES)
    .map((line) => clip(line, 600));
  const offered = turn === 'you' ? steps.map(({ purpose, where, type }) => `To ${purpose}, in ${where}: ${type}`) : [];
  return [...why, ...offered];
}

function freshness(syncedAt: string | null, now: Date): string {
  const hint = '`superhuman sync` looks at GitHub.';
  if (!syncedAt) return `Not synced yet. ${hint}`;
  const age = elapsed(syncedAt, now);
  if (age < MINUTE) return 'Synced just now.';
  const [size, unit] = age < HOUR ? [MINUTE, 'minute'] : age < DAY ? [HOUR, 'hour'] : [DAY, 'day'];
  return `Synced ${plural(Math.floor(age / size), unit)} ago. ${hint}`;
}
