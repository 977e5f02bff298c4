import { Argument, type Command } from 'commander';
import { MoveRefused, submitting } from '../../runtime/moves.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';

const OPERATIONS = [
  'squash',
  'rebase',
  'merge-in-base',
  'reword',
  'sign-off',
  'change-base',
  'convert-to-draft',
  'close',
];

interface Options extends RunOptions {
  message?: string;
  commit?: string;
  base?: string;
}

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description("Prepare a change to a run's open pull request, for you to approve")
    .addArgument(new Argument('<operation...>').choices(OPERATIONS))
    .option('--message <text>', 'the new commit message, to reword or squash')
    .option('--commit <id>', 'the commit to reword; your first by default')
    .option('--base <branch>', 'the new base')
    .action(async (names: string[], options: Options) => {
      const id = chosenRun(options);
      const { message, commit, base } = options;
      const operations = names.map((name) => ({ do: name, message, commit, base }));
      const request = submitting({ text: JSON.stringify({ about: 'code', note: names.join(', '), operations }) });
      await driveAndReport(id, options, {
        isNew: false,
        move: (walk) => {
          if (!['parked', 'approve-round', 'stuck'].includes(walk.run.node)) {
            throw new MoveRefused(id, `Run ${id} has no open pull request that is waiting.`);
          }
          request(walk);
        },
      });
    });
}
