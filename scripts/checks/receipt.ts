import { MAX_LISTED } from './baseline.ts';
import { type Check, isTest } from './check.ts';
import type { Comparison, LostTest } from './compare.ts';
import type { Counts } from './results/results.ts';

export interface CheckResult extends Comparison, Pick<Check, 'name' | 'category'> {
  command: string;
  /** The folder that it ran in, unless that is the top one. */
  cwd?: string;
  seconds: number;
  sandboxed: boolean;
  /** The tracked files that it changed. */
  rewrote: string[];
  tests?: Counts;
  log?: string;
  excerpt: string;
}

/** A test of the base that no longer holds, and the builder's reason why that is right. */
export interface ChangedExpectation extends LostTest {
  reason: string;
}

export interface Receipt {
  commit: string;
  /** The commit on which the tests ran, if only a changelog has changed since. */
  testedCommit?: string;
  /** All that passed on the base still does, but for changed expectations. And tests ran, if there are any. */
  passed: boolean;
  sandboxed: boolean;
  checks: CheckResult[];
  failedSetUp?: string[];
  changedExpectations?: ChangedExpectation[];
}

/** What was found, before the builder's reasons are held against it. */
export interface Findings extends Pick<Receipt, 'commit' | 'testedCommit' | 'failedSetUp'> {
  checks: (CheckResult & { lost: LostTest[] })[];
}

/** `test` is a part of the name of each test that the reason is for. */
export type Reasons = readonly { test: string; reason: string }[];

export const LOST_TESTS = 'tests that passed on the base are gone or skipped, or fail as the base has them';

export function hasRun({ status }: Comparison): boolean {
  return status !== 'could-not-run' && status !== 'did-not-finish' && status !== 'not-run';
}

export function receiptOf(findings: Findings, reasons: Reasons = []): Receipt {
  const reasonFor = ({ test }: LostTest): string | undefined =>
    reasons.find((given) => isNamedBy(test, given.test))?.reason;
  const checks = findings.checks.map(({ lost, ...check }): CheckResult => {
    const unexplained = lost.filter((test) => !reasonFor(test)).map(({ test, how }) => `${how}: ${test}`);
    if (unexplained.length === 0) return check;
    return { ...check, status: 'newly-failing', reason: LOST_TESTS, newFailures: unexplained.slice(0, MAX_LISTED) };
  });
  const changed = reasons.flatMap(({ reason }, index) => {
    const lost = findings.checks.flatMap((check) => check.lost);
    const own = lost.filter(({ test }) => reasons.findIndex((given) => isNamedBy(test, given.test)) === index);
    const more = own
      .slice(MAX_LISTED, MAX_LISTED + 1)
      .map(({ how }) => ({ test: `and ${own.length - MAX_LISTED} more`, how }));
    return [...own.slice(0, MAX_LISTED), ...more].map((test) => ({ ...test, reason }));
  });
  const tests = checks.filter(isTest);
  return {
    ...findings,
    passed: (tests.length === 0 || tests.some(hasRun)) && checks.every(({ status }) => status !== 'newly-failing'),
    sandboxed: checks.every(({ sandboxed }) => sandboxed),
    checks,
    ...(changed.length > 0 && { changedExpectations: changed }),
  };
}

/** A runner spells a test one way on its command line and another in its report, with the same words. */
function isNamedBy(test: string, name: string): boolean {
  const wordsOf = (text: string): string[] => text.replace(/\.\w+(?=::)/, '').match(/[\p{L}\p{N}_]+/gu) ?? [];
  const [wanted, present] = [wordsOf(name), wordsOf(test)];
  return test.includes(name) || (wanted.length > 0 && ` ${present.join(' ')} `.includes(` ${wanted.join(' ')} `));
}

export function resultWithoutRun({ name, category, cmd, cwd }: Check, why: Comparison): Findings['checks'][number] {
  const nothing = { seconds: 0, sandboxed: true, rewrote: [], excerpt: '', lost: [] };
  return { name, category, command: cmd, ...(cwd && cwd !== '.' && { cwd }), ...nothing, ...why };
}

export function skipped(check: Check, reason: string): Findings['checks'][number] {
  return resultWithoutRun(check, { status: 'not-run', reason, newFailures: [] });
}
