import type { Workspace } from '../exec/workspace.ts';
import { asEditableInstall } from '../languages/python.ts';
import { readConfig } from '../state/config.ts';
import { attempt } from './attempt.ts';
import type { Check } from './check.ts';
import { fetchLinkedFiles } from './linked-files.ts';
import { managerInstalls } from './managers.ts';
import { isPythonCommand, makeVenv, usesPython } from './python.ts';
import { excerptOf } from './test-log.ts';

export interface SetUpStep {
  command: string;
  passed: boolean;
  seconds: number;
  /** Given when it failed. */
  excerpt?: string;
  log?: string;
}

export interface SetUp {
  steps: SetUpStep[];
}

/** Runs the commands of the set-up stage. A step that fails is not fatal, since the tests may run without it. */
export async function setUp(workspace: Workspace, commands: readonly Check[]): Promise<SetUp> {
  const steps = await fetchLinkedFiles(workspace);
  const isPython = usesPython(workspace, commands);
  if (isPython) await makeVenv(workspace, { borrow: false });
  const timeout_s = readConfig().timeLimits.setup;
  const managers = managerInstalls(workspace, commands).map((cmd) => ({ name: cmd, cmd, timeout_s }));
  for (const step of [...managers, ...commands.filter(({ stage }) => stage === 'setup')]) {
    const install = { ...step, cmd: asEditableInstall(step.cmd) };
    const { command, passed, seconds, log, ...rest } = await attempt(workspace, install, { network: true });
    const excerpt = passed ? undefined : excerptOf(`${rest.output}\n${rest.obstacle ?? ''}`);
    steps.push({ command, passed, seconds, log, excerpt });
  }
  const installs = steps.filter(({ command }) => isPythonCommand({ cmd: command }));
  const isComplete = installs.length > 0 && installs.every(({ passed }) => passed);
  if (isPython && !isComplete) await makeVenv(workspace, { borrow: true });
  return { steps };
}
