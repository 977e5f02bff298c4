import type { Command } from 'commander';
import { approving, MoveRefused } from '../../runtime/moves.ts';
import { readRun } from '../../state/runs.ts';
import { addTokenFlag, requireTerminal, requireToken, type TokenOption } from '../person.ts';
import { decideInTerminal } from '../runs/decision.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';

export function define(command: Command): void {
  addTokenFlag(addDriverFlags(addRunFlag(command)))
    .description("Show what a run wants to do and ask you; it needs your own terminal or Claude Code's dialog")
    .action(async (options: RunOptions & TokenOption) => {
      const { id, question } = readRun(chosenRun(options));
      if (options.token === undefined) {
        requireTerminal(['approve', '--run', id]);
        return decideInTerminal(id, options);
      }
      if (!question) throw new MoveRefused(id, `Nothing in run ${id} waits for approval.`, 'refused');
      requireToken(options.token, ['approve', id, question.digest]);
      await driveAndReport(id, options, { move: approving(question.digest), isNew: false });
    });
}
