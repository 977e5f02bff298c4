import { existsSync, readFileSync } from 'node:fs';
import { borrowCheckout } from '../exec/borrow.ts';
import type { Workspace } from '../exec/workspace.ts';
import { clip, splitLines } from '../lib/text.ts';
import { type Clock, systemClock } from '../lib/time.ts';
import { knownFlake, recordFlake } from '../state/flakes.ts';
import { type Attempt, attempt, type Check, isTest, namesNoTest } from './attempt.ts';
import type { Baseline, BaseResult } from './baseline.ts';
import { excerptOf, failingSuites, newComplaints, reportsOnTests } from './test-log.ts';

export type { Check } from './attempt.ts';
export { type Baseline, takeBaseline, whyTestsCannotRun } from './baseline.ts';
export { type SetUp, setUp } from './set-up.ts';

const MAX_LISTED = 20;
/** Builds and smoke layers. Where one newly fails, the slower checks would only repeat it, or test a stale build. */
const GROUNDWORK: Check['category'][] = ['build', 'other'];

interface Comparison {
  status: 'passed' | 'newly-failing' | 'failing-on-base' | 'flaky' | 'could-not-run';
  /** A clause, where the status needs one. */
  reason?: string;
  /** The tests or the complaints that the base did not have. */
  newFailures: string[];
}

export interface CheckResult
  extends Comparison,
    Pick<Check, 'name' | 'category'>,
    Pick<Attempt, 'command' | 'seconds' | 'sandboxed' | 'rewrote' | 'log'> {
  excerpt: string;
}

export interface Receipt {
  commit: string;
  /** Nothing fails that did not fail on the base, and the tests, if there are any, ran. */
  passed: boolean;
  sandboxed: boolean;
  checks: CheckResult[];
}

/** Runs the checks on HEAD and compares each with the baseline. */
export function runChecks(
  workspace: Workspace,
  commands: readonly Check[],
  baseline: Baseline,
  clock: Clock = systemClock,
): Promise<Receipt> {
  return borrowCheckout(workspace, async (commit) => {
    const checks: CheckResult[] = [];
    for (const check of commands.filter(({ stage }) => stage !== 'setup')) {
      const base = baseline.checks.find(({ name }) => name === check.name);
      const first = await attempt(workspace, check);
      const found = compare(first, base);
      const mayBeFlaky = found.status === 'newly-failing' && !first.passed && !first.obstacle;
      const compared = mayBeFlaky ? await retry(workspace, { check, base, first, found }, clock) : found;
      const { command, seconds, sandboxed, rewrote, log, output } = first;
      const excerpt = compared.status === 'passed' ? '' : excerptOf(output, compared.newFailures[0]);
      const facts = { name: check.name, category: check.category, command, seconds, sandboxed, rewrote, log, excerpt };
      checks.push({ ...facts, ...compared, newFailures: compared.newFailures.slice(0, MAX_LISTED) });
      if (compared.status === 'newly-failing' && GROUNDWORK.includes(check.category)) break;
    }
    const tests = checks.filter(isTest);
    const isUntested = tests.length > 0 && tests.every(({ status }) => status === 'could-not-run');
    const passed = !isUntested && checks.every(({ status }) => status !== 'newly-failing');
    return { commit, passed, sandboxed: checks.every(({ sandboxed }) => sandboxed), checks };
  });
}

function compare(head: Attempt, base: BaseResult | undefined): Comparison {
  const newly = (newFailures: string[], reason?: string): Comparison => ({
    status: 'newly-failing',
    newFailures,
    reason,
  });
  const rewrote = without(head.rewrote, base?.rewrote ?? []);
  if (rewrote.length > 0)
    return newly([], `it rewrites ${clip(rewrote.join(', '), 300)}, so run it and keep the result`);
  if (head.passed) return { status: 'passed', newFailures: [] };
  if (head.obstacle && (!base || base.obstacle))
    return { status: 'could-not-run', reason: head.obstacle, newFailures: [] };
  if (base?.obstacle && namesNoTest(base, head) && !reportsOnTests(head.output))
    return { status: 'could-not-run', reason: base.obstacle, newFailures: [] };
  if (!base || base.passed || head.obstacle) return newly(head.failing, head.obstacle);
  if (head.failing.length === 0 && base.failing.length > 0)
    return newly([], 'it now fails before it reports on its tests');
  const baseLog = base.log && existsSync(base.log) ? readFileSync(base.log, 'utf8') : '';
  const named = head.failing.length > 0 ? without(head.failing, base.failing) : newComplaints(baseLog, head.output);
  // A package that no longer compiles names no test, and the tests that were red already would hide it.
  const fresh = named.length > 0 ? named : without(failingSuites(head.output), failingSuites(baseLog));
  return fresh.length > 0 ? newly(fresh) : { status: 'failing-on-base', newFailures: [] };
}

interface Failed {
  check: Check;
  base: BaseResult | undefined;
  first: Attempt;
  found: Comparison;
}

/** A test gets one more try, and a known flake two. No signature excuses a named test that fails every time. */
async function retry(workspace: Workspace, { check, base, first, found }: Failed, clock: Clock): Promise<Comparison> {
  const { repo } = workspace;
  const known = knownFlake(repo, first.output);
  const flaky = (reason: string): Comparison => ({ ...found, status: 'flaky', reason });
  let latest = first;
  const usualTries = isTest(check) ? 1 : 0;
  for (let tries = known ? 2 : usualTries; tries > 0; tries--) {
    latest = await attempt(workspace, check);
    if (compare(latest, base).status === 'newly-failing') continue;
    const [name] = found.newFailures;
    const line = name && splitLines(first.output).findLast((text) => text.includes(name));
    if (name && line) recordFlake(repo, { name, line, retry: { passed: latest.passed, log: latest.output } }, clock());
    return flaky('the failure did not recur on a retry');
  }
  const isExcused = known && first.failing.length + latest.failing.length === 0 && knownFlake(repo, latest.output);
  return isExcused ? flaky(`it matches the known flake "${known.name}"`) : found;
}

function without(items: string[], others: string[]): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}
