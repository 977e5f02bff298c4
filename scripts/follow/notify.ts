// A desktop notification, once for each thing that needs the person. It holds no outside text.
import { execa } from 'execa';
import { digestOf } from '../lib/digest.ts';
import { Failure } from '../lib/errors.ts';
import { printTarget } from '../lib/repo.ts';
import { abridged } from '../lib/text.ts';
import type { Account } from './account.ts';
import { readFollowing, updateFollowing } from './following.ts';
import type { Inbox } from './inbox.ts';

const TITLE = 'superhuman';
const MAX_NAMED = 3;
const APPLESCRIPT = ['on run argv', `display notification (item 1 of argv) with title "${TITLE}"`, 'end run'];

export async function notify({ items, ended }: Inbox, now: Date): Promise<void> {
  const waiting = items.filter(({ turn }) => turn === 'you');
  const { notified } = readFollowing();
  const line = (label: string, accounts: Account[]): string[] => {
    const names = accounts
      .filter((account) => !notified.includes(keyOf(account)))
      .map(({ repo, number }) => printTarget(repo, number));
    return names.length > 0 ? [`${label}: ${abridged(names, MAX_NAMED).join(', ')}`] : [];
  };
  const over = ended.filter(({ turn }) => turn === null);
  const lines = [
    ...line('Your turn', waiting),
    ...line(
      'Merged',
      over.filter(({ state }) => state === 'merged'),
    ),
    ...line(
      'Closed',
      over.filter(({ state }) => state === 'closed'),
    ),
  ];
  if (lines.length > 0) await show(lines.join('\n'));
  updateFollowing(now, () => ({ notified: [...waiting, ...over].map(keyOf) }));
}

function keyOf({ pr_url, run_id, reason }: Account): string {
  return digestOf([pr_url ?? run_id, reason]);
}

async function show(text: string): Promise<void> {
  const [program, args] =
    process.platform === 'darwin'
      ? ['osascript', [...APPLESCRIPT.flatMap((line) => ['-e', line]), text]]
      : ['notify-send', [TITLE, text]];
  const { failed, stderr } = await execa(program, args, { reject: false, timeout: 10_000 });
  if (!failed) return;
  throw new Failure(
    'refused',
    `The sync is done, but ${program} could not show a notification. ${stderr ?? ''}`.trim(),
    'On Linux, install notify-send. Under cron, set DBUS_SESSION_BUS_ADDRESS as docs/following.md shows.',
  );
}
