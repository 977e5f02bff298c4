import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { runChecks, setUp, takeBaseline, whyTestsCannotRun } from '../../scripts/checks/checks.ts';
import { asEditableInstall } from '../../scripts/checks/python.ts';
import { runCommand } from '../../scripts/exec/command.ts';
import { knownFlake } from '../../scripts/state/flakes.ts';
import { appendState } from '../../scripts/state/state.ts';
import { commitFiles, gitIn, writeFiles } from '../support/files.ts';
import { has, workspaceWith } from '../support/workspace.ts';

const check = (cmd, category = 'unit', stage = 'check') => ({ name: cmd, cmd, category, stage, timeout_s: 120 });
const failsWith = (...lines) => `console.log(${JSON.stringify(lines.join('\n'))}); process.exitCode = 1`;

/** How `node check.js` is judged when the script goes from one text to the other. */
async function judged(before, after, category = 'unit') {
  const workspace = workspaceWith({ 'check.js': before, 'source.txt': 'as committed' });
  const commands = [check('node check.js', category)];
  const baseline = await takeBaseline(workspace, commands, { steps: [] });
  const commit = commitFiles(workspace.checkout, { 'check.js': after });
  const receipt = await runChecks(workspace, commands, JSON.parse(JSON.stringify(baseline)));
  expect(receipt.commit).toBe(commit);
  expect(gitIn(workspace.checkout, 'status', '--porcelain')).toBe('');
  return { passed: receipt.passed, ...receipt.checks[0] };
}

test('a test that was red on the base is no new failure', async () => {
  const red = failsWith('not ok 1 - old');
  expect(await judged(red, failsWith('not ok 2 - old'))).toMatchObject({ passed: true, status: 'failing-on-base' });
});

test('a check that is red on the base still counts a new failing test', async () => {
  const result = await judged(failsWith('not ok 1 - old'), failsWith('not ok 1 - old', 'not ok 2 - new'));
  expect(result).toMatchObject({ passed: false, status: 'newly-failing', newFailures: ['new'] });
  expect(result.excerpt).toContain('not ok 2 - new');
});

test('a red linter counts a new complaint, but not one that only moved', async () => {
  const after = failsWith('a.py:9:1: F401 unused os', 'a.py:12:1: E711 comparison', 'Found 2 errors.');
  const result = await judged(failsWith('a.py:3:1: F401 unused os', 'Found 1 error.'), after, 'lint');
  expect(result).toMatchObject({ status: 'newly-failing', newFailures: ['a.py:12:1: E711 comparison'] });
});

test('tests that no longer start are a new failure', async () => {
  const result = await judged(failsWith('not ok 1 - old'), `require('./gone')`);
  expect(result).toMatchObject({ status: 'newly-failing', reason: expect.stringContaining('an import failed') });
});

test('a formatter that rewrites a file fails, and the file is put back', async () => {
  const rewrites = `const fs = require('fs'); fs.writeFileSync('source.txt', 'tidy'); fs.writeFileSync('report', '')`;
  expect(await judged('', rewrites, 'lint')).toMatchObject({ status: 'newly-failing', rewrote: ['source.txt'] });
});

test('a failure that a retry does not repeat is flaky, and becomes a signature', async () => {
  const line = 'not ok 1 - connects in time';
  const once = `const fs = require('fs'); if (!fs.existsSync('seen')) { fs.writeFileSync('seen', ''); ${failsWith(line)} }`;
  expect(await judged('', once)).toMatchObject({ passed: true, status: 'flaky' });
  expect(knownFlake('acme/widget', line)).toMatchObject({ name: 'connects in time' });
});

test.each([
  ['excuses a run that it ends', ['socket hang up'], 'flaky'],
  ['does not excuse a test that fails every time', ['socket hang up', 'not ok 1 - adds'], 'newly-failing'],
])('a known flake %s', async (_, lines, status) => {
  const signature = '## signature: socket\n- pattern: `socket hang up`\n- repos: *\n';
  appendState('flake_signatures.md', signature, { role: 'builder' });
  expect(await judged('', failsWith(...lines))).toMatchObject({ status });
});

test('checks refuse work that is not committed, and keep it', async () => {
  const workspace = workspaceWith();
  writeFiles(workspace.checkout, { 'new.js': 'work' });
  await expect(runChecks(workspace, [], { checks: [] })).rejects.toThrow('not committed: new.js');
  expect(existsSync(join(workspace.checkout, 'new.js'))).toBe(true);
});

test('what set-up installs stays in place and out of the next commit', async () => {
  const install = `const fs = require('fs'); fs.mkdirSync('deps [1]'); fs.writeFileSync('deps [1]/a', ''); fs.writeFileSync('lock', 'new')`;
  const workspace = workspaceWith({ 'install.js': install, lock: 'old' });
  await setUp(workspace, [check('node install.js', 'install', 'setup')]);
  commitFiles(workspace.checkout, { 'fix.js': '' });
  expect(gitIn(workspace.checkout, 'show', '--name-only', '--format=')).toBe('fix.js');
  expect(existsSync(join(workspace.checkout, 'deps [1]/a'))).toBe(true);
  expect(readFileSync(join(workspace.checkout, 'lock'), 'utf8')).toBe('old');
});

test('a failed set-up ends the run only if the tests cannot run, and then is named', async () => {
  const workspace = workspaceWith({ 'install.js': failsWith('offline'), 'a.js': '', 'b.js': `require('left-out')` });
  const prepared = await setUp(workspace, [check('node install.js', 'install', 'setup')]);
  expect(whyTestsCannotRun(await takeBaseline(workspace, [check('node a.js')], prepared))).toBeUndefined();
  expect(whyTestsCannotRun(await takeBaseline(workspace, [check('node b.js')], prepared))).toMatch(
    /`node b.js` cannot run.*Cannot find module 'left-out'.*`node install.js` failed/,
  );
});

