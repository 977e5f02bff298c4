// Runs one check on a change, and again before it blames the change for a time-out or a failing test.
import { surplus } from '../lib/collections.ts';
import { splitLines } from '../lib/text.ts';
import type { Clock } from '../lib/time.ts';
import { knownFlake, recordFlake } from '../state/flakes.ts';
import { outputOf, type Ran } from './attempt.ts';
import { type Check, isBuild, isTest } from './check.ts';
import { type Comparison, compare, type LostTest, lostTests } from './compare.ts';
import type { CheckTree } from './tree/tree.ts';

export interface Judged extends Comparison {
  ran: Ran;
  lost: LostTest[];
}

export interface Trial {
  tree: CheckTree;
  commit: string;
  check: Check;
  base: Ran;
}

export async function judge(trial: Trial, clock: Clock): Promise<Judged> {
  const { tree, check } = trial;
  const first = await once(trial);
  if (isBuild(check)) return first;
  if (first.status !== 'newly-failing') return withSteadyNames(trial, first);
  if (first.ran.timedOut) return withSteadyNames(trial, await once(trial));
  if (first.ran.passed || (first.ran.obstacle && first.ran.results.failed.length === 0))
    return excused(trial, first, first);
  const usualTries = isTest(check) ? 1 : 0;
  let latest = first;
  for (let tries = knownFlake(tree.source.repo, outputOf(first.ran)) ? 2 : usualTries; tries > 0; tries--) {
    latest = await once(trial);
    if (latest.status === 'newly-failing') continue;
    const [name] = first.newFailures;
    const line =
      name && splitLines(outputOf(first.ran)).findLast((text) => text.includes(name.split(' › ').at(-1) ?? name));
    const retry = { passed: latest.ran.passed, log: outputOf(latest.ran) };
    if (name && line) recordFlake(tree.source.repo, { name, line, retry }, clock());
    return { ...first, lost: latest.lost, status: 'flaky', reason: 'the failure did not recur on a retry' };
  }
  return excused(trial, first, latest);
}

async function once({ tree, commit, check, base }: Trial): Promise<Judged> {
  const ran = await tree.check(commit, check, { usualSeconds: base.obstacle ? undefined : base.seconds });
  const comparison = compare(ran, base);
  return { ...comparison, ran, lost: comparison.status === 'newly-failing' ? [] : lostTests(ran, base) };
}

/** No signature excuses a named test that fails every time. */
function excused({ tree }: Trial, first: Judged, latest: Judged): Judged {
  const isUnnamed = [first, latest].every(({ ran }) => !ran.passed && ran.results.failed.length === 0);
  const [known, again] = [first, latest].map(({ ran }) => knownFlake(tree.source.repo, outputOf(ran)));
  const isFlake = isUnnamed && known && again && !first.ran.obstacle;
  return isFlake ? { ...first, status: 'flaky', reason: `it matches the known flake "${known.name}"` } : first;
}

/** Tests with random names seem to go and come at every run. A second run tells how many do. */
async function withSteadyNames(trial: Trial, first: Judged): Promise<Judged> {
  const gone = first.lost.filter(({ how }) => how === 'gone');
  const come = surplus(first.ran.results.passed, trial.base.results.passed, String);
  if (gone.length === 0 || come.length < gone.length) return first;
  const second = await once(trial);
  const unsteady = surplus(come, second.ran.results.passed, String);
  return unsteady.length < gone.length ? first : { ...first, lost: first.lost.filter(({ how }) => how !== 'gone') };
}
