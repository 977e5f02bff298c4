import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { currentSetUpStep, takeFailedSetUp } from '../../checks/checkout.ts';
import { workspaceOf } from '../../contribution/context.ts';
import { admit, type CommandResult, runCommand } from '../../exec/command.ts';
import { withTempKept } from '../../exec/kept-temp.ts';
import { connect } from '../../github/client.ts';
import { Failure } from '../../lib/errors.ts';
import { quoteCode } from '../../lib/prose.ts';
import { commandGist, printable } from '../../lib/terminal.ts';
import { clipMiddle } from '../../lib/text.ts';
import { checkoutDir } from '../../state/paths.ts';
import { withCheckoutLock } from '../../state/run-lock.ts';
import { readRun, repoOf } from '../../state/runs.ts';
import { progress, report } from '../io.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';

/** Claude Code cuts the output of a failing command at about 10,000 characters. The other limit is a brief's. */
const MAX_SHOWN = { failed: 9000, passed: 19_000 };

interface Options extends RunOptions {
  cwd?: string;
  outside?: boolean;
}

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description("Run a command in a run's checkout, through the gate and the sandbox. It exits as the command did")
    .argument('<argv...>', 'after --, the command and its arguments, or a line of Bash as one argument')
    .option('--cwd <folder>', 'a folder inside the checkout')
    .addOption(new Option('--outside').hideHelp())
    .passThroughOptions()
    .action(run);
}

async function run(argv: string[], options: Options): Promise<void> {
  const record = readRun(chosenRun(options));
  const ended = record.ending && `Run ${record.id} has ended (${record.ending.outcome}), so it will send nothing more.`;
  if (!existsSync(checkoutDir(record.id))) {
    throw new Failure('refused', ended || `Run ${record.id} is not ready.`, 'It has no checkout to run a command in.');
  }
  const workspace = await workspaceOf({ repo: repoOf(record), run: record, github: connect, progress });
  const admitted = admit(workspace, argv.length === 1 ? argv.join('') : argv);
  const { commands, mayWrite } = admitted;
  const line = withTempKept(workspace, admitted);
  const start = (): Promise<CommandResult> =>
    runCommand(workspace, line, { cwd: options.cwd, byHand: options.outside ? 'outside' : 'inside' });
  const onWait = (message: string): void => {
    const step = currentSetUpStep(record.id);
    progress(step ? `Waiting for the project's set-up. ${step}` : message);
  };
  const result = await (mayWrite ? withCheckoutLock({ run: record.id, progress: onWait }, start) : start());
  const failedSetUp = mayWrite && result.exitCode !== 0 ? takeFailedSetUp(record.id) : [];
  const notes = [
    ended,
    commands.at(-1)?.program === 'cd' && 'The next call starts in your own folder again, so begin it with the same cd.',
    options.outside &&
      /No such file|Permission denied|Read-only file/.test(result.output) &&
      'A line that names the checkout runs in its sandbox, where no other folder of yours exists.',
    mayWrite && line !== admitted.line && 'What you put in /tmp is there only for lines that name the checkout.',
    ...failedSetUp.map(
      ({ command, log }) =>
        `The set-up step \`${commandGist(command)}\` failed in this checkout.${log ? ` See ${log}` : ''}`,
    ),
    result.timedOut && 'It was stopped at its time limit.',
  ];
  report(options, result, () => [...notes, ...shown(result)].filter(Boolean).join('\n'));
  process.exitCode = result.exitCode;
}

function shown({ output, exitCode, log }: CommandResult): (string | false)[] {
  const whole = printable(output.trimEnd());
  const text = clipMiddle(whole, exitCode === 0 ? MAX_SHOWN.passed : MAX_SHOWN.failed);
  return [
    text !== whole && `The middle is left out. All of it is in ${log}`,
    process.stdout.isTTY || text === '' ? text : String(quoteCode(text, Number.POSITIVE_INFINITY)).trim(),
  ];
}
