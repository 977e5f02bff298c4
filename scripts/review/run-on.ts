import { mkdtempSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CiCommand } from '../../schemas/types/ci_commands.ts';
import { setUp } from '../checks/checks.ts';
import { type CommandResult, runCommand } from '../exec/command.ts';
import type { Workspace } from '../exec/workspace.ts';
import { git } from '../git/git.ts';

/** Runs a command in a clone of one commit, which is set up first and deleted afterwards. */
export async function runOn(
  workspace: Workspace,
  commands: CiCommand[],
  commit: string,
  { command, timeoutSeconds }: { command: string; timeoutSeconds: number },
): Promise<CommandResult> {
  const checkout = mkdtempSync(join(dirname(workspace.checkout), 'probe-'));
  try {
    await git(checkout, ['clone', '--quiet', '--no-checkout', workspace.checkout, '.']);
    await git(checkout, ['switch', '--quiet', '--detach', commit]);
    await setUp({ ...workspace, checkout }, commands);
    return await runCommand({ ...workspace, checkout }, command, { timeoutSeconds });
  } finally {
    rmSync(checkout, { recursive: true, force: true });
  }
}
