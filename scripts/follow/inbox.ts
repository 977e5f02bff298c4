// Every pull request that is being followed, and whose turn it is. It reads the runs' records and nothing else.
import type { Run } from '../../schemas/types/run.ts';
import { commandLine } from '../lib/terminal.ts';
import { clip, oneLine, plural } from '../lib/text.ts';
import { DAY, elapsed, HOUR, MINUTE } from '../lib/time.ts';
import { lastSync } from './following.ts';

export interface InboxItem {
  run_id: string;
  repo: string;
  /** Null for a run that has yet to open one. */
  pr_url: string | null;
  /** Outside text. */
  title: string | null;
  turn: 'you' | 'maintainer' | 'github';
  reason: string;
  /** What moves it on, when the turn is ours. */
  command: string | null;
}

export interface Inbox {
  synced_at: string | null;
  items: InboxItem[];
}

const HEADINGS: Record<InboxItem['turn'], string> = {
  you: 'Your turn',
  github: 'Waiting for GitHub',
  maintainer: "The maintainers' turn",
};

export function inboxOf(unfinished: readonly Run[]): Inbox {
  const items = unfinished.filter(isListed).map(itemOf);
  const turns = Object.keys(HEADINGS);
  return {
    synced_at: lastSync() ?? null,
    items: items.sort((one, other) => turns.indexOf(one.turn) - turns.indexOf(other.turn)),
  };
}

/** A run that has yet to publish is listed while it waits, and not while somebody is at work on it. */
function isListed({ pull_request, status }: Run): boolean {
  return pull_request !== undefined || status === 'parked';
}

function itemOf(run: Run): InboxItem {
  const { id, repo, pull_request, issue, waiting, question } = run;
  const turn = !waiting || waiting.on === 'person' ? 'you' : waiting.on;
  const asked = run.failure ? undefined : question;
  return {
    run_id: id,
    repo,
    pr_url: pull_request?.url ?? null,
    title: issue?.title ?? null,
    turn,
    reason: asked ? `Waits for approval. ${asked.summary}` : (waiting?.reason ?? 'Work on it is under way.'),
    command: turn === 'you' ? commandLine(['superhuman', asked ? 'approve' : 'next', '--run', id]) : null,
  };
}

export function renderInbox({ synced_at, items }: Inbox, now: Date): string {
  if (items.length === 0) return 'No pull request is open.';
  const groups = Object.entries(HEADINGS).flatMap(([turn, heading]) => {
    const group = items.filter((item) => item.turn === turn);
    return group.length > 0 ? [heading, ...group.map(renderItem)].join('\n') : [];
  });
  return [...groups, freshness(synced_at, now)].join('\n\n');
}

function renderItem({ repo, pr_url, title, reason, command }: InboxItem): string {
  const details = [clip(oneLine(reason), 600), ...(command ? [`$ ${command}`] : [])];
  return [`  ${pr_url ?? repo}  ${clip(oneLine(title ?? ''), 60)}`.trimEnd(), ...details].join('\n    ');
}

function freshness(syncedAt: string | null, now: Date): string {
  const hint = '`superhuman sync` looks at GitHub.';
  if (!syncedAt) return `Not synced yet. ${hint}`;
  const age = elapsed(syncedAt, now);
  if (age < MINUTE) return 'Synced just now.';
  const [size, unit] = age < HOUR ? [MINUTE, 'minute'] : age < DAY ? [HOUR, 'hour'] : [DAY, 'day'];
  return `Synced ${plural(Math.floor(age / size), unit)} ago. ${hint}`;
}
