import { type Command, Option } from 'commander';
import { doJob, driveToRest } from '../../runtime/driver.ts';
import { goingInline } from '../../runtime/moves.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';
import { runtime } from '../runs/runtime.ts';

interface Options extends RunOptions {
  continue?: boolean;
  inline?: boolean;
  detached?: boolean;
  job?: string;
}

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description('Take a run as far as code can, and print where it stands in full')
    .option('--continue', 'leave out what earlier briefs have said')
    .option('--inline', 'the model cannot start subagents, so give it their steps from now on')
    .addOption(new Option('--detached').hideHelp())
    .addOption(new Option('--job <name>').hideHelp())
    .action(async (options: Options) => {
      const id = chosenRun(options);
      // A worker's error is kept in the run's record, for the command that waits on it.
      if (options.detached) await driveToRest(id, runtime).catch(() => (process.exitCode = 1));
      else if (options.job) await doJob(id, options.job, runtime);
      else if (options.inline) await driveAndReport(id, options, { move: goingInline, isNew: false });
      else await driveAndReport(id, options, { isNew: !options.continue });
    });
}
