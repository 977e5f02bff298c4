import type { Command } from 'commander';
import { restoreCheckout } from '../../exec/borrow.ts';
import { runCommand } from '../../exec/command.ts';
import { connect } from '../../github/client.ts';
import { Failure } from '../../lib/errors.ts';
import { quote } from '../../lib/prose.ts';
import { clipStart } from '../../lib/text.ts';
import { checkoutDir } from '../../state/paths.ts';
import { runLockHolder } from '../../state/run-lock.ts';
import { readRun, repoOf } from '../../state/runs.ts';
import { progress, report } from '../io.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';

/** Claude Code cuts the output of a failing command at about 10,000 characters. */
const MAX_SHOWN = 9000;

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description("Run one command in a run's checkout, through the gate and the sandbox. It exits as the command did")
    .argument('<argv...>', 'the command and its arguments, after --')
    .option('--cwd <folder>', 'a folder inside the checkout')
    .passThroughOptions()
    .action(run);
}

async function run(argv: string[], options: RunOptions & { cwd?: string }): Promise<void> {
  const record = readRun(chosenRun(options));
  const { id } = record;
  if (runLockHolder(id)) {
    throw new Failure(
      'held',
      `Run ${id} is using its checkout.`,
      `Wait with \`superhuman next --run ${id} --continue\`.`,
    );
  }
  const repo = repoOf(record);
  const workspace = { repo, run: id, checkout: checkoutDir(id), origin: (await connect()).remote(repo), progress };
  await restoreCheckout(workspace);
  const result = await runCommand(workspace, argv, { cwd: options.cwd });
  report(options, result, ({ output, log, timedOut }) => {
    const shown = clipStart(output.trimEnd(), MAX_SHOWN);
    const notes = [
      timedOut && 'It was stopped at its time limit.',
      output.length > MAX_SHOWN && `The start is cut off. All of it is in ${log}`,
    ];
    return [...notes, process.stdout.isTTY ? shown : String(quote(shown, 2 * MAX_SHOWN)).trim()]
      .filter(Boolean)
      .join('\n');
  });
  process.exitCode = result.exitCode;
}
