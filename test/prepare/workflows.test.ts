// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are workflow expressions

import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { commandsOf, WORKFLOW, workflow } from './support.ts';

const ofSteps = (steps, job = {}, files = {}) => commandsOf({ [WORKFLOW]: workflow(steps, job), ...files });
const composite = (steps, inputs = {}) => ({ inputs, runs: { using: 'composite', steps } });

describe('reading workflows', () => {
  test.each([
    [['push', 'pull_request'], true],
    [{ merge_group: null }, true],
    ['push', true],
    [{ push: { branches: ['main'] } }, false],
    [{ push: { tags: ['v*'] } }, false],
    [{ pull_request: { types: ['closed'] } }, false],
    ['pull_request_target', false],
  ])('on %j, a workflow guards pull requests: %s', async (on, guards) => {
    const { runnable } = await commandsOf({ '.github/workflows/a.yaml': { ...workflow(['pytest']), on } });
    expect(runnable).toEqual(guards ? ['pytest'] : []);
  });

  test('a matrix is expanded with its includes and excludes', async () => {
    const matrix = { env: ['a', 'b'], exclude: [{ env: 'b' }], include: [{ env: 'c', tox: 'other' }] };
    const { runnable } = await ofSteps(["tox -e ${{ matrix.tox || format('py{0}', matrix.env) }}"], {
      strategy: { matrix },
    });
    expect(runnable).toEqual(['tox -e pya', 'tox -e other']);
  });

  test('variables come from the job, the script and earlier steps', async () => {
    const steps = ['echo "LATER=-q" >> "$GITHUB_ENV"', 'jobs=`nproc`\n${{ env.TOOL }} test $LATER -j "$jobs"'];
    expect((await ofSteps(steps, { env: { TOOL: 'cargo' } })).runnable).toEqual(['cargo test -q -j 4']);
  });

  test('the folder follows defaults, cd and the end of a subshell', async () => {
    const script = '(cd ui && npm test)\nnpm run lint\ncd ..\ngo test \\\n  ./... # all';
    const { runnable } = await ofSteps([script], { defaults: { run: { 'working-directory': 'web' } } });
    expect(runnable).toEqual(['web/ui: npm test', 'web: npm run lint', 'go test ./...']);
  });

  test('local actions and reusable workflows are followed with their inputs', async () => {
    const { runnable } = await commandsOf({
      [WORKFLOW]: { on: 'pull_request', jobs: { a: { uses: './.github/workflows/b.yml', with: { dir: 'unit' } } } },
      '.github/workflows/b.yml': {
        ...workflow([{ uses: './check', with: { path: '${{ inputs.dir }}' } }]),
        on: 'workflow_call',
      },
      'check/action.yaml': composite([{ run: 'pytest ${{ inputs.path }} ${{ inputs.flag }}', shell: 'bash' }], {
        flag: { default: '-x' },
      }),
    });
    expect(runnable).toEqual(['pytest unit -x']);
  });

  test('a job for Windows and macOS alike is portable, and one for Windows alone is not', async () => {
    const on = (os) => ofSteps(['cargo test'], { 'runs-on': '${{ matrix.os }}', strategy: { matrix: { os } } });
    expect((await on(['windows-latest', 'macos-latest'])).runnable).toEqual(['cargo test']);
    expect((await on(['windows-latest'])).reasons).toEqual(['It runs only on Windows.']);
  });

  test('wrapped tools and scripts named like system programs are runnable', async () => {
    const steps = ['bundle exec rake', 'pnpm exec vitest run', 'python -m pip install -e .', 'scripts/install'];
    const { entries } = await ofSteps(steps);
    expect(entries.map(({ cmd, stage, allowlisted }) => [cmd, stage, allowlisted])).toEqual([
      [steps[0], 'check', true],
      [steps[1], 'check', true],
      [steps[2], 'setup', true],
      [steps[3], 'setup', false],
    ]);
  });

  test('commands are fitted to a machine that is kept', async () => {
    const { entries } = await ofSteps(['npm install', 'uv sync', './gradlew check --scan'], {
      env: { GOPROXY: 'https://proxy.example.com' },
    });
    expect(entries.map(({ cmd, env }) => [cmd, env])).toEqual([
      ['npm install', { npm_config_save: 'false' }],
      ['uv sync --inexact', undefined],
      ['./gradlew check', undefined],
    ]);
  });
});

