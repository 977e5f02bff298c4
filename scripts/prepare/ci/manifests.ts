import { parse as parseToml } from 'smol-toml';
import type { Checkout } from '../../git/checkout.ts';
import { languageOf } from '../../languages/languages.ts';
import { countEach } from '../../lib/collections.ts';
import type { Proposal } from './entry.ts';
import { dig, type Mapping, mapping } from './loose.ts';

type Recipe = (checkout: Checkout) => (string | false | undefined)[];

const LINT_SCRIPTS = ['lint', 'typecheck', 'type-check', 'format:check'];
const TEST_NAMES = ['test', 'tests', 'testing', 'dev'];
const JVM = ['Java', 'Kotlin', 'Scala'];
const NATIVE = ['C', 'C++'];
const CMAKE_OPTION = /option ?\(\s*(\w+)\s+"([^"]{0,200})"/gi;
const NAMES_THE_TESTS = /(?:^|_)(?:BUILD|ENABLE|WITH)_?(?:UNIT_?)?TEST(?:S|ING)?$|^[A-Z\d]+_TESTS?$/i;
const DESCRIBES_THE_TESTS = /^(?:build|enable) (?:the )?(?:unit )?tests(?:$|[,.])/i;

/** How each kind of project is set up and checked when nothing says otherwise. Make wraps the others, so it is last. */
const RECIPES: [languages: string[], manifests: string[], recipe: Recipe][] = [
  [['Rust'], ['Cargo.toml'], () => ['cargo fetch', 'cargo test --workspace']],
  [['Go'], ['go.mod'], () => ['go mod download', 'go vet ./...', 'go test ./...']],
  [['Python'], ['pyproject.toml', 'setup.py', 'setup.cfg', 'tox.ini', 'pytest.ini', 'requirements.txt'], python],
  [JVM, ['pom.xml'], ({ has }) => [`${has('mvnw') ? './mvnw' : 'mvn'} --batch-mode test`]],
  [
    JVM,
    ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
    ({ has }) => [`${has('gradlew') ? './gradlew' : 'gradle'} test`],
  ],
  [['Ruby'], ['Gemfile'], ruby],
  [['JavaScript', 'TypeScript', 'Vue', 'Svelte'], ['package.json'], node],
  [NATIVE, ['CMakeLists.txt'], cmake],
  [NATIVE, ['meson.build'], () => ['meson setup build', 'meson test -C build --print-errorlogs']],
  [NATIVE, ['configure.ac'], () => ['autoreconf -i', './configure', 'make', 'make check']],
  [[], ['GNUmakefile', 'Makefile', 'makefile'], make],
];

/** The usual commands of each manifest at the top of the checkout, those of the most used language first. */
export function manifestCommands(checkout: Checkout): Proposal[][] {
  const files = countEach(checkout.paths.map((path) => languageOf(path)?.name));
  const size = (languages: string[]): number => languages.reduce((sum, name) => sum + (files.get(name) ?? 0), 0);
  return RECIPES.toSorted(([a], [b]) => size(b) - size(a)).flatMap(([, manifests, recipe]) => {
    const source = manifests.find(checkout.has);
    return source ? [recipe(checkout).flatMap((cmd) => (cmd ? [{ cmd, source }] : []))] : [];
  });
}

/** A broken manifest reads as an empty one: the project's own tools will say what is wrong with it. */
export function readManifest({ read }: Checkout, path: string): Mapping {
  try {
    return mapping((path.endsWith('.toml') ? parseToml : JSON.parse)(read(path) ?? ''));
  } catch {
    return {};
  }
}

function node(checkout: Checkout): ReturnType<Recipe> {
  const { has } = checkout;
  const manifest = readManifest(checkout, 'package.json');
  const scripts = mapping(manifest.scripts);
  const locked =
    (has('pnpm-lock.yaml') && 'pnpm') ||
    (has('yarn.lock') && 'yarn') ||
    ((has('bun.lock') || has('bun.lockb')) && 'bun');
  const tool = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1] ?? (locked || 'npm');
  const npmInstall =
    has('package-lock.json') || has('npm-shrinkwrap.json') ? 'npm ci' : 'npm install --no-package-lock';
  const frozen = has('.yarnrc.yml') ? ' --immutable' : ' --frozen-lockfile';
  const test = ['test', 'test:unit'].find(
    (name) => name in scripts && !/no test specified/.test(String(scripts[name])),
  );
  return [
    tool === 'npm' ? npmInstall : `${tool} install${locked ? frozen : ''}`,
    ...LINT_SCRIPTS.map((name) => name in scripts && `${tool} run ${name}`),
    test && (test === 'test' && tool !== 'bun' ? `${tool} test` : `${tool} run ${test}`),
  ];
}

