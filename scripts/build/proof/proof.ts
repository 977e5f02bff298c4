import { posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ProofTest } from '../../../schemas/types/answers/change.ts';
import { excerptOf, failingTests, whyNotStarted, whyTestImportFailed } from '../../checks/test-log.ts';
import { borrowCheckout, putInPlace, removeUntracked } from '../../exec/borrow.ts';
import { type CommandResult, runCommand } from '../../exec/command.ts';
import type { Workspace } from '../../exec/workspace.ts';
import type { Span } from '../../git/change.ts';
import { commitOf } from '../../git/git.ts';
import { Failure } from '../../lib/errors.ts';
import { SECOND } from '../../lib/time.ts';
import { readConfig } from '../../state/config.ts';
import { treeWithoutFix } from './unfixed.ts';

const CANNOT_EXECUTE = [126, 127];

/** One run of the test, or of the build that failed before it. */
export interface Trial extends Pick<CommandResult, 'exitCode' | 'sandboxed' | 'log'> {
  failing: string[];
  /** Why the test says nothing, as a clause. */
  obstacle?: string;
  excerpt: string;
}

export interface Proof extends Span {
  command: string;
  verdict: 'proven' | 'passes-on-base' | 'cannot-start' | 'fails-on-head';
  /** It may quote a line of the log, so it is outside text. */
  reason: string;
  onBase: Trial;
  onHead: Trial;
}

/** Runs the test without the fix, where it must fail, and with it, where it must pass. `head` must be checked out. */
export async function proveFix(workspace: Workspace, { test, ...refs }: Span & { test: ProofTest }): Promise<Proof> {
  const { checkout } = workspace;
  const span = { base: await commitOf(checkout, refs.base), head: await commitOf(checkout, refs.head) };
  if (span.head !== (await commitOf(checkout))) {
    throw new Failure('refused', `The checkout is not at ${span.head}.`, 'Prove the commit that is checked out.');
  }
  const { tree, swapped } = await treeWithoutFix(workspace, span, test.files.map(posix.normalize));
  // In place, because editable installs, node_modules and build caches all point at this folder. The head goes last,
  // so that what stays built is the fix.
  const prove = async (): Promise<Proof> => {
    workspace.progress('Running the new test without the fix');
    const onBase = await tryOn(workspace, tree, test);
    workspace.progress('Running the new test with the fix');
    const onHead = await tryOn(workspace, span.head, test);
    return { ...span, command: test.command, ...judge(onBase, onHead), onBase, onHead };
  };
  return borrowCheckout(workspace, prove, swapped);
}

async function tryOn(workspace: Workspace, tree: string, { command, prepare = [] }: ProofTest): Promise<Trial> {
  // Some builds compare whole seconds, and would take a file swapped too soon for one that they have built.
  if (prepare.length > 0 || /^g?make\b/.test(command)) await setTimeout(SECOND);
  await putInPlace(workspace, tree);
  await removeUntracked(workspace);
  for (const step of prepare) {
    const build = await runCommand(workspace, step, { timeoutSeconds: readConfig().timeLimits.setup });
    if (build.exitCode === 0) continue;
    const cause = obstacleOf(build);
    return trialOf(build, `\`${build.command}\` failed${cause ? `, as ${cause}` : ''}`);
  }
  const result = await runCommand(workspace, command);
  return trialOf(result, obstacleOf(result));
}

function obstacleOf({ exitCode, timedOut, output }: CommandResult): string | undefined {
  if (exitCode === 0) return undefined;
  if (timedOut) return 'it ran out of time (to show a hang, give the test a time limit of its own)';
  const cause = whyNotStarted(output) ?? whyTestImportFailed(output);
  return cause ?? (CANNOT_EXECUTE.includes(exitCode) ? 'its program could not be run' : undefined);
}

function trialOf({ exitCode, sandboxed, log, output }: CommandResult, obstacle: string | undefined): Trial {
  const failing = exitCode === 0 ? [] : failingTests(output).slice(0, 20);
  return { exitCode, sandboxed, log, failing, ...(obstacle && { obstacle }), excerpt: excerptOf(output, failing[0]) };
}

function judge(onBase: Trial, onHead: Trial): Pick<Proof, 'verdict' | 'reason'> {
  if (onHead.exitCode !== 0) {
    const how = onHead.obstacle ? `could not run: ${onHead.obstacle}` : 'fails';
    return { verdict: 'fails-on-head', reason: `With the fix, the test ${how}.` };
  }
  if (onBase.obstacle) {
    const reason = `Without the fix the test could not run, which proves nothing: ${onBase.obstacle}.`;
    return { verdict: 'cannot-start', reason };
  }
  if (onBase.exitCode === 0) {
    const causes = 'it misses the bug, the bug is already fixed, or it runs a build that `prepare` does not renew';
    return { verdict: 'passes-on-base', reason: `The test passes without the fix too: ${causes}.` };
  }
  return { verdict: 'proven', reason: 'The test fails without the fix and passes with it.' };
}
