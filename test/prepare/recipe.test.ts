import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openCheckout } from '../../scripts/git/checkout.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { guessRecipe } from '../../scripts/prepare/recipe/guess.ts';
import { droppedBetween } from '../../scripts/prepare/recipe/recipe.ts';
import { outlineOf, readWorkflows } from '../../scripts/prepare/recipe/workflows.ts';
import { readAllowlist, seedAllowlist } from '../../scripts/state/allowlist.ts';
import { readState, writeState } from '../../scripts/state/state.ts';
import { tempRepo } from '../support/files.ts';
import { inspectFiles, WORKFLOW, workflow } from './support.ts';

const filesOf = (files) => ({ paths: Object.keys(files), has: (path) => path in files, read: (path) => files[path] });

test.each([
  [
    { 'package.json': '{"scripts": {"lint": "a {b}", "test": "c"}}', 'pnpm-lock.yaml': '', '.nvmrc': 'v22.13.0\n' },
    { tools: { node: '22.13.0' }, setup: ['pnpm install --frozen-lockfile'], lint: ['pnpm run lint'] },
  ],
  [
    { 'package.json': '{}', 'a.py': '', 'uv.lock': '', 'pyproject.toml': '[dependency-groups]\r\ntest = []\r\n' },
    { setup: ['uv sync --frozen --group test'], test: 'python -m pytest' },
  ],
  [{ 'go.mod': 'module a\n\ngo 1.23\n', '.tool-versions': 'golang 1.24.1\n' }, { tools: { go: '1.24.1' } }],
  [{ 'CMakeLists.txt': 'option(A_BUILD_TESTS "x" OFF)' }, { setup: ['cmake -S . -B build -DA_BUILD_TESTS=ON'] }],
  [{ 'composer.json': '{}' }, { setup: ['composer install'], test: 'phpunit' }],
  [{ 'A.sln': '' }, { test: 'dotnet test --no-restore' }],
  [{ 'mix.exs': '' }, { test: 'mix test' }],
  [{ Makefile: 'check: all\n' }, { test: 'make check' }],
  [{ 'package.json': 'not JSON' }, { test: null }],
])('the first guess for %j', (files, steps) => {
  expect(guessRecipe(filesOf(files)).steps).toMatchObject(steps);
});

test('inspect lists the plain commands of pull request workflows, and why the others cannot run', async () => {
  const steps = ['make a | tee log', { run: 'vale .', 'working-directory': 'docs' }, `make \${{ x }}`, 'npm publish'];
  const { ci_commands } = await inspectFiles({
    [WORKFLOW]: workflow(steps),
    '.github/workflows/release.yml': { ...workflow(['make release']), on: { push: { tags: ['v*'] } } },
    '.github/workflows/broken.yml': 'on: [pull_request',
  });
  expect(ci_commands.local_runnable).toMatchObject([
    { cmd: 'make a | tee log', allowlisted: true },
    { cmd: 'vale .', cwd: 'docs', allowlisted: false },
  ]);
  expect(ci_commands.not_local_runnable.map(({ reason }) => reason).join()).toMatch(
    /only GitHub.*publishes.*not valid YAML.*does not run on a pull request/,
  );
});

test('the outline shows versions and variables, and each line once', async () => {
  const checkout = await openCheckout(
    tempRepo({
      [WORKFLOW]: `on: [pull_request]
jobs:
  docs: { steps: [run: npm ci, uses: actions/checkout@v4] }
  test:
    env: { TZ: UTC }
    steps: [{ uses: actions/setup-node@v4, with: { node-version: 24 } }, run: npm ci]
  windows: { runs-on: windows-latest, steps: [run: dir] }`,
    }),
  );
  expect(outlineOf(readWorkflows(checkout).jobs)).toBe(
    'ci.yml, test:\n  {env:{TZ:UTC}}\n  uses actions/setup-node {with:{node-version:24}}\n  npm ci',
  );
});

test('a changed command is a repair until the recipe has worked, and an omission afterwards', () => {
  const steps = { test: 'a', lint: ['b'], left_out: ['c'] };
  const dropped = (hasWorked, changes) => droppedBetween({ steps, hasWorked }, { ...steps, ...changes });
  expect(dropped(false, { test: 'a2', lint: ['b2'] })).toEqual([]);
  expect(dropped(false, { lint: [] })).toEqual(['b']);
  expect(dropped(true, { test: 'a --skip x', left_out: [] })).toEqual(['c', expect.stringMatching(/^a, /)]);
  expect(dropped(true, { env: { SKIP_SLOW: '1' } })).toHaveLength(1);
  expect(dropped(true, { setup: ['d'] })).toEqual([]);
});

test("an allowlist that is still the last release's seed gets the new one, and an edited one does not", () => {
  const repo = parseRepo('acme/widget');
  const older = JSON.parse(readFileSync(new URL('older-seed.json', import.meta.url), 'utf8'));
  const seeded = (list) => {
    writeState('allowed_commands.json', list, { repo, role: 'user' });
    seedAllowlist(repo);
    return readState('allowed_commands.json', { repo });
  };
  expect(seeded(older)).toEqual(readAllowlist());
  const edited = { ...older, allowed_binaries: older.allowed_binaries.slice(1) };
  expect(seeded(edited)).toEqual(edited);
});
