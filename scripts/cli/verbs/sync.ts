import type { Command } from 'commander';
import { notify } from '../../follow/notify.ts';
import { type InboxOptions, showInbox } from '../runs/inbox.ts';

export function define(command: Command): void {
  command
    .description('Look at your open pull requests on GitHub, record those that have ended, and show the inbox')
    .option('--notify', 'raise a desktop notification when something new needs you')
    .option('--json', 'print JSON')
    .action(async (options: InboxOptions & { notify?: boolean }) => {
      const inbox = await showInbox({ ...options, sync: true });
      if (options.notify) await notify(inbox, new Date());
    });
}