describe('what is never runnable', () => {
  test.each([
    ['git push origin main', /publish/],
    ['git checkout -- .', /discard/],
    ['uv run twine upload dist', /publishes/],
    ['npx new-tool publish', /publishes/],
    ['./scripts/deploy.sh', /publishes/],
    ['npm run ship', /goes on to run git push/],
    ['make', /goes on to run git reset/],
    ['sudo apt-get install jq', /another user/],
    ['env A=1 timeout 5 rm -r src', /deletes/],
    ['pytest | tail', /shell/],
    ['pytest ../*.py', /shell/],
    ['find . -newer a | xargs shellcheck', /shell/],
    ["git ls-files '*.sh' | xargs -n1 shellcheck", /shell/],
    ["git ls-files '*.sh' | xargs rm", /deletes/],
    ['pytest ${{ steps.pick.outputs.files }}', /expression/],
    ['pytest --key ${{ secrets.KEY }}', /secret/],
    [{ run: 'pytest', env: { KEY: '${{ secrets.KEY }}' } }, /secret/],
    [{ run: 'pytest', if: "github.event_name == 'push'" }, /condition/],
    [{ run: 'pytest', 'working-directory': '../elsewhere' }, /outside/],
    ['if [ -f a ]; then pytest; fi', /condition/],
  ])('%j is listed with its reason', async (step, reason) => {
    const files = { 'package.json': { scripts: { ship: 'git push' } }, Makefile: 'all:\n\tgit reset --hard\n' };
    const { entries, reasons } = await ofSteps([step], {}, files);
    expect(entries.filter(({ source }) => source === WORKFLOW)).toEqual([]);
    expect(reasons).toEqual([expect.stringMatching(reason)]);
  });
});

describe('bad workflows', () => {
  const level = (n) =>
    `l${n}: &l${n} [${Array(9)
      .fill(`*l${n - 1}`)
      .join(', ')}]`;

  test.each([
    ['invalid YAML', 'on: [pull_request\njobs: {', /not valid YAML/],
    ['a list', '- pull_request', /not a YAML mapping/],
    ['an alias bomb', `on: push\nl0: &l0 x\n${[1, 2, 3, 4, 5, 6, 7, 8, 9].map(level).join('\n')}`, /alias/],
    ['an alias of itself', 'on: push\njobs: &a\n  b: *a', /not valid YAML/],
    ['deep nesting', `on: push\njobs: ${'['.repeat(5000)}${']'.repeat(5000)}`, /not valid YAML/],
    ['a huge file', `on: push\n${'# padding\n'.repeat(200_000)}`, /larger than/],
  ])('%s is reported, and the other workflows are read', async (_, text, reason) => {
    const { runnable, reasons } = await ofSteps(['pytest'], {}, { '.github/workflows/bad.yml': text });
    expect(runnable).toEqual(['pytest']);
    expect(reasons).toEqual([expect.stringMatching(reason)]);
  });

  test('CRLF and a byte order mark change nothing', async () => {
    const text = stringify(workflow(['npm ci\nnpm test \\\n  --silent\n']));
    const { runnable } = await commandsOf({ [WORKFLOW]: `\uFEFF${text.replaceAll('\n', '\r\n')}` });
    expect(runnable).toEqual(['npm ci', 'npm test --silent']);
  });

  test('actions and workflows that call themselves come to an end', async () => {
    const again = { uses: './.github/workflows/again.yml' };
    const { runnable, reasons } = await ofSteps(
      [{ uses: './loop' }, 'pytest'],
      {},
      {
        'loop/action.yml': composite(Array(5).fill({ uses: './loop' })),
        '.github/workflows/again.yml': { on: 'pull_request', jobs: { a: again, b: again, c: again, d: again } },
      },
    );
    expect(runnable).toEqual(['pytest']);
    expect(reasons).toEqual([expect.stringMatching(/calls itself/), expect.stringMatching(/calls itself/)]);
  });

  test('a workflow that multiplies out of bounds is cut short, and says so', async () => {
    const env = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`A${index}`, 'x']));
    const { reasons } = await ofSteps(['pytest\n'.repeat(1000)], { env });
    expect(reasons).toEqual([expect.stringMatching(/too many steps/)]);
  });

  test('a variable that keeps doubling stays unexpanded', async () => {
    const steps = [...Array(40).fill('echo "A=${{ env.A }}${{ env.A }}" >> $GITHUB_ENV'), 'pytest ${{ env.A }}'];
    expect((await ofSteps(steps, { env: { A: 'x' } })).reasons).toEqual([expect.stringMatching(/expression/)]);
  });

  test("a matrix stops at GitHub's limit", async () => {
    const values = Array.from({ length: 300 }, (_, index) => index);
    const matrix = Object.fromEntries([...'abcdef'].map((axis) => [axis, [...values]]));
    expect((await ofSteps(['pytest -k ${{ matrix.f }}'], { strategy: { matrix } })).runnable).toHaveLength(256);
  });
});

