import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { runChecks, setUp, setUpCheckout, takeBaseline, whyTestsCannotRun } from '../../scripts/checks/checks.ts';
import { requestReports } from '../../scripts/checks/results/request.ts';
import { runCommand } from '../../scripts/exec/command.ts';
import { asEditableInstall } from '../../scripts/languages/python.ts';
import { knownFlake } from '../../scripts/state/flakes.ts';
import { appendState } from '../../scripts/state/state.ts';
import { commitFiles, gitIn, writeFiles } from '../support/files.ts';
import { has, workspaceWith } from '../support/workspace.ts';
import { changed, check, prints } from './support.ts';

const PASSES = 'ok 1 - works';
const failsWith = (...lines) => `${prints(...lines)}; process.exitCode = 1`;

/** How `node check.js` is judged when the script goes from one text to the other. */
async function judged(before, after, category = 'unit') {
  const { workspace, span } = changed({ 'check.js': before, 'source.txt': 'as committed' }, { 'check.js': after });
  const receipt = await runChecks(workspace, [check('node check.js', { category })], span);
  expect(receipt.commit).toBe(span.head);
  expect(gitIn(workspace.checkout, 'status', '--porcelain', '--ignored')).toBe('');
  return { passed: receipt.passed, ...receipt.checks[0] };
}

test('a red linter counts a new complaint, but not one that only moved', async () => {
  const after = failsWith('a.py:9:1: F401 unused os', 'a.py:12:1: E711 comparison', 'Found 2 errors.');
  const result = await judged(failsWith('a.py:3:1: F401 unused os', 'Found 1 error.'), after, 'lint');
  expect(result).toMatchObject({ status: 'newly-failing', newFailures: ['a.py:12:1: E711 comparison'] });
});

test('tests that no longer start are a new failure', async () => {
  const result = await judged(failsWith(PASSES, 'not ok 2 - old'), `require('./gone')`);
  expect(result).toMatchObject({ status: 'newly-failing', reason: expect.stringContaining('an import failed') });
});

test('a formatter that rewrites a file fails, and the checkout is untouched', async () => {
  const rewrites = `const fs = require('fs'); fs.writeFileSync('source.txt', 'tidy'); fs.writeFileSync('report', '')`;
  expect(await judged('', rewrites, 'lint')).toMatchObject({ status: 'newly-failing', rewrote: ['source.txt'] });
});

test('a new failure counts in the middle of a 6 MB log, beside a test that was red already', async () => {
  const noise = `console.log(('-'.repeat(999) + '\\n').repeat(3000))`;
  const suite = (middle) => `${prints(PASSES)}; ${noise}; ${prints(middle)}; ${noise}; ${failsWith('not ok 3 - old')}`;
  expect(await judged(suite('ok 2 - adds'), suite('not ok 2 - adds'))).toMatchObject({
    passed: false,
    newFailures: ['adds'],
    excerpt: expect.stringContaining('not ok 2 - adds'),
  });
});

test('a failure that a retry does not repeat is flaky, and becomes a signature', async () => {
  const line = 'not ok 2 - connects in time';
  const once = `const fs = require('fs'), seen = process.env.HOME + '/seen'; ${prints(PASSES)};
    if (!fs.existsSync(seen)) { fs.writeFileSync(seen, ''); ${failsWith(line)} }`;
  expect(await judged(prints(PASSES), once)).toMatchObject({ passed: true, status: 'flaky' });
  expect(knownFlake('acme/widget', line)).toMatchObject({ name: 'connects in time' });
});

test.each([
  ['excuses a run that it ends', ['socket hang up'], 'flaky'],
  ['does not excuse a test that fails every time', ['socket hang up', 'not ok 1 - adds'], 'newly-failing'],
])('a known flake %s', async (_, lines, status) => {
  const signature = '## signature: socket\n- pattern: `socket hang up`\n- repos: *\n';
  appendState('flake_signatures.md', signature, { role: 'builder' });
  expect(await judged(prints(PASSES), failsWith(PASSES, ...lines))).toMatchObject({ status });
});

