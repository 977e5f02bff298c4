import type { Command } from 'commander';
import { dismiss } from '../../follow/dismiss.ts';
import { parseTarget, type Target } from '../../lib/repo.ts';
import type { JsonOption } from '../io.ts';
import { showInbox } from '../runs/inbox.ts';
import { runtime } from '../runs/runtime.ts';

export function define(command: Command): void {
  command
    .description('Say that what a pull request needs of you is done or can be left, and sync')
    .argument('<pull-request>', 'its URL, or owner/name#NUMBER', parseTarget)
    .option('--json', 'print JSON')
    .action(async (target: Target, options: JsonOption) => {
      await dismiss(target, runtime);
      await showInbox({ ...options, sync: true });
    });
}