test('globs stay, and a list of files that is piped to xargs becomes globs', async () => {
  const steps = [
    "git ls-files '*.sh' | xargs shellcheck",
    "find src -name '*.h' -o -name '*.cc' |\n  xargs clang-format --dry-run",
    'pytest tests/*.py',
    'ruff check dist/*.py',
  ];
  const { runnable, chosen, reasons } = await ofSteps(steps, {}, { 'ci/a.sh': '', 'src/a.h': '', 'tests/a.py': '' });
  const usable = ['shellcheck **/*.sh', 'clang-format --dry-run src/**/*.h src/**/*.cc', 'pytest tests/*.py'];
  expect(runnable).toEqual([...usable, 'ruff check dist/*.py']);
  expect(chosen).toEqual(['shellcheck **/*.sh', 'pytest tests/*.py']);
  expect(reasons[0]).toBe('It needs a pipe, so shellcheck **/*.sh stands in for it.');
});

test('a step that cannot run is listed once for its matrix, and still runs in the variant that it is for', async () => {
  const steps = [
    { run: 'pytest ${{ matrix.n }}', if: 'matrix.n == 3' },
    { run: 'mypy ${{ matrix.n }}', if: 'matrix.n == 4' },
  ];
  const { runnable, reasons } = await ofSteps(steps, { strategy: { matrix: { n: [1, 2, 3] } } });
  expect({ runnable, reasons }).toEqual({ runnable: ['pytest 3'], reasons: [expect.stringContaining('n == 4')] });
});

test('a job that checks out below the workspace and works there runs at the top of the checkout', async () => {
  const path = '${{ github.workspace }}/src/${{ github.repository }}';
  const steps = [{ uses: 'actions/checkout@v4', with: { path } }, 'go test ./...'];
  const { runnable } = await ofSteps(steps, { defaults: { run: { 'working-directory': path } } });
  expect(runnable).toEqual(['go test ./...']);
});

test('Maven with its tests switched off is a build', async () => {
  const { entries } = await ofSteps(['mvn package -D maven.test.skip=true']);
  expect(entries).toMatchObject([{ category: 'build' }]);
});

test('printing the version of a linter is no check', async () => {
  expect((await ofSteps(['yarn tsc --version', 'yarn tsc'])).runnable).toEqual(['yarn tsc']);
});
