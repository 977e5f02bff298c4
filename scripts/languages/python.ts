import type { Files, Guess, Language, Runner, TestResult } from './language.ts';
import {
  BARE_VERSION,
  DOUBLE,
  everyMatchOf,
  HASH,
  linesStarting,
  SINGLE,
  TRIPLE,
  withoutFailFast,
  words,
} from './syntax.ts';

export const PYTHON_TOOL = /^(?:python[\d.]*|pip3?|uv|poetry|pdm|hatch|pipenv|tox|nox|pytest|coverage)\b/;
/** The package managers and task runners that pip can install. */
export const MANAGERS_FROM_PIP = words('uv uvx tox nox poetry pdm hatch pipenv pre-commit');
/** With any of these at its top, a project gets a venv. */
export const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'];

/** The space before the checkout's own folder, as in `.` or `'.[test]'`, unless an option takes it already. */
const BEFORE_OWN_FOLDER = /(?<! -[a-z]| --editable) (?='?\.(?:\[|'?$| ))/;
const PYTEST_FAILURE = /^(?:FAILED|ERROR) (\S+::.+?)(?: - .*)?$/;

const pytest: Runner = {
  command: /\bpytest /,
  keepGoing: (command) => command.replace(/ (?:-x|--exitfirst|--maxfail[= ]\d+)(?!\S)/g, ''),
  variables: (report) => ({ PYTEST_ADDOPTS: `--junitxml=${report} --continue-on-collection-errors --maxfail=0` }),
  lines: { passed: /^(\S+::.+?) PASSED\b/, failed: PYTEST_FAILURE, unloaded: /^ERROR (\S+\.py)(?: |$)/ },
  read: pytestHeadings,
};

