// Which files of a change are its fix, and which its tests.
import { posix } from 'node:path';
import { DIFF_TREE, type Span } from '../../git/change.ts';
import { type Difference, differences } from '../../git/differences.ts';
import { git } from '../../git/git.ts';
import { dialectOf } from '../../languages/dialects.ts';
import { languageOf } from '../../languages/languages.ts';
import { isDocPath, isTestFileName, isTestPath } from '../../languages/paths.ts';

export interface Parts {
  /** What is taken out for the run without the fix. */
  fix: Difference[];
  tests: Difference[];
  /** The lines that the change adds to the tests. */
  testText: string;
}

export async function partsOf(checkout: string, span: Span, declared: readonly string[]): Promise<Parts> {
  const files = await differences(checkout, span.base, span.head);
  const named = new Set(declared.map(posix.normalize));
  const isMixed = ({ path, status }: Difference): boolean =>
    status === 'M' && !isTestPath(path) && languageOf(path)?.inlineTests !== undefined;
  const isSurelyTest = (file: Difference): boolean =>
    (named.has(file.path) && !isMixed(file)) || isTestFileName(posix.basename(file.path));
  const candidates = [
    files.filter((file) => !isSurelyTest(file) && !isTestPath(file.path)),
    // Some products keep their source in a folder that is named like one for tests.
    files.filter((file) => !isSurelyTest(file)),
    // Where the bug is that a file does not compile, that file is its own test.
    files.filter(({ path }) => !isTestPath(path)),
  ];
  const rest = candidates.find((some) => some.some(({ path }) => !isDocPath(path))) ?? candidates[0] ?? [];
  const tests = files.filter((file) => !rest.includes(file));
  const testText = await addedText(checkout, span, tests);

  const isFixture = ({ path, status }: Difference): boolean =>
    status === 'A' && !dialectOf(path) && testText.includes(posix.basename(path));
  const hasCode = rest.some(({ path }) => dialectOf(path));
  const fixtures = hasCode ? rest.filter(isFixture) : [];
  return { fix: rest.filter((file) => !fixtures.includes(file)), tests: [...tests, ...fixtures], testText };
}

export async function addedText(checkout: string, { base, head }: Span, files: readonly Difference[]): Promise<string> {
  if (files.length === 0) return '';
  const paths = files.map(({ path }) => `:(literal)${path}`);
  const patch = await git(checkout, [...DIFF_TREE, '--no-renames', '--unified=0', base, head, '--', ...paths]);
  return [...patch.matchAll(/^\+(?!\+\+ )(.*)/gm)].map(([, line]) => line).join('\n');
}
