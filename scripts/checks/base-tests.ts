// A change can make a suite pass by changing it. So the base's own tests are held against the new code.

import { DIFF_TREE, type Span } from '../git/change.ts';
import { git } from '../git/git.ts';
import { distinctBy, surplus } from '../lib/collections.ts';
import { abridged } from '../lib/text.ts';
import type { Clock } from '../lib/time.ts';
import { type LostTest, lostTests } from './compare.ts';
import { type Judged, judge, type Trial } from './judge.ts';
import { type Mixture, withBaseTests } from './mixed.ts';
import { ownName } from './results/results.ts';

const IMPORT = /^(?:import|from|use|using|require|#include)\b|^(?:const|let|var) .* = require\(|^$/;

/** Each check's lost tests, with those of the base that fail on the new code. */
export async function holdBaseTests(span: Span, tried: [Trial, Judged][], clock: Clock): Promise<LostTest[][]> {
  const source = tried[0]?.[0].tree.source;
  const held = source && (await withBaseTests(source, span));
  const added = tried.flatMap(([{ base }, { ran }]) => surplus(ran.results.passed, base.results.passed, String));
  if (!held || (await onlyAddsTests(source.checkout, held, span.head, added))) return tried.map(([, { lost }]) => lost);
  source.progress("Running the base's own tests on the new code");
  const all: LostTest[][] = [];
  for (const [trial, { lost }] of tried) {
    const failing = failuresOf(await judge({ ...trial, commit: held.commit }, clock), trial, held);
    all.push(distinctBy([...failing, ...lost], ({ test }) => test));
  }
  return all;
}

/** The base has none of the change's new tests, so only those that it had can fail here. */
function failuresOf({ status, newFailures, ran }: Judged, { base }: Trial, { paths }: Mixture): LostTest[] {
  if (status !== 'newly-failing' || ran.passed) return [];
  const named = lostTests(ran, base).filter(({ how }) => how === 'fails');
  if (named.length > 0) return named;
  const tests = ran.results.failed.length > 0 && newFailures.length > 0 ? newFailures : [abridged(paths, 5).join(', ')];
  return tests.map((test) => ({ test, how: 'fails' }));
}

/** Whether each edit to a test file that was there adds an import, or a test that has just been seen to pass. */
async function onlyAddsTests(checkout: string, { commit }: Mixture, head: string, added: string[]): Promise<boolean> {
  const patch = await git(checkout, [
    ...DIFF_TREE,
    '--no-renames',
    '--diff-filter=a',
    '--text',
    '--unified=0',
    commit,
    head,
  ]);
  const names = added.map(ownName);
  const isNamedIn = (text: string): boolean => names.some((name) => endingsOf(name).some((end) => text.includes(end)));
  const hunks = patch.split(/^diff --git .*\n/m).flatMap((file) => file.split(/^@@.*\n/m).slice(1));
  return hunks.every((hunk) => {
    const lines = hunk.split('\n').filter((line) => /^[-+]/.test(line) && !IMPORT.test(line.slice(1).trim()));
    return lines.length === 0 || (lines.every((line) => line.startsWith('+')) && isNamedIn(lines.join('\n')));
  });
}

/** Some runners join a test's name to its suites' with only a space. A single plain word could be in any line. */
function endingsOf(name: string): string[] {
  const words = name.split(' ');
  const endings = words.map((_, start) => words.slice(start).join(' '));
  return endings.filter((ending, start) => start === 0 || / |[A-Z_]/.test(ending));
}
