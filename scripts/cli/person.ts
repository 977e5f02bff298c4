// Some verbs are the person's alone. They reach us through Claude Code's dialog or from the person's own terminal.
import { createInterface } from 'node:readline/promises';
import { type Command, Option } from 'commander';
import { Failure } from '../lib/errors.ts';
import { printable } from '../lib/terminal.ts';
import { terminalCommand } from '../runtime/commands.ts';
import { type Act, redeemToken } from '../state/approval-tokens.ts';

export interface TokenOption {
  token?: string;
}

/** The guard adds `--token` to the command that its dialog shows. */
export function addTokenFlag(command: Command): Command {
  return command.addOption(new Option('--token <token>').hideHelp());
}

/** Claude Code gives its commands no terminal, so one that has both made the terminal itself. */
export function requireTerminal(args: string[]): void {
  if (process.stdin.isTTY && process.stderr.isTTY && !process.env.CLAUDE_PID) return;
  throw new Failure(
    'refused',
    "Only the person can do this, in Claude Code's dialog or in their own terminal.",
    `In a terminal, run ${terminalCommand(...args)}.`,
  );
}

export function requireToken(token: string, act: Act): void {
  if (redeemToken(token, act, new Date())) return;
  throw new Failure(
    'refused',
    'The token is spent, or was given for something that has changed since.',
    'Run the command again without one, so that the person is asked afresh.',
  );
}

/** For a verb whose words say all: `act` is the verb and its arguments. */
export async function requirePerson({ token }: TokenOption, act: string[], question: string): Promise<void> {
  if (token !== undefined) return requireToken(token, act);
  requireTerminal(act);
  if (/^y(es)?$/i.test(await askInTerminal(`${question} [y/N] `))) return;
  throw new Failure('refused', 'You did not say yes.', 'Nothing has changed.');
}

/** The end of input is an empty answer. */
export async function askInTerminal(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  try {
    return (await Promise.race([terminal.question(printable(question)).catch(() => ''), closed])).trim();
  } finally {
    terminal.close();
  }
}
