// What a test's runs without a fix and with it have shown.
import type { ProofTest } from '../../../schemas/types/answers/change.ts';
import { outputOf, type Ran } from '../../checks/attempt.ts';
import type { Check } from '../../checks/check.ts';
import { type Cause, whyNotStarted } from '../../checks/test-log.ts';
import type { Obstacle } from '../../languages/language.ts';
import { type Examined, lackedOnBase, whyFixIsIdle, whyItOnlyReadsSource } from './flaws.ts';

const MAX_NAMED = 20;
const CANNOT_EXECUTE = [126, 127];
/** A shell reports a death by a signal as this and the signal's number. */
const KILLED = 128;
const CRASH = /segmentation fault|core dumped|stack overflow|sanitizer|\bSIG[A-Z]{3,4}\b|^(?:panic|fatal error):/im;
/** These can be the bug itself. */
const FAULTS_OF_CODE: Obstacle[] = ['import', 'syntax', 'compile', 'collection'];

const IF_ABSENCE_IS_THE_BUG =
  'Test what callers already use, and list fixtures in test.files. If the issue reports that very absence, say so in ' +
  'test.absence_is_the_bug';

const IF_MISREAD = "If its log was misread, say so in not_my_change, and then give the runner's lines as results";

export interface Judgment {
  verdict: 'proven' | 'passes-on-base' | 'cannot-start' | 'wrong-reason' | 'unsteady' | 'fails-on-head';
  /** It may quote a line of the log, so it is outside text. */
  reason: string;
  /** Those that fail without the fix and pass with it. */
  tests?: string[];
}

/** Not `cannot-start`, which says that the test passes with the fix, and which an earlier proof can make up for. */
const NO_TEST: Judgment = { verdict: 'wrong-reason', reason: 'With the fix, the command runs no test.' };

/** The test's runs on one side, up to the first that tells against it. */
export interface Side {
  first: Ran;
  /** It is the build that failed. */
  isUnbuilt: boolean;
  again?: Ran;
}

interface Runs {
  before: Side;
  after: Side;
  change: Examined;
  test: ProofTest;
  commands: readonly Check[];
}

export async function judgeProof(runs: Runs): Promise<Judgment> {
  const { before, after, test } = runs;
  const cause = faultOfCode(before.first);
  const refusal = refuseOutcomes(runs) ?? (await refuseReason(runs, cause)) ?? refuseNames(runs, cause);
  if (refusal) return refusal;
  const reason = cause
    ? `Without the fix ${cause.clause}, and with it the test passes.`
    : 'The test fails without the fix and passes with it.';
  const named = [turnedGreen(runs), after.first.results.passed, test.files].find((names) => names.length > 0);
  return { verdict: 'proven', reason, tests: named?.slice(0, MAX_NAMED) };
}

