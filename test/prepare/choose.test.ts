import { describe, expect, test } from 'vitest';
import { inRunningOrder } from '../../scripts/prepare/ci/choose.ts';
import { commandsOf, inspectFiles, WORKFLOW, workflow } from './support.ts';

const PYTHON = {
  'pyproject.toml': '[project]\nname = "a"\n[dependency-groups]\ntests = ["pytest"]\n',
  'test_a.py': '',
};
const CMAKE = ['cmake --build build --parallel 4', 'ctest --test-dir build --output-on-failure --no-tests=error'];
const chosenOf = async (steps, files = {}) => (await commandsOf({ [WORKFLOW]: workflow(steps), ...files })).chosen;

describe('choosing among the commands of CI', () => {
  test('a run takes the install, the linters and the plainest test', async () => {
    const steps = ['npm i -g npm', 'npm ci', 'npm run lint', 'npm run test:e2e', 'npm run test:ui', 'npm test'];
    expect(await chosenOf(steps)).toEqual(['npm ci', 'npm run lint', 'npm test']);
  });

  test('a command has the time limit of its kind', async () => {
    const steps = ['ruff check .', 'pytest', 'npm run test:e2e', 'npm run build'];
    const { entries } = await commandsOf({ [WORKFLOW]: workflow(steps) });
    expect(entries.map(({ timeout_s }) => timeout_s)).toEqual([60, 300, 600, 180]);
  });

  test('special builds and narrowed suites lose to the whole suite', async () => {
    const steps = ['cargo +nightly test', 'cargo test -p core', 'cargo test --locked --workspace'];
    expect(await chosenOf(steps)).toEqual(['cargo test --locked --workspace']);
  });

  test('commands that rewrite files or change packages are left out', async () => {
    const steps = ['pnpm install', 'pnpm add typescript@5', 'pnpm run format', 'pnpm test'];
    const files = { 'package.json': { scripts: { format: 'prettier --write .', test: 'vitest' } } };
    expect(await chosenOf(steps, files)).toEqual(['pnpm install', 'pnpm test']);
  });

  test("a test pinned to CI's interpreter gives way to the manifest's", async () => {
    expect(await chosenOf(['uv run tox -e py3.13'], { ...PYTHON, 'uv.lock': '' })).toEqual([
      'uv sync --frozen --group tests --inexact',
      'uv run --frozen python -m pytest',
    ]);
  });

  test('a task that downloads as it runs gives way too', async () => {
    const files = { ...PYTHON, Makefile: 'coverage:\n\tpip install coverage\n\tcoverage run -m pytest\n' };
    expect((await chosenOf(['make coverage'], files)).at(-1)).toBe('python -m pytest');
  });

  test('a task with a vague name is known by its recipe', async () => {
    expect(await chosenOf(['make ci'], { Makefile: 'ci:\n\tgo test ./...\n' })).toEqual(['make ci']);
  });

  test('an install that CI leaves to an action comes from the manifest', async () => {
    const files = { 'package.json': { scripts: { test: 'mocha' } }, 'package-lock.json': {} };
    expect(await chosenOf(['npm test'], files)).toEqual(['npm ci', 'npm test']);
  });
});

describe('without workflows', () => {
  test.each([
    [
      { 'package.json': { scripts: { test: 'jest' } }, 'yarn.lock': '' },
      ['yarn install --frozen-lockfile', 'yarn test'],
    ],
    [PYTHON, ['python -m pip install -e . --group tests pytest', 'python -m pytest']],
    [{ 'tox.ini': '', 'test_a.py': '' }, ['python -m pip install tox', 'tox -e py']],
    [{ 'go.mod': '' }, ['go mod download', 'go vet ./...', 'go test ./...']],
    [{ 'Cargo.toml': '' }, ['cargo fetch', 'cargo test --workspace']],
    [{ 'pom.xml': '', mvnw: '' }, ['./mvnw --batch-mode test']],
    [{ 'build.gradle.kts': '' }, ['gradle test']],
    [{ Gemfile: '', 'spec/a_spec.rb': '' }, ['bundle install', 'bundle exec rspec']],
    [{ 'configure.ac': '' }, ['autoreconf -i', './configure', 'make', 'make check']],
    [{ Makefile: 'check:\n\t./run\n' }, ['make check']],
    [{ 'CMakeLists.txt': 'option(A_BUILD_TESTS "" OFF)' }, ['cmake -S . -B build -DA_BUILD_TESTS=ON', ...CMAKE]],
    [{ 'package.json': '{ broken' }, []],
  ])('%j is checked in its usual way', async (files, expected) => {
    expect((await commandsOf(files)).chosen).toEqual(expected);
  });

  test('the manifest of the main language wins', async () => {
    const files = { 'package.json': { scripts: { test: 'a' } }, 'CMakeLists.txt': '', Makefile: 'test:\n', 'a.c': '' };
    expect((await commandsOf(files)).chosen).toEqual(['cmake -S . -B build', ...CMAKE]);
  });
});

test('a Python package has an import as its smoke check, and plain files have none', async () => {
  const layersOf = async (files) => (await inspectFiles(files)).smoke_registry.layers.map(({ cmd }) => cmd);
  expect(await layersOf({ ...PYTHON, 'src/shop/__init__.py': '' })).toEqual(["python -c 'import shop'"]);
  expect(await layersOf({ 'notes.txt': '' })).toEqual([]);
});

test('smoke layers run after the build and before the slower checks', () => {
  const commands = ['unit', 'lint', 'other', 'build'].map((category) => ({ category }));
  const order = inRunningOrder([...commands, { category: 'other', stage: 'setup' }]);
  expect(order.map(({ stage, category }) => stage ?? category)).toEqual(['setup', 'build', 'other', 'lint', 'unit']);
});

test("a test of another job's build gives way to the manifest's test of the checkout", async () => {
  const steps = ['npm install', { uses: 'actions/download-artifact@v4' }, { run: 'npm test', env: { TEST_DIST: 1 } }];
  const { entries, chosen } = await commandsOf({
    [WORKFLOW]: workflow(steps),
    'package.json': { scripts: { test: 'ava' } },
  });
  expect(chosen).toContain('npm test');
  expect(entries.filter(({ env }) => env?.TEST_DIST)).toEqual([]);
});
