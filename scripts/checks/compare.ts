// Holds a check's result on a change against its result on the base, test by test.
import { surplus } from '../lib/collections.ts';
import { clip, plural } from '../lib/text.ts';
import { outputOf, type Ran } from './attempt.ts';
import type { Results } from './results/results.ts';
import { newComplaints } from './test-log.ts';

/** A port, a time, a host or a scratch path, which a test may put in its name. */
const VARYING_WORD = /[\w.-]*(?:\d|\w\.\w)[\w.-]*|(?<=superhuman-)\w{6}/g;

/** A test that passed on the base. `fails`: as the base has it, it fails on the new code. */
export interface LostTest {
  test: string;
  how: 'fails' | 'gone' | 'skipped';
}

export interface Comparison {
  /** The last three say nothing of the change. */
  status: 'passed' | 'newly-failing' | 'failing-on-base' | 'flaky' | 'could-not-run' | 'did-not-finish' | 'not-run';
  /** A clause, where the status needs one. */
  reason?: string;
  /** The tests or the complaints that the base did not have. */
  newFailures: string[];
}

export function compare(head: Ran, base: Ran): Comparison {
  const rewrote = surplus(head.rewrote, base.rewrote, String);
  if (rewrote.length > 0)
    return newly([], `it rewrites ${clip(rewrote.join(', '), 300)}, so run it and keep the result`);
  if (head.obstacle && base.obstacle) return withoutResult(head);
  const failures = newFailures(head.results, base.results);
  if (head.obstacle) return newly(failures, head.obstacle);
  if (head.passed) {
    // An exit status can be made to lie, and a passing test may print a failure of its own making.
    const stopped = new Set(surplus(base.results.passed, head.results.passed, String));
    const broken = failures.filter((name) => stopped.has(name));
    return broken.length > 0 ? newly(broken) : { status: 'passed', newFailures: [] };
  }
  if (base.passed || failures.length > 0) return newly(failures);
  const more = head.results.counts.failed - base.results.counts.failed;
  if (more > 0) return newly([], `${plural(more, 'more test fails', 'more tests fail')} than on the base`);
  const isNamed = head.results.failed.length + head.results.unloaded.length > 0;
  const complaints = isNamed ? [] : newComplaints(outputOf(base), outputOf(head));
  return complaints.length > 0 ? newly(complaints) : { status: 'failing-on-base', newFailures: [] };
}

export function withoutResult({ timedOut, obstacle }: Ran): Comparison {
  return { status: timedOut ? 'did-not-finish' : 'could-not-run', reason: obstacle, newFailures: [] };
}

/** The tests that passed on the base and do not now. Where a runner names none, its totals have to do. */
export function lostTests(head: Ran, base: Ran): LostTest[] {
  const [now, before] = [head.results, base.results];
  const missing = surplus(before.passed, now.passed, String);
  const [failed, skipped] = [new Set(now.failed), new Set(now.skipped)];
  const howOf = (test: string): LostTest['how'] =>
    failed.has(test) ? 'fails' : skipped.has(test) ? 'skipped' : 'gone';
  const lost = missing.map((test) => ({ test, how: howOf(test) }));
  const gone = lost.flatMap(({ test, how }) => (how === 'gone' ? test : []));
  const named = [
    ...lost.filter(({ how }) => how !== 'gone'),
    ...surplus(gone, unknownTo(before, now.passed), shapeOf).map((test) => ({ test, how: 'gone' as const })),
  ];
  if (before.counts.passed <= before.passed.length) return named;
  const fewer = before.counts.passed - now.counts.passed;
  // Where the base's tests have names, a skipped one with a new name is the change's own.
  const ownSkips = before.passed.length > 0 ? unknownTo(before, now.skipped).length : 0;
  const unnamed = Math.max(fewer, now.counts.skipped - ownSkips - before.counts.skipped) - named.length;
  const test = `${plural(unnamed, 'test')} of ${base.command}`;
  return unnamed > 0 ? [...named, { test, how: fewer > 0 ? 'gone' : 'skipped' }] : named;
}

/** A failure that takes the place of one with nearly its name is the same one. */
function newFailures(now: Results, before: Results): string[] {
  const failing = surplus(now.failed, before.failed, String);
  const unknown = unknownTo(before, failing);
  const vanished = unknownTo(now, before.failed);
  return [
    ...surplus(failing, unknown, String),
    ...surplus(unknown, vanished, shapeOf),
    ...surplus(now.unloaded, before.unloaded, String),
  ];
}

function unknownTo({ passed, failed, skipped }: Results, names: string[]): string[] {
  const known = new Set([...passed, ...failed, ...skipped]);
  return names.filter((name) => !known.has(name));
}

function shapeOf(name: string): string {
  return name.replace(VARYING_WORD, '*');
}

function newly(newFailures: string[], reason?: string): Comparison {
  return { status: 'newly-failing', newFailures, reason };
}
