import { expect, test } from 'vitest';
import { describeScan, dossierFaults } from '../../scripts/prepare/dossier.ts';
import { inspectFiles } from './support.ts';

const FILES = {
  'pyproject.toml': '',
  'src/shop/cart.py': 'class Cart:\n    def add_item(self): ...\n    def drop_item(self): ...\n',
  'src/shop/till.py': 'def ring_up():\n    return Cart()\n',
  'tests/test_cart.py': '',
  'vendor/big.js': '',
};

async function faultsOf(text) {
  const { repo_scan, paths } = await inspectFiles(FILES);
  return dossierFaults(text, repo_scan, paths).map(String);
}

test("the scan describes the project's own code", async () => {
  const { repo_scan } = await inspectFiles(FILES);
  expect(repo_scan).toMatchObject({
    languages: ['Python'],
    source_dirs: ['src'],
    test_dirs: ['tests'],
    test_name_patterns: ['test_*.py'],
    naming: { function: 'snake_case' },
  });
  expect(String(describeScan(repo_scan))).toMatch(/EXTERNAL_CONTENT.*src\/shop\/cart.py: Cart, add_item.*END/s);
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

test('a dossier may cite files, folders, globs, symbols and commands', async () => {
  const cited = [
    'src/shop/',
    'cart.py:2',
    './pyproject.toml',
    'tests/*.py',
    'Cart.add_item()',
    'snake_case',
    'pytest -x',
  ];
  expect(await faultsOf(cited.map((span) => `\`${span}\``).join(', '))).toEqual([]);
});

test('invented paths and symbols are named', async () => {
  expect(await faultsOf('`src/shop/basket.py` and `art.py` hold `Basket`.')).toEqual([
    expect.stringContaining('src/shop/basket.py\nart.py'),
    expect.stringContaining('Basket'),
  ]);
});

test('a long dossier is refused', async () => {
  expect(await faultsOf('a'.repeat(1501))).toEqual([expect.stringContaining('1501 characters')]);
});
