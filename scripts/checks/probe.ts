import { stripVTControlCharacters } from 'node:util';
import { type CommandOptions, type CommandResult, runCommand } from '../exec/command.ts';
import { withHomeRestored } from '../exec/sandbox/home.ts';
import type { Workspace } from '../exec/workspace.ts';
import { commitOf } from '../git/git.ts';
import { Failure } from '../lib/errors.ts';
import type { Check } from './check.ts';
import { withCheckTree } from './tree/tree.ts';

export interface ScratchCommand extends CommandOptions {
  command: string | readonly string[];
}

/** Runs a command on any commit, set up and built. Nothing that it writes outlasts it. Only its log has colours. */
export function runOn(
  workspace: Workspace,
  commands: readonly Check[],
  commit: string,
  { command, ...options }: ScratchCommand,
): Promise<CommandResult> {
  return withCheckTree(workspace, commands, async (tree) => {
    const { builds } = await tree.put(await commitOf(workspace.checkout, commit));
    const unfinished = builds.find(({ timedOut }) => timedOut);
    if (unfinished) {
      throw new Failure(
        'refused',
        `\`${unfinished.command}\` did not finish, so nothing can run.`,
        `See ${unfinished.log}.`,
      );
    }
    const run = (): Promise<CommandResult> => runCommand(tree.workspace, command, { ...options, keepsEscapes: true });
    const result = await tree.scratch(() => withHomeRestored(tree.workspace, run));
    return { ...result, output: stripVTControlCharacters(result.output) };
  });
}
