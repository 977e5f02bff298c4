import { expect, test } from 'vitest';
import { proveFix } from '../../scripts/build/proof/proof.ts';
import { changed, check, testFile } from '../checks/support.ts';
import { gitIn } from '../support/files.ts';
import { has } from '../support/workspace.ts';

const BUGGY = { 'add.js': 'exports.add = (a, b) => a - b;\n' };
const FIXED = { 'add.js': 'exports.add = (a, b) => a + b;\n' };
const NODE_TEST = { command: 'node add.test.js', files: ['add.test.js'] };
const testOf = (claim, module = './add.js') => ({
  'add.test.js': testFile(`const fs = require('fs');\nconst lib = require('${module}');`, { adds: claim }),
});
const ADDS = 'lib.add(1, 2) === 3';
const stillBuggy = (line) => ({ 'add.js': `${BUGGY['add.js']}${line}\n` });

async function prove(before, after, test = NODE_TEST, commands = []) {
  const { workspace, span } = changed(before, after);
  const proof = await proveFix(workspace, commands, { ...span, test });
  expect(gitIn(workspace.checkout, 'status', '--porcelain', '--ignored')).toBe('');
  return proof;
}

test('a named test that fails without the fix and passes with it is proof, also of source under src/spec', async () => {
  const before = { 'src/spec/add.js': BUGGY['add.js'], 'old.js': '' };
  const after = { 'src/spec/add.js': FIXED['add.js'], ...testOf(ADDS, './src/spec/add.js'), 'old.js': null };
  expect(await prove(before, after)).toMatchObject({
    verdict: 'proven',
    tests: ['adds'],
    onBase: { failing: ['adds'] },
  });
});

const FIRST_TIME = `!fs.existsSync(process.env.HOME + '/ran') && !fs.writeFileSync(process.env.HOME + '/ran', '')`;

test.each([
  ['passes on the base too', { ...FIXED, ...testOf('lib.add(1, 0) === 1') }, 'passes-on-base', 'misses the bug'],
  ['fails with the fix', { ...FIXED, ...testOf('lib.add(1, 2) === 4') }, 'fails-on-head', 'the test fails'],
  ['fails only at times', { ...FIXED, ...testOf(`!(${FIRST_TIME})`) }, 'unsteady', 'only at times'],
  ['is skipped', { ...FIXED, ...testOf(['{ skip: lib.add(1, 2) === 3 }', 'false']) }, 'wrong-reason', 'runs no test'],
  [
    'imports a new file',
    { 'sum.js': FIXED['add.js'], ...testOf(ADDS, './sum.js') },
    'cannot-start',
    "module './sum.js'",
  ],
  [
    'lacks a new fixture on the base',
    { ...stillBuggy('void 0;'), 'data/case-1.json': '1', ...testOf(`fs.readFileSync('data/case-' + 1 + '.json')`) },
    'cannot-start',
    'ENOENT',
  ],
  [
    'calls a new function',
    { ...stillBuggy('exports.plus = (a, b) => a + b;'), ...testOf('lib.plus(1, 2) === 3') },
    'cannot-start',
    'lib.plus is not a function',
  ],
  [
    'asks for a new function that nothing uses',
    { ...stillBuggy('exports.plus = (a, b) => a + b;'), ...testOf('lib.plus?.(1, 2) === 3') },
    'wrong-reason',
    'plus, which the fix adds and nothing uses',
  ],
  [
    'searches the source for a comment',
    { ...stillBuggy('// now adds'), ...testOf(`fs.readFileSync('add.js', 'utf8').includes('now adds')`) },
    'wrong-reason',
    'reads add.js as text',
  ],
])('a test that %s is no proof', async (_, after, verdict, reason) => {
  expect(await prove(BUGGY, after)).toMatchObject({ verdict, reason: expect.stringContaining(reason) });
});

test('where the bug is an import that fails, that failure is the proof', async () => {
  const before = { 'add.js': `exports.add = require('./summ.js')`, 'sum.js': 'module.exports = (a, b) => a + b' };
  expect(await prove(before, { 'add.js': `exports.add = require('./sum.js')`, ...testOf(ADDS) })).toMatchObject({
    verdict: 'proven',
    tests: ['adds'],
    reason: expect.stringContaining("Cannot find module './summ.js'"),
  });
});

test('a linter that fails before the tests is no failing test', async () => {
  const lint = `if (require('./add.js').add(1, 2) !== 3) { console.log('✖ 12:4 Unexpected operator'); process.exit(1) }`;
  const test = { ...NODE_TEST, command: 'node lint.js && node add.test.js' };
  expect(await prove({ ...BUGGY, 'lint.js': lint }, { ...FIXED, ...testOf('true') }, test)).toMatchObject({
    verdict: 'cannot-start',
    reason: expect.stringContaining('it failed, but no test did'),
  });
});

test('a missing function can be the bug, if the builder says so', async () => {
  const after = { ...stillBuggy('exports.plus = (a, b) => a + b;'), ...testOf('lib.plus(1, 2) === 3') };
  expect(await prove(BUGGY, after, { ...NODE_TEST, absence_is_the_bug: true })).toMatchObject({ verdict: 'proven' });
});

test.skipIf(!has('cc') || !has('make')).each([
  ['is built anew on each side', 'a - b', { prepare: ['make check'] }, []],
  ['that does not compile is proven by that', 'a + c', {}, [check('make check', { category: 'build' })]],
])('a compiled project %s', async (_, sum, more, commands) => {
  const before = {
    Makefile: 'check: add.c tests/add.c\n\tcc -o check add.c tests/add.c\nrun:\n\t./check\n',
    'add.c': `int add(int a, int b) { return ${sum}; }`,
  };
  const after = {
    'add.c': 'int add(int a, int b) { return a + b; }',
    'tests/add.c': 'int add(int, int); int main(void) { return add(1, 2) != 3; }',
  };
  const test = { command: 'make run', files: ['tests/add.c'], ...more };
  expect(await prove(before, after, test, commands)).toMatchObject({ verdict: 'proven' });
});

test.skipIf(!has('cargo'))('a Rust test in the file that it tests runs against the old code', async () => {
  const source = (operator, claim) => `pub fn add(a: i32, b: i32) -> i32 {\n    a ${operator} b\n}\n
#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert!(super::${claim});\n    }\n}\n`;
  const before = {
    'Cargo.toml': '[package]\nname = "add"\nedition = "2021"\nversion = "0.1.0"',
    'src/lib.rs': source('-', 'add(1, 0) == 1'),
  };
  const after = { 'src/lib.rs': source('+', 'add(1, 2) == 3') };
  expect(await prove(before, after, { command: 'cargo test --lib --offline', files: ['src/lib.rs'] })).toMatchObject({
    verdict: 'proven',
    tests: ['tests::adds'],
  });
});
