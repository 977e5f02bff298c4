import type { Language } from './language.ts';
import { DOUBLE, everyMatchOf, HASH, linesStarting, SINGLE, TRIPLE, words } from './syntax.ts';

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
    installed: words('.venv venv .tox .nox .pixi .eggs *.egg-info'),
    buildCaches: ['.mypy_cache'],
  },
};