function python(checkout: Checkout): ReturnType<Recipe> {
  const { has, read, paths } = checkout;
  const project = readManifest(checkout, 'pyproject.toml');
  const requirements = paths.filter((path) =>
    /^(?:requirements[/_-](?:dev|tests?|testing)|(?:dev|test)[_-]requirements|requirements)\.txt$/.test(path),
  );
  const settings = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', ...requirements]
    .map((path) => read(path))
    .join();
  const hasTests = paths.some((path) => /(?:^|\/)(?:test[^/]*|[^/]+_test)\.py$/.test(path));
  const usesPytest = settings.includes('pytest') || !/unittest/.test(settings + read('Makefile'));
  const test = usesPytest ? 'python -m pytest' : 'python -m unittest discover';
  const tool = (has('uv.lock') && 'uv') || (has('poetry.lock') && 'poetry') || (has('pdm.lock') && 'pdm');
  const prefix = tool ? `${tool} run ${tool === 'uv' ? '--frozen ' : ''}` : '';
  const extra = TEST_NAMES.find((name) => dig(project, 'project', 'optional-dependencies', name));
  const group = TEST_NAMES.find((name) => dig(project, 'dependency-groups', name));
  const onlyToxKnowsPackages = has('tox.ini') && !tool && !extra && !group && requirements.length === 0;
  if (onlyToxKnowsPackages) return ['python -m pip install tox', 'tox -e py'];
  const checks = [
    (dig(project, 'tool', 'ruff') !== undefined || has('ruff.toml') || has('.ruff.toml')) && `${prefix}ruff check .`,
    hasTests && prefix + test,
  ];
  const uvSync = `uv sync --frozen${extra ? ` --extra ${extra}` : ''}${group ? ` --group ${group}` : ''}`;
  if (tool) return [tool === 'uv' ? uvSync : `${tool} install`, ...checks];
  const packages = [
    (has('setup.py') || project.project || project['build-system']) && (extra ? `-e '.[${extra}]'` : '-e .'),
    group && `--group ${group}`,
    ...requirements.map((path) => `-r ${path}`),
    checks[0] && 'ruff',
    hasTests && usesPytest && 'pytest',
  ].filter(Boolean);
  return [packages.length > 0 && `python -m pip install ${packages.join(' ')}`, ...checks];
}

/** Many projects build their tests only when asked, and ctest passes when it finds none. */
function cmake({ read }: Checkout): ReturnType<Recipe> {
  const names = [...(read('CMakeLists.txt') ?? '').matchAll(CMAKE_OPTION)].flatMap(([, name = '', description = '']) =>
    NAMES_THE_TESTS.test(name) || DESCRIBES_THE_TESTS.test(description) ? name : [],
  );
  const options = [...new Set(names)].map((name) => ` -D${name}=ON`).join('');
  return [
    `cmake -S . -B build${options}`,
    'cmake --build build --parallel 4',
    'ctest --test-dir build --output-on-failure --no-tests=error',
  ];
}

function ruby({ has, paths }: Checkout): ReturnType<Recipe> {
  const hasSpecs = paths.some((path) => path.startsWith('spec/') && path.endsWith('_spec.rb'));
  return [
    'bundle install',
    has('.rubocop.yml') && 'bundle exec rubocop',
    hasSpecs ? 'bundle exec rspec' : has('Rakefile') && 'bundle exec rake test',
  ];
}

function make({ read }: Checkout): ReturnType<Recipe> {
  const makefile = read('GNUmakefile') ?? read('Makefile') ?? read('makefile') ?? '';
  const target = (...names: string[]): string | undefined => {
    const name = names.find((candidate) => new RegExp(`^${candidate} *:(?!=)`, 'm').test(makefile));
    return name && `make ${name}`;
  };
  return [target('lint'), target('test', 'tests', 'check')];
}
