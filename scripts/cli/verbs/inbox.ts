import type { Command } from 'commander';
import { type InboxOptions, showInbox } from '../runs/inbox.ts';

export function define(command: Command): void {
  command
    .description('Show your open pull requests, whose turn it is and why, as of the last sync')
    .option('--sync', 'look at GitHub first')
    .option('--all', 'leave none out, however many there are')
    .option('--json', 'print JSON')
    .action(async (options: InboxOptions) => void (await showInbox(options)));
}