function refuseOutcomes({ before, after }: Runs): Judgment | undefined {
  if (!after.first.passed) {
    const obstacle = obstacleOf(after.first);
    const how = obstacle ? `the test could not run: ${obstacle}` : 'the test fails';
    return {
      verdict: 'fails-on-head',
      reason: `With the fix, ${after.isUnbuilt ? `\`${after.first.command}\` fails` : how}.`,
    };
  }
  if (before.first.passed) {
    const causes = 'it misses the bug, the bug is already fixed, or it runs a build that `prepare` does not renew';
    return { verdict: 'passes-on-base', reason: `The test passes without the fix too: ${causes}.` };
  }
  if (after.again?.passed === false) return { verdict: 'unsteady', reason: 'With the fix, it passes only at times.' };
  if (before.again?.passed) return { verdict: 'unsteady', reason: 'Without the fix, it fails only at times.' };
  return undefined;
}

async function refuseReason(runs: Runs, cause: Cause | undefined): Promise<Judgment | undefined> {
  const { before, change, test } = runs;
  const lacked = test.absence_is_the_bug ? undefined : await lackedOnBase(change, outputOf(before.first));
  const obstacle = lacked
    ? `it needs what only the change brings (${lacked}). ${IF_ABSENCE_IS_THE_BUG}`
    : !cause && whyNoTestRan(runs);
  if (obstacle && runsNoTest(runs)) return NO_TEST;
  if (obstacle) {
    return {
      verdict: 'cannot-start',
      reason: `Without the fix the test could not run, which proves nothing: ${obstacle}.`,
    };
  }
  const idle = test.absence_is_the_bug || cause ? undefined : await whyFixIsIdle(change);
  const flaw = (await whyItOnlyReadsSource(change)) ?? (idle && `${idle}. ${IF_ABSENCE_IS_THE_BUG}`);
  return flaw ? { verdict: 'wrong-reason', reason: `The test does not show the bug: ${flaw}.` } : undefined;
}

/** A runner that reports on its tests with the fix, and on none without it, was stopped by something before them. */
function whyNoTestRan({ before: { first, isUnbuilt }, after }: Runs): string | undefined {
  const obstacle = obstacleOf(first) ?? (isUnbuilt ? `\`${first.command}\` failed` : undefined);
  const hasFailure = first.results.counts.failed + first.results.unloaded.length > 0;
  const hasCrashed = first.exitCode > KILLED || CRASH.test(outputOf(first));
  const [passedBefore = 0, passedAfter = 0] = [first, after.first].map(({ results }) => results.counts.passed);
  // Some runners count only the tests that passed.
  const hasFewerPasses = passedBefore > 0 && passedBefore < passedAfter;
  const isSilent = passedAfter > 0 && !hasFailure && !hasFewerPasses && !hasCrashed;
  return obstacle ?? (isSilent ? `it failed, but no test did. ${IF_MISREAD}` : undefined);
}

function refuseNames(runs: Runs, cause: Cause | undefined): Judgment | undefined {
  if (!cause && runsNoTest(runs)) return NO_TEST;
  if (runs.before.first.results.failed.length === 0 || turnedGreen(runs).length > 0) return undefined;
  return { verdict: 'unsteady', reason: 'No one test fails each time without the fix, and passes with it.' };
}

function runsNoTest(runs: Runs): boolean {
  return runs.after.first.results.counts.passed === 0 && !isScript(runs);
}

/** A program of the change's own that says nothing but its exit status is a test too. */
function isScript({ after: { first }, change, commands, test }: Runs): boolean {
  const isRunner = first.results.counts.skipped > 0 || whyNotStarted(outputOf(first))?.kind === 'no-test';
  const isLinter = commands.some(({ cmd, category }) => category === 'lint' && cmd === test.command);
  return (
    change.tests.length > 0 && !isRunner && !isLinter && !change.fix.some(({ path }) => test.command.includes(path))
  );
}

function turnedGreen({ before: { first, again = first }, after }: Runs): string[] {
  const [failedAgain, skipped] = [new Set(again.results.failed), new Set(after.first.results.skipped)];
  return first.results.failed.filter((name) => failedAgain.has(name) && !skipped.has(name));
}

function faultOfCode(ran: Ran): Cause | undefined {
  const cause = ran.timedOut || ran.results.failed.length > 0 ? undefined : whyNotStarted(outputOf(ran));
  return cause && FAULTS_OF_CODE.includes(cause.kind) ? cause : undefined;
}

/** Why a run of the test says nothing, as a clause. */
export function obstacleOf(ran: Ran): string | undefined {
  if (ran.timedOut) return 'it ran out of time (to show a hang, give the test a time limit of its own)';
  if (ran.passed || ran.results.failed.length > 0) return undefined;
  if (!ran.log) return ran.obstacle;
  const cause = whyNotStarted(outputOf(ran))?.clause;
  return cause ?? (CANNOT_EXECUTE.includes(ran.exitCode) ? 'its program could not be run' : undefined);
}
