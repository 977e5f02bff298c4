import type { Workspace } from '../exec/workspace.ts';
import type { Span } from '../git/change.ts';
import { differences } from '../git/differences.ts';
import { refExists } from '../git/git.ts';
import { isChangelogEntry } from '../languages/changelog.ts';
import { type Clock, systemClock } from '../lib/time.ts';
import { outputOf, type Ran } from './attempt.ts';
import { holdBaseTests } from './base-tests.ts';
import { brokenSetUp, MAX_LISTED, onBase } from './baseline.ts';
import { type Check, checksAmong, isBuild, isTest } from './check.ts';
import { withoutResult } from './compare.ts';
import { type Judged, judge, type Trial } from './judge.ts';
import { findKept, keep } from './kept.ts';
import { affectedBy, forPackage, packagesIn } from './packages.ts';
import { type Findings, hasRun, type Reasons, type Receipt, receiptOf, resultWithoutRun, skipped } from './receipt.ts';
import type { SetUpStep } from './set-up.ts';
import { excerptOf } from './test-log.ts';
import { withCheckTree } from './tree/tree.ts';

export { type Baseline, takeBaseline, whyTestsCannotRun } from './baseline.ts';
export { setUpCheckout } from './checkout.ts';
export { runOn } from './probe.ts';
export type { CheckResult, Receipt } from './receipt.ts';
export { type SetUp, setUp } from './set-up.ts';

/** Each runs twice, on the base and on the change. */
const MAX_PACKAGES = 25;

export interface CheckOptions {
  reasons?: Reasons;
  /** Goes on after a new failure, where no repair will follow. */
  isThorough?: boolean;
  clock?: Clock;
}

type Results = Findings['checks'];

/** Runs the checks on the head, cheapest first, and compares each with the base. */
export async function runChecks(
  workspace: Workspace,
  commands: readonly Check[],
  { base, head }: Span,
  options: CheckOptions = {},
): Promise<Receipt> {
  const span = { base, head };
  const key = [base, commands];
  const { checks, leftOut } = await checksFor(workspace, commands, span);
  const earlier = findKept<Findings>(workspace, key);
  const since = earlier && (await changelogsBetween(workspace, earlier.commit, head));
  if (earlier && since?.length === 0) return receiptOf({ ...earlier, commit: head }, options.reasons);

  const kept = since ? (earlier?.checks.filter(({ category }) => category !== 'lint') ?? []) : [];
  const due = since ? checks.filter(({ category }) => category === 'lint') : checks;
  const findings = await withCheckTree(workspace, commands, async (tree): Promise<Findings> => {
    const trials: Trial[] = [];
    for (const check of due) trials.push({ tree, commit: head, check, base: await onBase(tree, base, check) });
    const broken = await brokenSetUp(tree, span);
    if (broken) return { commit: head, checks: afterBrokenSetUp(broken, checks) };
    const failedSetUp = tree.failedSetUp.map(({ command }) => command);
    const results = await runEach(trials, span, options);
    if (earlier && since) {
      const testedCommit = earlier.testedCommit ?? earlier.commit;
      return { ...earlier, commit: head, testedCommit, checks: [...results, ...kept] };
    }
    return { commit: head, failedSetUp, checks: [...results, ...leftOut] };
  });
  const isSettled = receiptOf({ ...findings, checks: findings.checks.map((check) => ({ ...check, lost: [] })) }).passed;
  if (isSettled) keep(workspace, key, findings);
  return receiptOf(findings, options.reasons);
}

/** The receipt of a commit on which nothing was run. */
export function receiptWithoutChecks(commands: readonly Check[], commit: string, reason: string): Receipt {
  const checks = [...commands.filter(isBuild), ...checksAmong(commands)].map((check) => skipped(check, reason));
  return { ...receiptOf({ commit, checks }), passed: false };
}

