import { beforeAll, describe, expect, it } from 'vitest';
import { describeChange } from '../../scripts/git/change.ts';
import { descriptionFaults, statementFaults } from '../../scripts/publish/description/description.ts';
import { commitFiles, tempRepo } from '../support/files.ts';

let evidence;
beforeAll(async () => {
  const checkout = tempRepo({ 'src/cart.js': 'const sum = addUp(items);\n', 'src/tax.js': 'const taxRate = 1;\n' });
  commitFiles(checkout, { 'src/cart.js': 'const total = addUp(items ?? []);\n' });
  const ran = [
    { command: 'npx vitest run test/cart.test.js', passed: true },
    { command: 'npm run lint', passed: false },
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
    ['It is 3x faster.', 'No receipt'],
    ['Thanks @maintainer!', 'mention'],
    ['Also closes #8.', 'another issue'],
    ['Fixes other/repo#7', 'another issue'],
    ['Fixed.\n\nCo-Authored-By: Claude', 'footers'],
    ['Generated with [Claude Code](https://example.com)', 'footers'],
  ])('may not say: %s', async (text, fault) => {
    expect((await statementFaults(text, evidence)).map(String)).toEqual([expect.stringContaining(fault)]);
  });

  it('may say that all tests pass when a receipt shows it, and not even that one does without any', async () => {
    expect(
      await statementFaults('All tests pass.', { ...evidence, ran: [{ command: 'npm test', passed: true }] }),
    ).toEqual([]);
    expect(await statementFaults('The test passes.', { ...evidence, ran: [] })).toHaveLength(1);
  });
});

describe('a description', () => {
  const faultsOf = async (description) =>
    (await descriptionFaults(description, { ...evidence, profile: { pr_title_format: 'conventional' } })).join('\n');

  it("has a short title in the repo's form, and a short summary", async () => {
    expect(await faultsOf({ title: 'fix: total an empty cart', summary: 'An empty cart threw.' })).toBe('');
    expect(await faultsOf({ title: 'Long '.repeat(22), summary: 'word '.repeat(300) })).toMatch(
      /title has 110.*\n.*summary has 1500.*\n.*"fix: /,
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