test('what set-up installs in the checkout stays out of the next commit, and an edit stays in it', async () => {
  const install = `const fs = require('fs'); fs.mkdirSync('deps [1]'); fs.writeFileSync('deps [1]/a', '');
    fs.writeFileSync('lock', 'new')`;
  const workspace = workspaceWith({ 'install.js': install, lock: 'old' });
  writeFiles(workspace.checkout, { 'fix.js': '' });
  await setUpCheckout(workspace, [check('node install.js', { category: 'install', stage: 'setup' })]);
  commitFiles(workspace.checkout, {});
  expect(gitIn(workspace.checkout, 'show', '--name-only', '--format=')).toBe('fix.js');
  expect(existsSync(join(workspace.checkout, 'deps [1]/a'))).toBe(true);
  expect(readFileSync(join(workspace.checkout, 'lock'), 'utf8')).toBe('old');
});

test('a failed set-up ends the run only if the tests cannot run, and then is named', async () => {
  const files = { 'install.js': failsWith('offline'), 'a.js': prints(PASSES), 'b.js': `require('left-out')` };
  const workspace = workspaceWith(files);
  const install = check('node install.js', { category: 'install', stage: 'setup' });
  expect(whyTestsCannotRun(await takeBaseline(workspace, [install, check('node a.js')]))).toBeUndefined();
  expect(whyTestsCannotRun(await takeBaseline(workspace, [install, check('node b.js')]))).toMatch(
    /`node b.js` gave no result.*Cannot find module 'left-out'.*`node install.js` failed/,
  );
});

