import { Command, CommanderError } from 'commander';
import { clipDelimited } from '../lib/delim.ts';
import { EXIT_CODES, MAX_REFUSAL_LENGTH, toFailure } from '../lib/errors.ts';
import { readPluginFile } from '../lib/plugin.ts';
import { printable } from '../lib/terminal.ts';
import { withStashed } from './io.ts';

/** What each file in `verbs/` exports as `define`. The file's name is the verb's. */
export type Verb = (command: Command) => void;

export async function runProgram(verbs: Record<string, Verb>, args: string[]): Promise<void> {
  const program = new Command('superhuman')
    .description('Takes an open-source issue to a merged pull request.')
    .version(JSON.parse(readPluginFile('package.json')).version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see what the command takes.')
    .exitOverride();
  for (const [name, define] of Object.entries(verbs)) define(program.command(name));
  await execute(program, args);
}

/** Runs a command that has `exitOverride` set, and turns any error into a message and an exit code. */
export async function execute(program: Command, args: string[]): Promise<void> {
  process.stdout.on('error', leaveOnClosedPipe);
  try {
    await program.parseAsync(withStashed(args), { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  // Commander has printed its own message by now.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CODES['bad-input'];
  const failure = toFailure(error);
  const [reason, fix] = [failure.reason, failure.fix].map((text) => clipDelimited(printable(text), MAX_REFUSAL_LENGTH));
  process.stderr.write(`${reason} ${fix}\n`);
  if (process.env.SUPERHUMAN_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  return EXIT_CODES[failure.kind];
}

function leaveOnClosedPipe(error: NodeJS.ErrnoException): never {
  process.exit(error.code === 'EPIPE' ? 0 : report(error));
}
