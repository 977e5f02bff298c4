import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { proveFix } from '../../scripts/build/proof/proof.ts';
import { restoreCheckout } from '../../scripts/exec/borrow.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { commitFiles, gitIn, writeFiles } from '../support/files.ts';
import { has, workspaceWith } from '../support/workspace.ts';

const BUGGY = { 'add.js': 'exports.add = (a, b) => a - b' };
const FIXED = { 'add.js': 'exports.add = (a, b) => a + b' };
const NODE_TEST = { command: 'node --test add.test.js', files: ['add.test.js'] };
const testOf = (claim, module = './add.js') => ({
  'add.test.js': `const { add } = require('${module}'); require('node:test')('adds', () => require('assert')(${claim}))`,
});

function changed(before, after, test) {
  const workspace = workspaceWith(before);
  const base = gitIn(workspace.checkout, 'rev-parse', 'HEAD');
  return { workspace, change: { base, head: commitFiles(workspace.checkout, after), test } };
}

async function prove(before, after, test = NODE_TEST) {
  const { workspace, change } = changed(before, after, test);
  const proof = await proveFix(workspace, change);
  expect(gitIn(workspace.checkout, 'status', '--porcelain')).toBe('');
  expect(proof.head).toBe(gitIn(workspace.checkout, 'rev-parse', 'HEAD'));
  return proof;
}

test('a test that fails without the fix and passes with it is proof', async () => {
  const after = { ...FIXED, ...testOf('add(1, 2) === 3'), 'old.js': null, 'notes/new.md': '' };
  expect(await prove({ ...BUGGY, 'old.js': '' }, after)).toMatchObject({
    verdict: 'proven',
    onBase: { failing: ['adds'] },
  });
});

test('a test that also passes on the base is refused', async () => {
  expect(await prove(BUGGY, { ...FIXED, ...testOf('add(1, 0) === 1') })).toMatchObject({ verdict: 'passes-on-base' });
});

test('a test that still fails with the fix is refused', async () => {
  expect(await prove(BUGGY, { ...FIXED, ...testOf('add(1, 2) === 4') })).toMatchObject({ verdict: 'fails-on-head' });
});

test('a test that cannot be loaded on the base is no proof, and says why', async () => {
  expect(await prove(BUGGY, { 'sum.js': FIXED['add.js'], ...testOf('add(1, 2) === 3', './sum.js') })).toMatchObject({
    verdict: 'cannot-start',
    reason: expect.stringContaining("Cannot find module './sum.js'"),
  });
});

test.skipIf(!has('cc') || !has('make'))('a compiled project is built anew on each side', async () => {
  const before = {
    '.gitignore': 'check\n',
    Makefile: 'check: add.c tests/add.c\n\tcc -o check add.c tests/add.c\nrun:\n\t./check\n',
    'add.c': 'int add(int a, int b) { return a - b; }',
  };
  const after = {
    'add.c': 'int add(int a, int b) { return a + b; }',
    'tests/add.c': 'int add(int, int); int main(void) { return add(1, 2) != 3; }',
  };
  const { workspace, change } = changed(before, after, { prepare: ['make check'], command: 'make run', files: [] });
  await execa('make', ['check'], { cwd: workspace.checkout });
  expect(await proveFix(workspace, change)).toMatchObject({ verdict: 'proven' });
});

test.skipIf(!has('cargo'))('a Rust test in the file that it tests runs against the old code', async () => {
  const source = (operator, claim) =>
    `pub fn add(a: i32, b: i32) -> i32 {\n    a ${operator} b\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert!(super::${claim});\n    }\n}\n`;
  const before = {
    'Cargo.toml': '[package]\nname = "add"\nedition = "2021"\nversion = "0.1.0"',
    'src/lib.rs': source('-', 'add(1, 0) == 1'),
  };
  const after = { 'src/lib.rs': source('+', 'add(1, 2) == 3') };
  expect(await prove(before, after, { command: 'cargo test --lib --offline', files: ['src/lib.rs'] })).toMatchObject({
    verdict: 'proven',
    onBase: { failing: ['tests::adds'] },
  });
});

test('after a kill in mid-proof the fix is back, and an edit made since is kept', async () => {
  const hangs = { 'add.test.js': `require('fs').writeFileSync('begun', ''); setInterval(() => {}, 1000)` };
  const { workspace, change } = changed(
    { ...BUGGY, 'README.md': 'old' },
    { ...FIXED, ...hangs, 'new.js': '' },
    NODE_TEST,
  );
  const inCheckout = (path) => join(workspace.checkout, path);
  const script = `import { proveFix } from ${JSON.stringify(pluginPath('scripts/build/proof/proof.ts'))};
    await proveFix({ ...${JSON.stringify(workspace)}, progress() {} }, ${JSON.stringify(change)});`;
  const prover = execa('node', ['--import=tsx', '--input-type=module', '-e', script], { reject: false });
  await vi.waitUntil(() => existsSync(inCheckout('begun')), { timeout: 120_000 });
  prover.kill('SIGKILL');
  await prover;
  expect(readFileSync(inCheckout('add.js'), 'utf8')).toBe(BUGGY['add.js']);
  writeFiles(workspace.checkout, { 'README.md': 'edited' });

  const rescued = await restoreCheckout(workspace);
  expect(readFileSync(inCheckout('add.js'), 'utf8')).toBe(FIXED['add.js']);
  expect(gitIn(workspace.checkout, 'status', '--porcelain')).toBe('');
  expect(readFileSync(join(rescued, 'README.md'), 'utf8')).toBe('edited');

  writeFiles(workspace.checkout, { 'README.md': 'later work' });
  await restoreCheckout(workspace);
  expect(readFileSync(inCheckout('README.md'), 'utf8')).toBe('later work');
});
