import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type CommandOptions, type CommandResult, runCommand } from '../exec/command.ts';
import type { Workspace } from '../exec/workspace.ts';
import { commitOf } from '../git/git.ts';
import { Failure } from '../lib/errors.ts';
import { isWithin } from '../state/disk.ts';
import type { Check } from './check.ts';
import { withCheckTree } from './tree/tree.ts';

export interface Probe extends CommandOptions {
  command: string | readonly string[];
  /** Scratch files, by their paths. */
  files?: Record<string, string>;
}

/** Runs a command on any commit, set up and built. Nothing that it writes outlasts it. */
export function runOn(
  workspace: Workspace,
  commands: readonly Check[],
  commit: string,
  { command, files = {}, ...options }: Probe,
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
    return tree.scratch(() => {
      for (const [path, text] of Object.entries(files)) writeInside(tree.workspace.checkout, path, text);
      return runCommand(tree.workspace, command, options);
    });
  });
}

/** The repo may hold a link to anywhere. */
function writeInside(tree: string, path: string, text: string): void {
  const target = resolve(tree, path);
  let folder = dirname(target);
  while (!lstatSync(folder, { throwIfNoEntry: false })) folder = dirname(folder);
  const root = realpathSync(tree);
  const real = existsSync(folder) ? join(realpathSync(folder), target.slice(folder.length)) : '/';
  if (real === root || !isWithin(real, root) || /(?:^|\/)\.git(?:\/|$)/i.test(real.slice(root.length))) {
    throw new Failure('bad-input', `${path} is not a place in the project.`, 'Give a path inside the checkout.');
  }
  mkdirSync(dirname(real), { recursive: true });
  rmSync(real, { force: true });
  writeFileSync(real, text);
}