const unittest: Runner = {
  command: / -m unittest(?: |$)/,
  keepGoing: withoutFailFast,
  options: () => '-v',
  lines: {
    passed: /^(\w+ \([\w.]+\)) \.\.\. ok$/,
    failed: /^(?:FAIL|ERROR): (\w+ \((?!unittest\.loader\.).*)$/,
    skipped: /^(\w+ \([\w.]+\)) \.\.\. (?:skipped|expected failure)/,
    unloaded: /^ERROR: (\S+) \(unittest\.loader\._FailedTest/,
  },
  totals: [
    /^Ran (?<total>\d+) tests? in /,
    /^(?:OK|FAILED) \((?:failures=(?<failed>\d+))?(?:, )?(?:errors=(?<errors>\d+))?(?:, )?(?:skipped=(?<skipped>\d+))?/,
  ],
};

export const python: Language = {
  name: 'Python',
  endings: words('py pyi'),
  pitfalls:
    'truthiness where `is None` is meant, mutable defaults, spent iterators, broad `except`, ' +
    'the oldest supported version',
  manifests: words('pyproject.toml setup.py setup.cfg *requirements*.txt Pipfile tox.ini'),
  lockFiles: {
    'uv.lock': 'uv lock',
    'poetry.lock': 'poetry lock',
    'pdm.lock': 'pdm lock --update-reuse',
    'Pipfile.lock': 'pipenv lock',
    'pixi.lock': 'pixi lock',
  },
  versionFiles: ['.python-version'],
  runtimes: [
    {
      title: 'Python',
      names: ['python'],
      program: 'python3',
      conda: 'python',
      series: 2,
      pins: { '.python-version': BARE_VERSION, 'pyproject.toml': /^requires-python\s*=\s*["'](>= ?\d+\.\d+)/m },
      installs: words('$PYENV_ROOT/versions ~/.local/share/uv/python'),
    },
  ],
  guess,
  testFiles: [/^(?:conftest|tests?|test_.*)\.py$/, /[_-](?:unit)?tests?\.py$/],
  definitions: {
    function: linesStarting(String.raw`(?: {4})?(?:async )?def (\w+)`),
    type: linesStarting(String.raw`class (\w+)`),
    constant: linesStarting(String.raw`(\w+) = ['"\d]`),
  },
  dialect: {
    endings: words('py pyi pyx'),
    inert: everyMatchOf(HASH, TRIPLE, DOUBLE, SINGLE),
    definition: everyMatchOf(/\bdef[ \t]+(\w+)/),
    shadows: true,
    constructors: words('__init__ __new__'),
    leftovers: {
      debugger: /^\s*breakpoint\(\)\s*$|\bi?pdb\.set_trace\(/,
      print: /^\s*p?print\(/,
      skip: /@(?:pytest\.mark|unittest)\.skip\b/,
    },
  },
  tools: {
    interpreters: /^(?:python[\d.]*|pytest)$/,
    allowed: words(`python python3 pip pip3 uv uvx poetry pdm hatch pipenv tox nox pytest coverage mypy pyright ty
      pyupgrade codespell sphinx-build mkdocs maturin pip-compile`),
    linters: words('ruff black isort flake8 pylint'),
    denied: ['twine upload'],
    publishing: [
      [/^(?:twine|uv|poetry|pdm|hatch|flit|rye|maturin)$/, /^(?:publish|upload|register)$/],
      [/^(?:mkdocs|mike)$/, /^(?:gh-)?deploy$/],
    ],
    publishingTasks: [[/^(?:python|pypy)[\d.]*$/, /^(?:upload|upload_docs|register)$/]],
    installing: [[/^(?:poetry|pdm|pipenv)$/, /^(?:install|sync|add|lock|update)$/]],
    alwaysInstalling: /^(?:tox|nox|pre[-_]commit|prek|uvx?|pipx|hatch|pixi|pip[\d.]*)$/,
    wrapping: [
      [/^(?:uv|poetry|pdm|hatch|pipenv|pipx|rye|pixi|conda|coverage)$/, /^(?:run|tool)$/],
      [/^tox$/, /^exec$/],
    ],
  },
  toolchain: {
    roots: { PYENV_ROOT: '.pyenv' },
    linkTargets: words(`.local/pipx/venvs .local/share/pipx/venvs .local/share/uv/python .local/share/uv/tools
      .local/share/pypoetry/venv`),
    inherited: ['PYENV_VERSION'],
    // Bytecode is matched to its source by size and whole seconds, so it can outlive a quick swap of versions.
    variables: () => ({ PYTHONDONTWRITEBYTECODE: '1', PIP_DISABLE_PIP_VERSION_CHECK: '1' }),
    downloads: ['.local/share/uv/python'],
    installed: words('.venv venv .tox .nox .pixi .eggs *.egg-info'),
    buildCaches: ['.mypy_cache'],
  },
  packageName: /^\s*name\s*=\s*["']([^"']+)/m,
  runners: [pytest, unittest],
  obstacles: {
    missing: [
      /^\S*python[\d.]*: No module named|No matching distribution found|error: Failed to (?:spawn|fetch|download)/,
    ],
    import: [/\b(?:ModuleNotFoundError|ImportError)\b/],
    syntax: [/^\W*(?:E +)?(?:SyntaxError|IndentationError)\b(?!.*JSON)/],
    collection: [/ERROR collecting|errors? during collection|_FailedTest/],
    'no-test': [/^Ran 0 tests|^ERROR: (?:file or directory )?not found|can't open file|^\W*\d+ deselected in /],
  },
  undefinedName: /has no attribute|is not defined|unexpected keyword argument/,
};

const TEST_REQUIREMENTS = /^(?:requirements(?:[/_-](?:dev|tests?|testing))?|(?:dev|test)[_-]requirements)\.txt$/;
const PACKAGE = /^(?:src\/)?(?!tests?\/|docs?\/|examples?\/|scripts\/|bench)([A-Za-z]\w*)\/__init__\.py$/;

/** The name of each environment, and its commands with the lines that continue them. */
const TOX_TASKS = /^\[testenv.*|^(?:commands|deps) *=.*(?:\r?\n[ \t]+.+)*/gm;

function guess({ has, read, paths }: Files): Guess | undefined {
  const requirements = paths.filter((path) => TEST_REQUIREMENTS.test(path));
  if (!words('pyproject.toml setup.py setup.cfg tox.ini pytest.ini').some(has) && !requirements[0]) return undefined;
  const project = read('pyproject.toml') ?? '';
  const tables = project.split(/^(?=\[[\w.-]+\]\s*$)/m);
  const testsIn = (table: string): string | undefined =>
    /^(tests?|testing|dev) *=/m.exec(tables.find((text) => text.startsWith(`[${table}]`)) ?? '')?.[1];
  const [extra, group] = [testsIn('project.optional-dependencies'), testsIn('dependency-groups')];
  const manager = words('uv poetry pdm').find((name) => has(`${name}.lock`));
  const hasRuff = project.includes('[tool.ruff') || has('ruff.toml') || has('.ruff.toml');
  const packages = [
    (has('setup.py') || /^\[(?:project|build-system)\]/m.test(project)) && (extra ? `-e '.[${extra}]'` : '-e .'),
    group && `--group ${group}`,
    ...requirements.map((path) => `-r ${path}`),
    hasRuff && 'ruff',
    'pytest',
  ];
  const sync = `uv sync --frozen${extra ? ` --extra ${extra}` : ''}${group ? ` --group ${group}` : ''}`;
  const managed = manager === 'uv' ? sync : `${manager} install`;
  const name = PACKAGE.exec(paths.find((path) => PACKAGE.test(path)) ?? '')?.[1];
  return {
    setup: [manager ? managed : `python -m pip install ${packages.filter(Boolean).join(' ')}`],
    smoke: [name && `python -c 'import ${name}'`, has('manage.py') && 'python manage.py check'],
    lint: [hasRuff && 'ruff check --no-fix .'],
    test: 'python -m pytest',
    tasks: read('tox.ini')?.match(TOX_TASKS)?.join('\n'),
  };
}

/** A project's `-r` option can switch off the summary, which leaves the heading of each report. */
function pytestHeadings(lines: string[]): TestResult[] {
  const start = lines.findIndex((line) => /^=+ FAILURES =+$/.test(line));
  if (start < 0 || lines.some((line) => PYTEST_FAILURE.test(line))) return [];
  const names = lines.slice(start).flatMap((line) => /^_+ ([^_\s].*) _+$/.exec(line)?.[1] ?? []);
  return names.map((name) => ({ name, status: 'failed' }));
}

/** Tests must import the checkout, not a copy of it that was installed before the fix. */
export function asEditableInstall(cmd: string): string {
  if (!/\bpip3? install |^uv sync/.test(cmd)) return cmd;
  return cmd.replace(/ --no-editable\b/, '').replace(BEFORE_OWN_FOLDER, ' -e ');
}