/** The paths at which two commits differ, provided that all are a changelog's. */
export async function changelogsBetween(
  { checkout }: Workspace,
  from: string,
  to: string,
): Promise<string[] | undefined> {
  if (!(await refExists(checkout, `${from}^{commit}`))) return undefined;
  const paths = (await differences(checkout, from, to)).map(({ path }) => path);
  return paths.every(isChangelogEntry) ? paths : undefined;
}

async function checksFor(
  { checkout }: Workspace,
  commands: readonly Check[],
  { base, head }: Span,
): Promise<{ checks: Check[]; leftOut: Results }> {
  const checks = commands.filter(isBuild);
  const leftOut: Results = [];
  for (const check of checksAmong(commands)) {
    if (!check.packages) {
      checks.push(check);
      continue;
    }
    const changed = (await differences(checkout, base, head)).map(({ path }) => path);
    const affected = affectedBy(changed, await packagesIn(checkout, head, check.packages));
    checks.push(...affected.slice(0, MAX_PACKAGES).map((one) => forPackage(check, one)));
    const reason = `the change can affect ${affected.length} packages, and only the nearest ${MAX_PACKAGES} are run`;
    if (affected.length > MAX_PACKAGES) leftOut.push(skipped(check, reason));
  }
  return { checks, leftOut };
}

function afterBrokenSetUp({ command, seconds, excerpt = '', log }: SetUpStep, checks: Check[]): Results {
  const step: Check = { name: command, cmd: command, category: 'install', timeout_s: seconds };
  const failed = resultWithoutRun(step, { status: 'newly-failing', newFailures: [] });
  return [
    { ...failed, seconds, excerpt, log },
    ...checks.map((check) => skipped(check, `\`${command}\` failed first`)),
  ];
}

async function runEach(trials: Trial[], span: Span, options: CheckOptions): Promise<Results> {
  const { isThorough, clock = systemClock } = options;
  const hasTests = trials.some(({ check, base }) => isTest(check) && !base.obstacle);

  const results = new Map<Trial, Results[number]>();
  const tested: [Trial, Judged][] = [];
  let failed: Check | undefined;
  for (const trial of trials) {
    const { check, base } = trial;
    if (failed) results.set(trial, skipped(check, `\`${failed.cmd}\` failed first`));
    else if (isHopeless(check, base, hasTests)) results.set(trial, resultWithoutRun(check, withoutResult(base)));
    else {
      const judged = await judge(trial, clock);
      results.set(trial, resultOf(check, judged));
      if (judged.status === 'newly-failing' && (!isThorough || isBuild(check))) failed = check;
      if (isTest(check) && hasRun(judged) && !base.obstacle) tested.push([trial, judged]);
    }
  }
  const sound = failed ? [] : tested.filter(([, { status }]) => status !== 'newly-failing');
  const lost = await holdBaseTests(span, sound, clock);
  return [...results].map(([trial, result]) => ({
    ...result,
    lost: lost[sound.findIndex(([one]) => one === trial)] ?? [],
  }));
}

/** What could not run on the base is not tried again, unless the change may have given it its first tests. */
function isHopeless(check: Check, base: Ran, hasTests: boolean): boolean {
  const mayHaveBegun = check.packages !== undefined || (isTest(check) && !hasTests);
  return base.obstacle !== undefined && (base.timedOut || !mayHaveBegun);
}

function resultOf(check: Check, { ran, lost, ...comparison }: Judged): Results[number] {
  const { command, seconds, sandboxed, rewrote, log, results } = ran;
  const newFailures = comparison.newFailures.slice(0, MAX_LISTED);
  const excerpt = comparison.status === 'passed' ? '' : excerptOf(outputOf(ran), newFailures[0]);
  return {
    ...resultWithoutRun(check, { ...comparison, newFailures }),
    ...{ command, seconds, sandboxed, rewrote, log, excerpt, lost },
    ...(isTest(check) && { tests: results.counts }),
  };
}