test('a check that the gate refuses could not run', async () => {
  const workspace = workspaceWith();
  const commands = [check('sh test.sh')];
  const { checks, passed } = await runChecks(
    workspace,
    commands,
    await takeBaseline(workspace, commands, { steps: [] }),
  );
  expect(passed).toBe(false);
  expect(checks).toMatchObject([{ status: 'could-not-run', reason: expect.stringContaining('the gate refused') }]);
});

test.skipIf(!has('python3'))('Python gets a venv outside the checkout, which imports the checkout', async () => {
  const workspace = workspaceWith({ 'pyproject.toml': '', 'src/widget.py': '' });
  await setUp(workspace, []);
  const { output } = await runCommand(workspace, [
    'python',
    '-c',
    'import sys, widget; print(sys.prefix, widget.__file__)',
  ]);
  expect(output).toMatch(/caches\/acme\+widget\/runs\/run-1\/venv .*run-1\/src\/widget.py/);
  expect(gitIn(workspace.checkout, 'status', '--porcelain', '--ignored')).toBe('');
});

test.each([
  ['pip install .', 'pip install -e .'],
  ["python -m pip install -U '.[test]' ruff", "python -m pip install -U -e '.[test]' ruff"],
  ['pip install -e . -r ./tests.txt', 'pip install -e . -r ./tests.txt'],
  ['uv sync --no-editable --frozen', 'uv sync --frozen'],
])('%s installs the checkout itself, not a copy', (given, editable) => {
  expect(asEditableInstall(given)).toBe(editable);
});

test('a package that no longer compiles is a new failure, beside a test that was red already', async () => {
  const red = ['--- FAIL: TestOld (0.00s)', 'FAIL\texample.com/a\t0.1s'];
  const result = await judged(failsWith(...red), failsWith(...red, 'FAIL\texample.com/b [build failed]'));
  expect(result).toMatchObject({ status: 'newly-failing', newFailures: ['example.com/b'] });
});

test.each([
  ['a runner that crashes before any test vouches for nothing', 'rake aborted!', 'could-not-run', false],
  ['a red suite in a format of its own has run', 'Pass 520, Fail 1', 'failing-on-base', true],
])('%s', async (_, line, status, passed) => {
  expect(await judged(failsWith(line), `${failsWith(line)};`)).toMatchObject({ status, passed });
});

test('a smoke layer that newly fails spares the slower checks', async () => {
  const workspace = workspaceWith({ 'index.js': '' });
  const commands = [check('node index.js', 'other'), check('node --test index.js')];
  const baseline = await takeBaseline(workspace, commands.slice(0, 1), { steps: [] });
  commitFiles(workspace.checkout, { 'index.js': 'throw 1' });
  expect(await runChecks(workspace, commands, baseline)).toMatchObject({
    passed: false,
    checks: [{ command: 'node index.js', status: 'newly-failing' }],
  });
});

test.each([
  ['cargo test --all -- --nocapture', 'cargo test --all --no-fail-fast -- --nocapture'],
  ['python -m pytest -x --maxfail 2 tests', 'python -m pytest tests'],
  ['go test -failfast ./...', 'go test ./...'],
])('%s does not stop at its first failure', async (cmd, command) => {
  // The gate refuses a folder that is not there, so no toolchain is needed.
  const { checks } = await takeBaseline(workspaceWith({ a: '' }), [{ ...check(cmd), cwd: 'none' }], { steps: [] });
  expect(checks).toMatchObject([{ command }]);
});

test('patterns are expanded, and neither a pipe nor a later command hides a failure', async () => {
  const workspace = workspaceWith({ 'ci/b.sh': '', 'ci/c/d': '' });
  const { output, exitCode } = await runCommand(workspace, `echo ci/* 'ci/b.*' none/*; false | cat; echo on`);
  expect([output, exitCode]).toEqual(['ci/b.sh ci/c ci/b.* none/*\n', 1]);
});

test("a file's name cannot take a command past the gate", async () => {
  await expect(runCommand(workspaceWith({ publish: '' }), 'npm pub*')).rejects.toMatchObject({ kind: 'refused' });
});

test("nothing of ours switches off a project's colours, which its tests may check", async () => {
  const { output } = await runCommand(workspaceWith({ a: '' }), 'node -p process.env.NO_COLOR');
  expect(output.trim()).toBe('undefined');
});

test.skipIf(!has('bundle'))('a gem that Bundler installs is found without `bundle exec` (needs Bundler)', async () => {
  const workspace = workspaceWith({
    Gemfile: 'gem "tiny"',
    'tiny/tiny.rb': 'puts "loaded"',
    'tiny/tiny.gemspec':
      'Gem::Specification.new("tiny", "1") { |s| s.summary = s.author = "a"; s.files = ["tiny.rb"]; s.require_path = "." }',
    'vendor/cache/.keep': '',
  });
  execaSync('gem', ['build', '--output', '../vendor/cache/tiny-1.gem'], { cwd: join(workspace.checkout, 'tiny') });
  expect(await runCommand(workspace, 'bundle install --local', { network: false })).toMatchObject({ exitCode: 0 });
  expect((await runCommand(workspace, 'ruby -rtiny -e 0')).output).toBe('loaded\n');
});

test('a test command that reports on no test is named with its log', async () => {
  const workspace = workspaceWith({ 'check.js': failsWith('go: -race requires cgo') });
  const baseline = await takeBaseline(workspace, [check('node check.js')], { steps: [] });
  expect(whyTestsCannotRun(baseline)).toContain(`it reports on no test (see ${baseline.checks[0].log})`);
});
