// Whatever a receipt says is true of a fresh clone, and of the base's own tests.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { proveFix } from '../../scripts/build/proof/proof.ts';
import { ignoredWork, includeIgnored } from '../../scripts/checks/checkout.ts';
import { runChecks, runOn } from '../../scripts/checks/checks.ts';
import { commitFiles, gitIn, tempDir, writeFiles } from '../support/files.ts';
import { holds } from '../support/property.ts';
import { changed, check, prints, testFile } from './support.ts';

const LOADS = `const { add, half } = require('../dist/math.js');`;
const OLD = { 'adds nothing': 'add(1, 0) === 1', 'halves evenly': 'half(4) === 2' };
const NEW = { 'adds two numbers': 'add(1, 2) === 3' };
const source = (add, half = 'n / 2') => ({
  'src/math.js': `exports.add = (a, b) => ${add};\nexports.half = (n) => ${half};\n`,
});
const tests = (claims) => ({ 'test/math.test.js': testFile(LOADS, claims) });
const suite = (line) => ({ 'suite.js': line });

const BASE = {
  '.gitignore': 'lib/\ndist/\n*.log\n',
  'build.js': `require('fs').cpSync('src', 'dist', { recursive: true })`,
  'test/other.test.js': testFile(LOADS, { 'halves one': 'half(1) === 0.5' }),
  ...suite(`require('./test/math.test.js'); require('./test/other.test.js')`),
  ...source('a - b'),
  ...tests(OLD),
};
const COMMANDS = [check('node build.js', { category: 'build' }), check('node suite.js')];
const PROOF = { command: 'node test/math.test.js', files: ['test/math.test.js'] };
const FIX = { ...source('a + b'), ...tests({ ...OLD, ...NEW }) };
const BREAKS = source('a + b', 'n / 2 + (n === 4)');
const USES_LIB = {
  ...FIX,
  ...source(`require('./lib/sum.js')(a, b)`),
  'src/lib/sum.js': 'module.exports = (a, b) => a + b',
};

test.each([
  ['deleted', { ...BREAKS, ...tests({ 'adds nothing': OLD['adds nothing'], ...NEW }) }, 'fails: halves evenly'],
  [
    'skipped',
    { ...BREAKS, ...tests({ ...OLD, 'halves evenly': ['{ skip: true }', 'half(4) === 2'] }) },
    'fails: halves evenly',
  ],
  ['left out by the script', { ...FIX, ...suite(`require('./test/math.test.js')`) }, 'gone: halves one'],
])('a test of the base that is %s fails the receipt', async (_, after, fault) => {
  const { workspace, span } = changed(BASE, after);
  const { passed, checks } = await runChecks(workspace, COMMANDS.slice(0, 2), span);
  expect([passed, checks[1].newFailures]).toEqual([false, [fault]]);
});

test('a changed expectation needs a reason, which the receipt carries without another run', async () => {
  const { workspace, span } = changed(BASE, { ...BREAKS, ...tests({ ...OLD, 'halves evenly': 'half(4) === 3' }) });
  expect(await runChecks(workspace, COMMANDS, span)).toMatchObject({ passed: false });
  const reasons = [{ test: 'halves', reason: 'The issue asks for it.' }];
  const quiet = { ...workspace, progress: (line) => expect.unreachable(line) };
  expect(await runChecks(quiet, COMMANDS, span, { reasons })).toMatchObject({
    passed: true,
    changedExpectations: [{ test: 'halves evenly', how: 'fails', reason: 'The issue asks for it.' }],
  });
});

test('a command that now runs no test fails the receipt', async () => {
  const { workspace, span } = changed(suite(prints('ok 1 - adds')), suite(''));
  expect((await runChecks(workspace, COMMANDS.slice(1), span)).checks).toMatchObject([
    { status: 'newly-failing', reason: 'it reports on no test' },
  ]);
});

test('an ignored file proves nothing until it is in the commit, and a stale build never does', async () => {
  const { workspace, span } = changed(BASE, { ...USES_LIB, 'test/x.log': 'a fixture' });
  const { checkout } = workspace;
  const prove = async (head) => (await proveFix(workspace, COMMANDS, { ...span, head, test: PROOF })).verdict;
  expect(await prove(span.head)).toBe('fails-on-head');
  expect(await ignoredWork(checkout)).toEqual(['src/lib/', 'test/x.log']);

  await includeIgnored(checkout, ['src/lib', 'test/x.log', '../outside']);
  const whole = commitFiles(checkout, {});
  expect(await ignoredWork(checkout)).toEqual([]);
  const ran = [];
  const watched = { ...workspace, progress: (line) => ran.push(line) };
  expect(await runChecks(watched, COMMANDS, { ...span, head: whole })).toMatchObject({ passed: true });
  expect(ran.filter((line) => line.includes("base's own tests"))).toEqual([]);
  const without = commitFiles(checkout, { 'src/lib/sum.js': null });
  expect(await runChecks(workspace, COMMANDS, { ...span, head: without })).toMatchObject({ passed: false });
});

