import type { CiCommand } from '../../../schemas/types/ci_commands.ts';
import { programName, wrappedCommand } from '../../exec/gate/words.ts';

export type Category = NonNullable<CiCommand['category']>;

const MAX_WRAPPERS = 8;

const starts = (...commands: string[]): RegExp => new RegExp(`^(?:${commands.join('|')})(?: |$)`);
const word = (names: string): RegExp => new RegExp(`(?:^|[^a-z])(?:${names})(?![a-z])`);

const INSTALL = starts(
  '(?:npm|pnpm|yarn|bun) (?:ci|i|install|clean-install|add|link)|yarn$|corepack|playwright install',
  'pip3? install|pipx install|uv (?:sync|venv|pip|python|tool install)|(?:poetry|pdm|pipenv) (?:install|sync)|venv',
  'go (?:mod download|install|get)|cargo (?:fetch|install|binstall)|rustup|bundle (?:install|config)|bundle$|gem',
  String.raw`cmake(?! --build| --install| -E| -P)|meson setup|configure|autoreconf|autogen\.sh|mkdir|conan|vcpkg`,
  'composer install|mix deps.get|dotnet restore',
);
const LINTERS = starts(
  'ruff|black|flake8|isort|pylint|mypy|pyright|ty|pre-commit|prek|codespell|typos|yamllint|shellcheck|actionlint',
  'eslint|prettier|biome|oxlint|xo|standard|stylelint|tsc|knip|markdownlint[\\w-]*|rubocop|standardrb|cppcheck',
  'golangci-lint|staticcheck|gofmt|gofumpt|goimports|go (?:vet|fmt)|cargo (?:fmt|clippy)|rustfmt|clang-(?:format|tidy)\\S*',
);
const TEST_RUNNERS = starts(
  'pytest|py.test|unittest|jest|vitest|mocha|ava|tap|borp|jasmine|rspec|ctest|gotestsum|phpunit|node --test|npm t',
  '(?:go|cargo|cross|meson|bazel|deno|dotnet|swift|mix) test|cargo (?:nextest|llvm-cov|hack test)',
  'mvnw?(?: \\S+)* (?:test|verify|package|install)',
);
const BUILDERS = starts(
  '(?:go|cargo|cross|bazel) (?:build|check)|cargo hack|cmake --build|meson compile|ninja$|g?make$',
);
/** Tools whose subcommands say all there is to say, so that a `test` among their arguments is only a path. */
const HAS_NO_TASKS = starts(
  'go|git|grep|diff|find|jq|cargo (?:doc|run|bench|miri|fuzz|package)|sphinx-build|coverage|cmake',
);
const INLINE_PROGRAM = /^(?:ruby|node|perl|python[\d.]*) (?:.* )?-[ce] /;

const LINT_TASK = word(
  'lint\\w*|eslint|prettier|fmt|format\\w*|style|typ(?:es?|ing|echeck)|tsc|mypy|pyright|vet|clippy|rubocop|ruff|spotless|checkstyle|pre-commit',
);
const TEST_TASK = word('(?:unit|py|run|check)?tests?|specs?|unit|cov(?:erage)?|jest|vitest');
const CHECK_TASK = word('check|verify|validate');
const INSTALL_TASK = word('install|deps|setup|bootstrap');
const BUILD_TASK = word('build|compile|assemble|package|all');
const SIDE_TASK = word('docs?|javadoc|website|bench\\w*|fuzz\\w*|changelog|clean');
const SLOW_TEST = word('integration|e2e|acceptance|browser|playwright|cypress|functional');
/** With no task, or with these, the tool runs the project's tests. */
const TESTS_BY_DEFAULT = /^(?:(?:tox|nox|rake)(?: run)?$|tox.* py|g?make (?:dist)?check$|gradlew?.* (?:check|build)\b)/;
const SKIPS_TESTS = /-D ?skipTests(?!=false)|-D ?maven\.test\.skip(?!=false)| -x test\b| --no-run\b/;

/** A command, the command that it wraps, and so on inward. */
export function layersOf(argv: readonly string[]): string[][] {
  const layers = [argv.filter((word) => !word.startsWith('+'))];
  for (const layer of layers) {
    const inner = layers.length < MAX_WRAPPERS && wrappedCommand(withoutOptionValues(layer));
    if (inner) layers.push(inner);
  }
  return layers;
}

/** The command that does the work, without wrappers such as `uv run` or `python -m`, and with a bare program name. */
export function coreOf(argv: readonly string[]): string[] {
  const [first = '', ...args] = layersOf(argv).at(-1) ?? [];
  return [programName(first), ...args];
}

/** The program and the tasks or subcommands that it is given. */
export function tasksOf(argv: readonly string[]): string[] {
  return withoutOptionValues(coreOf(argv)).filter((word) => !word.startsWith('-') && !word.includes('='));
}

/** What a command is for, as far as its words tell. */
export function categoryOf(argv: readonly string[]): Category {
  const core = coreOf(argv);
  const line = core.join(' ');
  const tasks = tasksOf(argv);
  const names = tasks
    .join(' ')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase();
  const isTool = (pattern: RegExp): boolean => pattern.test(line) || pattern.test(tasks.join(' '));
  const suite = SLOW_TEST.test(names) ? 'integration' : 'unit';
  const test = SKIPS_TESTS.test(line) ? 'build' : suite;
  if (INSTALL.test(line) || (core[0] !== 'cmake' && isTool(INSTALL))) return 'install';
  if (isTool(LINTERS)) return 'lint';
  if (isTool(TEST_RUNNERS)) return test;
  if (isTool(BUILDERS)) return 'build';
  if (isTool(HAS_NO_TASKS) || INLINE_PROGRAM.test(line) || SIDE_TASK.test(names.replace(/ clean (?=\w)/, ' ')))
    return 'other';
  if (LINT_TASK.test(names)) return 'lint';
  if (TEST_TASK.test(names) || TESTS_BY_DEFAULT.test(names) || SLOW_TEST.test(names)) return test;
  if (CHECK_TASK.test(names)) return 'lint';
  if (BUILD_TASK.test(names)) return 'build';
  return INSTALL_TASK.test(names) ? 'install' : 'other';
}

const TAKES_A_VALUE =
  /^(?:--(?:with|group|extra|python|directory|projects?|activate-profiles|only-group|package|filter|prefix|cwd|file|installpkg|from|source)|-[Cjp]|-pl)$/;

function withoutOptionValues(argv: readonly string[]): string[] {
  return argv.filter((_, index) => !TAKES_A_VALUE.test(argv[index - 1] ?? '') || argv[index]?.startsWith('-'));
}
