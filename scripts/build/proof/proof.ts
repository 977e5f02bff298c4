import type { ProofTest } from '../../../schemas/types/answers/change.ts';
import { notRun, outputOf, type Ran } from '../../checks/attempt.ts';
import { brokenSetUp, onBase } from '../../checks/baseline.ts';
import { type Check, isBuild, isTest } from '../../checks/check.ts';
import { withoutFix } from '../../checks/mixed.ts';
import { excerptOf } from '../../checks/test-log.ts';
import { type CheckTree, withCheckTree } from '../../checks/tree/tree.ts';
import type { Workspace } from '../../exec/workspace.ts';
import type { Span } from '../../git/change.ts';
import { readConfig } from '../../state/config.ts';
import { type Judgment, judgeProof, obstacleOf, type Side } from './judgment.ts';
import { partsOf } from './parts.ts';

/** One run of the test, or of the build that failed before it. */
export interface Trial {
  exitCode: number;
  sandboxed: boolean;
  log?: string;
  failing: string[];
  /** Why the test says nothing, as a clause. */
  obstacle?: string;
  excerpt: string;
}

export interface Proof extends Span, Judgment {
  command: string;
  onBase: Trial;
  onHead: Trial;
}

/** Runs the test twice without the fix, where it must fail, and twice with it, where it must pass. */
export async function proveFix(
  workspace: Workspace,
  commands: readonly Check[],
  { base, head, test }: Span & { test: ProofTest },
): Promise<Proof> {
  const span = { base, head };
  const change = { ...span, checkout: workspace.checkout, ...(await partsOf(workspace.checkout, span, test.files)) };
  const unfixed = await withoutFix(workspace, span, change.fix);
  // The head goes last, since the checks that follow need it built.
  const [before, after] = await withCheckTree(workspace, commands, async (tree): Promise<[Side, Side]> => {
    const red = new Set<string>();
    for (const step of commands.filter(isBuild)) if (!(await onBase(tree, base, step)).passed) red.add(step.cmd);
    workspace.progress('Running the new test without the fix');
    const before = await tryOn(tree, unfixed.commit, { test, red, expected: false });
    workspace.progress('Running the new test with the fix');
    const broken = await brokenSetUp(tree, span);
    if (broken)
      return [before, { first: { ...notRun(broken.command, 'it failed'), log: broken.log }, isUnbuilt: true }];
    return [before, await tryOn(tree, head, { test, red, expected: before.first.passed ? undefined : true })];
  });
  const judgment = await judgeProof({ before, after, change, test, commands });
  return { ...span, command: test.command, ...judgment, onBase: trialOf(before), onHead: trialOf(after) };
}

interface Try {
  test: ProofTest;
  /** The builds that fail on the untouched base, and so need not keep the test from running. */
  red: ReadonlySet<string>;
  /** Whether it should pass. That result is tried again. */
  expected: boolean | undefined;
}

async function tryOn(tree: CheckTree, commit: string, { test, red, expected }: Try): Promise<Side> {
  const unbuilt = (await tree.put(commit)).builds.find(({ passed }) => !passed);
  if (unbuilt && (unbuilt.timedOut || !red.has(unbuilt.command))) return { first: unbuilt, isUnbuilt: true };
  const check = checkOf(test, tree.commands);
  const run = (): Promise<Ran> => tree.run(check, { usualSeconds: 0 });
  const prepareAndRun = async (): Promise<Side> => {
    for (const cmd of test.prepare ?? []) {
      const built = await tree.prepare({ ...check, cmd, category: 'build' });
      if (!built.passed) return { first: built, isUnbuilt: true };
    }
    const once = await run();
    const first = once.timedOut && expected ? await run() : once;
    if (unbuilt && !first.passed && first.results.failed.length === 0) return { first: unbuilt, isUnbuilt: true };
    return { first, isUnbuilt: false, ...(first.passed === expected && !first.timedOut && { again: await run() }) };
  };
  return test.prepare?.length ? tree.scratch(prepareAndRun) : prepareAndRun();
}

/** The test is run and read as the project's suite is. */
function checkOf({ command }: ProofTest, commands: readonly Check[]): Check {
  const { env, report, results, cmd = '', timeout_s = 0 } = commands.find(isTest) ?? {};
  return {
    ...{ name: 'proof', cmd: command, category: 'unit', env },
    timeout_s: Math.max(timeout_s, readConfig().timeLimits.unit),
    ...(typeof results === 'object' && { results }),
    ...(report && (command.startsWith(cmd) || command.includes(report)) && { report }),
  };
}

function trialOf({ first, again }: Side): Trial {
  const ran = first.passed && again && !again.passed ? again : first;
  const { exitCode, sandboxed, log, results } = ran;
  const failing = results.failed.slice(0, 20);
  return {
    exitCode,
    sandboxed,
    log,
    failing,
    obstacle: obstacleOf(ran),
    excerpt: excerptOf(outputOf(ran), failing[0]),
  };
}