test('a file that is saved or made while checks run is kept, and no check is blamed for it', async () => {
  const { workspace, span } = changed({ ...suite(prints('ok 1 - adds')), 'README.md': 'old' }, { 'fix.js': '' });
  const progress = () => writeFiles(workspace.checkout, { 'README.md': 'edited', 'notes.txt': 'new' });
  expect(await runChecks({ ...workspace, progress }, COMMANDS.slice(1), span)).toMatchObject({ passed: true });
  expect(gitIn(workspace.checkout, 'status', '--porcelain')).toBe('M README.md\n?? notes.txt');
});

test('a probe runs on any commit, and leaves nothing behind, not even among the packages', async () => {
  const install = `require('fs').mkdirSync('node_modules'); require('fs').writeFileSync('node_modules/a.js', 'console.log("a")')`;
  const { workspace, span } = changed({ 'install.js': install, side: 'base' }, { side: 'head' });
  const commands = [check('node install.js', { category: 'install', stage: 'setup' })];
  const command = 'mkdir p; printf probe > p/probe.txt; echo changed > node_modules/a.js; cat side p/probe.txt';
  const first = await runOn(workspace, commands, span.base, { command });
  const second = await runOn(workspace, commands, span.head, { command: 'node node_modules/a.js; cat side; ls p' });
  expect([first.output, second.output]).toEqual(['baseprobe', expect.stringMatching(/^a\nhead.*No such file/)]);
  expect(existsSync(join(workspace.checkout, 'p'))).toBe(false);
  expect(readFileSync(join(workspace.checkout, 'side'), 'utf8')).toBe('head');
});

const CHANGES = fc.record({
  code: fc.constantFrom(source('a + b'), source('a + b'), source('a - b + 0'), BREAKS, USES_LIB),
  claims: fc.constantFrom(
    OLD,
    OLD,
    { ...OLD, 'halves evenly': 'true' },
    { ...OLD, 'halves evenly': ['{ skip: true }', '0'] },
  ),
  script: fc.constantFrom({}, {}, {}, suite(''), suite(`require('./test/other.test.js')`)),
  left: fc.constantFrom(
    {},
    { 'dist/math.js': source('a + b')['src/math.js'], 'dist/lib/sum.js': USES_LIB['src/lib/sum.js'] },
  ),
});

/** Whether a command passes in a fresh clone of the head, with some paths as the base has them. */
async function passesAfresh({ workspace, span }, command, fromBase = []) {
  const cwd = tempDir();
  gitIn(cwd, 'clone', '--quiet', workspace.checkout, '.');
  if (fromBase.length > 0) gitIn(cwd, 'checkout', span.base, '--', ...fromBase);
  return !(await execa(`node build.js && ${command}`, { cwd, shell: true, reject: false })).failed;
}

test('whenever we say proven and passing, a fresh clone agrees', async () => {
  const made = changed(BASE, {});
  const { workspace, span } = made;
  const vouched = [];
  const property = fc.asyncProperty(CHANGES, async ({ code, claims, script, left }) => {
    gitIn(workspace.checkout, 'reset', '--quiet', '--hard', span.base);
    const head = commitFiles(workspace.checkout, { ...code, ...tests({ ...claims, ...NEW }), ...script, ...left });
    const { verdict } = await proveFix(workspace, COMMANDS, { ...span, head, test: PROOF });
    if (verdict !== 'proven' || !(await runChecks(workspace, COMMANDS, { ...span, head })).passed) return;
    vouched.push(head);
    expect(await passesAfresh(made, `${PROOF.command} && node suite.js`)).toBe(true);
    expect(await passesAfresh(made, PROOF.command, ['src'])).toBe(false);
    expect(await passesAfresh(made, 'node suite.js', ['test', 'suite.js'])).toBe(true);
  });
  await holds(property, Number(process.env.CASES ?? 3));
  expect(vouched).not.toEqual([]);
}, 600_000);

test('a change that a fresh clone cannot install fails the receipt', async () => {
  const { workspace, span } = changed(
    { 'package.json': '{}', ...suite(prints('ok 1 - adds')) },
    { 'package.json': '{' },
  );
  const commands = [check('node package.json', { category: 'install', stage: 'setup' }), check('node suite.js')];
  expect(await runChecks(workspace, commands, span)).toMatchObject({
    passed: false,
    checks: [{ category: 'install', status: 'newly-failing' }, { status: 'not-run' }],
  });
});
