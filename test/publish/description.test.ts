import { beforeAll, describe, expect, it } from 'vitest';
import { describeChange, patchOf } from '../../scripts/git/change.ts';
import { descriptionFaults, statementFaults } from '../../scripts/publish/description/description.ts';
import { testingNote } from '../../scripts/publish/testing-note.ts';
import { commitFiles, tempRepo } from '../support/files.ts';

let evidence;
beforeAll(async () => {
  const checkout = tempRepo({ 'src/cart.js': 'const sum = addUp(items);\n', 'src/tax.js': 'const taxRate = 1;\n' });
  commitFiles(checkout, { 'src/cart.js': 'const total = addUp(items ?? []);\n' });
  const ran = [
    { command: 'npx vitest run test/cart.test.js', passed: true },
    { command: 'npm run lint', passed: false, category: 'lint' },
  ];
  evidence = {
    checkout,
    change: await describeChange(checkout, 'HEAD^'),
    ran,
    issue: 7,
    context: 'I call `checkOut()`.',
  };
});

describe('a statement', () => {
  it.each([
    'Done, I renamed `sum` to `total`.',
    '`Cart.addUp()` in `src/cart.js` threw when `checkOut()` had no items. `taxRate` is unchanged. Fixes #7, see #8.',
    'The loop removes `taxRate` from the list, on macOS as on Node.js.',
    'I have not added tests. Should I update the docs?',
    'The test passes an empty list.',
    'It broke in `b279713e`.',
    'I ran `npx vitest run test/cart.test.js`.',
    'It affects `@scope/name` and a@example.com.\n\n```\nCo-authored-by: @maintainer unknownName\n```',
    '> Could you add `roundTotal`?\n\nI left that out.',
  ])('may say: %s', async (text) => {
    expect((await statementFaults(text, evidence)).map(String)).toEqual([]);
  });

  it.each([
    ['Done, I renamed `sum` to `grandTotal`.', 'does not show'],
    ['Done, renamed `taxRate`.', 'does not show'],
    ['I updated `src/tax.js`.', 'does not show'],
    ['The fault was in roundTotal.', 'neither the diff nor the repo'],
    ['See `src/basket.js`.', 'neither the diff nor the repo'],
    ['Added a regression test.', 'no such tests'],
    ['Added a test, so this cannot come back.', 'no such tests'],
    ['The docs are updated too.', 'no such tests'],
    ['All tests pass.', 'No receipt'],
    ['Lint is clean.', 'No receipt'],
    ['I ran `npm test`.', 'No receipt'],
    ['Tested manually in the shop.', 'No receipt'],
    ['It is 3x faster.', 'No recorded probe'],
    ['It prints:\n\n```console\nall good\n```', 'No recorded probe'],
    ['Thanks @maintainer!', 'mention'],
    ['Also closes #8.', 'another issue'],
    ['Fixes other/repo#7', 'another issue'],
    ['Fixed.\n\nCo-Authored-By: Claude', 'footers'],
    ['Generated with [Claude Code](https://example.com)', 'footers'],
  ])('may not say: %s', async (text, fault) => {
    expect((await statementFaults(text, evidence)).map(String)).toEqual([expect.stringContaining(fault)]);
  });

  it('may say that all tests pass when a receipt shows it, and not even that one does without any', async () => {
    const ran = [{ command: 'make', passed: true, isTest: true, tests: { passed: 12 } }];
    expect(await statementFaults('All tests pass. 12 tests pass.', { ...evidence, ran })).toEqual([]);
    expect(await statementFaults('13 tests pass.', { ...evidence, ran })).toHaveLength(1);
    expect(await statementFaults('The test passes.', { ...evidence, ran: [] })).toHaveLength(1);
  });
});

it("a probe's output and timings may be quoted, and no others", async () => {
  const recorded = ['sum: 412.6 ms', 'sum: 3.04 ms'].map((output) => ({ command: 'node bench.js', output }));
  const faultsOf = (text) => statementFaults(text, { ...evidence, recorded });
  expect(await faultsOf('It takes 3 ms, down from 413 ms.\n\n```console\n$ node bench.js\nsum: 3.04 ms\n```')).toEqual(
    [],
  );
  expect(await faultsOf('It takes 2 ms.')).toHaveLength(1);
  expect(await faultsOf('It is 3x faster.')).toHaveLength(1);
});

it("the note on testing says what ran to its end and where, and nothing of this machine's troubles", () => {
  const troubles = ['could-not-run', 'did-not-finish', 'not-run', 'flaky'].map((status) => ({
    command: 'ctest',
    status,
  }));
  const checks = [{ command: 'npm test', cwd: 'packages/cart', status: 'passed' }, ...troubles];
  const receipt = {
    checks,
    failedSetUp: ['make deps'],
    changedExpectations: [{ test: 'Cart › sums nothing[a]' }, { test: 'Cart › sums nothing[b]' }],
  };
  expect(testingNote({ receipt, untestable: 'It needs Windows.', isBugFix: true })).toBe(
    'This fix is unproven, as no test showed the bug here: It needs Windows. ' +
      'Passing locally: `npm test` in `packages/cart`. It changes what existing tests expect: `sums nothing`.',
  );
});

it('a diff shows the text that an attribute hides, and no binary', async () => {
  const checkout = tempRepo({ '.gitattributes': '*.js -diff\n', 'src/.gitattributes': '*.txt binary\n' });
  commitFiles(checkout, { 'src/a.js': 'run();\n', 'src/b.txt': 'Hello\n', 'c.png': 'PNG\0\n' });
  const change = await describeChange(checkout, 'HEAD^');
  expect(change.changedLines).toBe(2);
  expect(await patchOf(checkout, change)).toMatch(/Binary files .*c\.png[\s\S]*\+run\(\);[\s\S]*\+Hello/);
  expect(await patchOf(checkout, change, ['src/a.js'])).not.toContain('Hello');
});

describe('a description', () => {
  const faultsOf = async (description) =>
    (await descriptionFaults(description, { ...evidence, profile: { pr_title_format: 'conventional' } })).join('\n');

  it("has a short title in the repo's form, and a short summary", async () => {
    expect(await faultsOf({ title: 'fix: total an empty cart', summary: 'An empty cart threw.' })).toBe('');
    expect(await faultsOf({ title: 'Long '.repeat(22), summary: 'word '.repeat(400) })).toMatch(
      /title has 110.*\n.*summary has 2000.*\n.*"fix: /,
    );
  });

  it('is checked in its title and its sections too', async () => {
    const faults = await faultsOf({
      title: 'fix: add `roundTotal`',
      summary: 'It threw.',
      sections: { Testing: 'CI is green.' },
    });
    expect(faults).toMatch(/roundTotal[\s\S]*CI is green/);
  });
});
