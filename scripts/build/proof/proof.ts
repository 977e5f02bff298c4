import type { ProofTest } from '../../../schemas/types/answers/change.ts';
import { outputOf, type Ran } from '../../checks/attempt.ts';
import { onBase } from '../../checks/baseline.ts';
import { type Check, isBuild, isTest } from '../../checks/check.ts';
import { withoutFix } from '../../checks/mixed.ts';
import { excerptOf, whyNotStarted } from '../../checks/test-log.ts';
import { type CheckTree, withCheckTree } from '../../checks/tree/tree.ts';
import type { Workspace } from '../../exec/workspace.ts';
import type { Span } from '../../git/change.ts';
import { readConfig } from '../../state/config.ts';
import { type Examined, lackedOnBase, whyFixIsIdle, whyItOnlyReadsSource } from './flaws.ts';
import { partsOf } from './parts.ts';

const CANNOT_EXECUTE = [126, 127];
/** These can be the bug itself. */
const FAULTS_OF_CODE = ['import', 'syntax', 'compile', 'collection'];

const PROVEN = 'The test fails without the fix and passes with it.';
const IF_ABSENCE_IS_THE_BUG =
  'Test what callers already use, and list fixtures in test.files. If the issue reports that very absence, say so in ' +
  'test.absence_is_the_bug';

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

export interface Proof extends Span {
  command: string;
  verdict: 'proven' | 'passes-on-base' | 'cannot-start' | 'wrong-reason' | 'unsteady' | 'fails-on-head';
  /** It may quote a line of the log, so it is outside text. */
  reason: string;
  /** Those that fail without the fix and pass with it. */
  tests?: string[];
  onBase: Trial;
  onHead: Trial;
}

type Judgment = Pick<Proof, 'verdict' | 'reason' | 'tests'>;

/** The test's runs on one side, up to the first that tells against it. */
interface Side {
  first: Ran;
  /** It is the build that failed. */
  isUnbuilt: boolean;
  again?: Ran;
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
  const [before, after] = await withCheckTree(workspace, commands, async (tree) => {
    const red = new Set<string>();
    for (const step of commands.filter(isBuild)) if (!(await onBase(tree, base, step)).passed) red.add(step.cmd);
    workspace.progress('Running the new test without the fix');
    const before = await tryOn(tree, unfixed.commit, { test, red, expected: false });
    workspace.progress('Running the new test with the fix');
    return [before, await tryOn(tree, head, { test, red, expected: before.first.passed ? undefined : true })] as const;
  });
  const judgment = judgeHead(after, change) ?? (await judgeBase(before, after.first, change, test));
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

function judgeHead({ first, isUnbuilt, again }: Side, { fix, tests, testText }: Examined): Judgment | undefined {
  const refusal = (how: string): Judgment => ({ verdict: 'fails-on-head', reason: `With the fix, ${how}.` });
  if (isUnbuilt) return refusal(`\`${first.command}\` fails`);
  if (!first.passed) {
    const obstacle = obstacleOf(first);
    return refusal(obstacle ? `the test could not run: ${obstacle}` : 'the test fails');
  }
  if (again && !again.passed) return { verdict: 'unsteady', reason: 'With the fix, the test passes only at times.' };
  if (first.results.counts.passed > 0) return undefined;
  // A script that says nothing but its exit status is a test too.
  const isScript = (tests.length > 0 || testText !== '') && !fix.some(({ path }) => first.command.includes(path));
  const isKnownRunner = first.results.counts.skipped > 0 || whyNotStarted(outputOf(first))?.kind === 'no-test';
  return isScript && !isKnownRunner ? undefined : { verdict: 'cannot-start', reason: 'The command runs no test.' };
}

async function judgeBase(side: Side, head: Ran, change: Examined, test: ProofTest): Promise<Judgment> {
  const { first, again, isUnbuilt } = side;
  if (first.passed) {
    const causes = 'it misses the bug, the bug is already fixed, or it runs a build that `prepare` does not renew';
    return { verdict: 'passes-on-base', reason: `The test passes without the fix too: ${causes}.` };
  }
  if (again?.passed) return { verdict: 'unsteady', reason: 'Without the fix, the test fails only at times.' };
  const log = outputOf(first);
  const cause = first.results.failed.length > 0 ? undefined : whyNotStarted(log);
  const mayBeTheBug = cause && FAULTS_OF_CODE.includes(cause.kind) && !first.timedOut;
  const obstacle = mayBeTheBug ? undefined : (obstacleOf(first) ?? (isUnbuilt && `\`${first.command}\` failed`));
  const lacked = test.absence_is_the_bug ? undefined : await lackedOnBase(change, log);
  if (obstacle || lacked) {
    const why = obstacle || `it needs what only the change brings (${lacked}). ${IF_ABSENCE_IS_THE_BUG}`;
    return { verdict: 'cannot-start', reason: `Without the fix the test could not run, which proves nothing: ${why}.` };
  }
  const idle = test.absence_is_the_bug ? undefined : await whyFixIsIdle(change);
  const flaw = (await whyItOnlyReadsSource(change)) ?? (idle && `${idle}. ${IF_ABSENCE_IS_THE_BUG}`);
  if (flaw) return { verdict: 'wrong-reason', reason: `The test does not show the bug: ${flaw}.` };

  const { failed } = first.results;
  const steady = failed.filter((name) => !again || again.results.failed.includes(name));
  const tests = steady.filter((name) => !head.results.skipped.includes(name));
  if (failed.length > 0 && tests.length === 0) {
    if (steady.length === 0) return { verdict: 'unsteady', reason: 'Without the fix, other tests fail at each run.' };
    return { verdict: 'wrong-reason', reason: 'The tests that fail without the fix are skipped with it.' };
  }
  const how = cause ? `Without the fix ${cause.clause}, and with it the test passes.` : PROVEN;
  const named = [tests, head.results.passed, test.files].find((names) => names.length > 0);
  return { verdict: 'proven', reason: how, tests: named?.slice(0, 20) };
}

function obstacleOf(ran: Ran): string | undefined {
  if (ran.timedOut) return 'it ran out of time (to show a hang, give the test a time limit of its own)';
  if (ran.passed || ran.results.failed.length > 0) return undefined;
  if (!ran.log) return ran.obstacle;
  const cause = whyNotStarted(outputOf(ran))?.clause;
  return cause ?? (CANNOT_EXECUTE.includes(ran.exitCode) ? 'its program could not be run' : undefined);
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
