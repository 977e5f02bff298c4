import { expect, test } from 'vitest';
import { openCheckout } from '../../scripts/git/checkout.ts';
import { isSound } from '../../scripts/prepare/dossier.ts';
import { tempRepo } from '../support/files.ts';
import { inspectFiles } from './support.ts';

const FILES = {
  'pyproject.toml': '',
  'src/shop/cart.py': 'class Cart:\n    def add_item(self): ...\n    def drop_item(self): ...\n',
  'src/shop/till.py': 'def ring_up():\n    return Cart()\n',
  'tests/test_cart.py': '',
  'vendor/big.js': '',
};

test("the scan describes the project's own code", async () => {
  const { repo_scan } = await inspectFiles(FILES);
  expect(repo_scan).toMatchObject({
    languages: ['Python'],
    source_dirs: ['src'],
    test_dirs: ['tests'],
    test_name_patterns: ['test_*.py'],
    naming: { function: 'snake_case' },
  });
});

test.each([
  ['a.ts', 'export async function loadUser() {}', 'loadUser'],
  ['a.go', 'type Server struct{}', 'Server'],
  ['a.rs', 'pub fn parse_all() {}', 'parse_all'],
  ['A.java', 'public final class Reader {}', 'Reader'],
  ['a.c', 'static int read_byte(void)\n{', 'read_byte'],
  ['a.cpp', 'class Lexer {', 'Lexer'],
  ['a.rb', 'module Shop', 'Shop'],
])('the scan finds what %s defines', async (file, text, name) => {
  expect((await inspectFiles({ [file]: text })).repo_scan.top_symbols).toMatchObject([{ file, name }]);
});

test('a dossier is kept only if it is short and what it cites is in the repo', async () => {
  const checkout = await openCheckout(tempRepo(FILES));
  const cited = ['src/shop/', 'cart.py:2', './pyproject.toml', 'tests/*.py', 'Cart.add_item()', 'pytest -x'];
  expect(await isSound(cited.map((span) => `\`${span}\``).join(', '), checkout)).toBe(true);
  for (const text of ['`src/shop/basket.py`', '`art.py`', '`Cart.drop_all`', 'a'.repeat(1501)]) {
    expect(await isSound(text, checkout), text).toBe(false);
  }
});