test('a check that the gate refuses could not run', async () => {
  const { workspace, span } = changed({ a: '' }, { b: '' });
  const { checks, passed } = await runChecks(workspace, [check('unlisted-runner')], span);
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

test('the cheapest check goes first and spares the others, and one that could not run is not tried again', async () => {
  const { workspace, span } = changed({ 'lint.js': '', 'a.js': prints(PASSES) }, { 'lint.js': 'throw 1' });
  const commands = [
    check('node a.js'),
    check('node lint.js', { category: 'lint' }),
    check('node b.js', { category: 'integration' }),
  ];
  await takeBaseline(workspace, commands, span.base);
  const ran = [];
  const watched = { ...workspace, progress: (line) => ran.push(line) };
  expect((await runChecks(watched, commands, span)).checks).toMatchObject([
    { command: 'node lint.js', status: 'newly-failing' },
    { status: 'not-run', reason: '`node lint.js` failed first' },
    { status: 'not-run' },
  ]);

  const head = commitFiles(workspace.checkout, { 'lint.js': '// fixed' });
  const receipt = await runChecks(watched, commands, { ...span, head });
  expect(receipt.checks.map(({ status }) => status)).toEqual(['passed', 'passed', 'could-not-run']);
  const later = commitFiles(workspace.checkout, { 'CHANGELOG.md': '- Fixed' });
  expect(await runChecks(watched, commands, { ...span, head: later })).toMatchObject({
    passed: true,
    commit: later,
    testedCommit: head,
    checks: receipt.checks.map(({ command, status }) => ({ command, status })),
  });
  expect(ran).toEqual(['lint', 'lint', 'a', 'lint'].map((name) => `Running node ${name}.js`));
});

test.each([
  ['cargo test --all -- --nocapture', 'cargo test --all --no-fail-fast -- --nocapture'],
  ['python -m pytest -x --maxfail 2 tests', 'python -m pytest tests'],
  ['go test -failfast ./...', 'go test -v ./...'],
  ['npm test', expect.stringMatching(/^npm test -- --json --outputFile=\S+$/)],
  ['yarn run unit', 'yarn run unit --reporter tap'],
  ['npm run all', 'npm run all -- -- --reporter tap'],
  ['npm run each', 'npm run each'],
  ['npm test --workspaces', 'npm test --workspaces'],
  ['npx jest | tail', 'npx jest | tail'],
])('%s is asked to go on after a failure, and to report on each test', async (cmd, line) => {
  const scripts = { test: 'eslint . && jest', unit: 'c8 mocha', all: 'tsc && npm run unit', each: 'run-s lint mocha' };
  const workspace = workspaceWith({ 'package.json': JSON.stringify({ scripts }) });
  expect(await requestReports(workspace, check(cmd))).toMatchObject({ line });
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

test('a baseline needs a test that passes, which a runner of any kind can be made to show', async () => {
  const workspace = workspaceWith({
    'lint.js': failsWith('  ✖  12:4  Missing semicolon.  semi', '✖ 12:4 Unexpected var'),
    'red.js': failsWith('not ok 1 - adds'),
    'own.js': failsWith('[good] adds (3 ms)', '[bad] divides (1 ms)'),
    'writes.js': `require('fs').writeFileSync('out.xml', '<testcase name="adds"/>')`,
  });
  const baseline = await takeBaseline(workspace, [
    check('node lint.js && node --test'),
    check('node red.js'),
    check('node writes.js'),
    check('node own.js', { results: { passed: '[good] {name} (*)', failed: '[bad] {name} (*)' } }),
    check('node writes.js', { report: '*.xml' }),
    check('node writes.js', { results: 'exit' }),
  ]);
  expect(baseline.checks.map(({ obstacle, tests }) => obstacle ?? tests.passed)).toEqual([
    ...['it reports on no test', 'no test passes', 'it reports on no test'],
    ...[1, 1, 1],
  ]);
  expect(baseline.checks[3].failing).toEqual(['divides']);
  const unreported = { ...baseline, checks: baseline.checks.slice(0, 3) };
  expect(whyTestsCannotRun(unreported)).toContain(`it reports on no test (see ${baseline.checks[0].log})`);
});

test.skipIf(!has('pytest'))(
  'pytest gives its own report, and goes on past a file that cannot be collected',
  async () => {
    const files = {
      'pytest.ini': '[pytest]\naddopts = -qq -x -rN',
      'test_a.py': 'import not_here',
      'test_b.py': 'def test_red(): assert False\ndef test_green(): pass',
    };
    expect((await takeBaseline(workspaceWith(files), [check('pytest')])).checks).toMatchObject([
      { obstacle: undefined, tests: { passed: 1, failed: 1 }, failing: ['test_b › test_red', 'test_a'] },
    ]);
  },
);

test('in a workspace, only the packages that a change can affect are tested', async () => {
  const packageOf = (name, dependencies = {}) => ({
    [`packages/${name}/package.json`]: JSON.stringify({ name: `@acme/${name}`, dependencies }),
    [`packages/${name}/test.js`]: prints(PASSES),
  });
  const before = { ...packageOf('app', { '@acme/core': '*' }), ...packageOf('core'), ...packageOf('core-docs') };
  const { workspace, span } = changed(before, { 'packages/core/index.js': '', 'README.md': '' });
  const commands = [check('node test.js', { cwd: '{dir}', packages: ['packages/*'] })];
  expect((await runChecks(workspace, commands, span)).checks).toMatchObject([
    { cwd: 'packages/core', status: 'passed' },
    { cwd: 'packages/app', status: 'passed' },
  ]);
});

test('a build that outlasts its limit while it makes progress finishes once, and nothing runs on one that hangs', async () => {
  const slow = `const dots = setInterval(() => console.log('.'), 200); setTimeout(() => clearInterval(dots), 3000)`;
  const workspace = workspaceWith({
    'slow.js': slow,
    'hangs.js': 'setInterval(() => {}, 1e5)',
    'a.js': prints(PASSES),
  });
  const built = async (cmd, timeout_s) =>
    (await takeBaseline(workspace, [check(cmd, { category: 'build', timeout_s }), check('node a.js')])).checks;
  expect(await built('node slow.js', 3)).toMatchObject([{ passed: true }, { passed: true }]);
  expect(await built('node hangs.js', 1)).toMatchObject([
    { obstacle: expect.stringContaining('it was stopped after') },
    { obstacle: '`node hangs.js` did not finish first', log: undefined },
  ]);
});

test('a time-out is tried again before the change is blamed', async () => {
  const hangsOnce = `const fs = require('fs'), seen = process.env.HOME + '/seen'; ${prints(PASSES)};
    if (!fs.existsSync(seen)) { fs.writeFileSync(seen, ''); setInterval(() => {}, 1e5) }`;
  const { workspace, span } = changed({ 'a.js': prints(PASSES) }, { 'a.js': hangsOnce });
  expect(await runChecks(workspace, [check('node a.js', { timeout_s: 2 })], span)).toMatchObject({ passed: true });
});
