import type { Files, Guess, Language, Runner } from './language.ts';
import { CHARACTER, DOUBLE, everyMatchOf, linesStarting, SLASHES, TYPED, words } from './syntax.ts';

const TYPE_ON_LINE_ABOVE = /^(?:\w+::)*(\w*[a-z]\w*)(?= ?\([^;\n]*$)/;
const RAW_STRING = /\bR"(?<fence>\w*)\([\s\S]*?\)\k<fence>"/;

const definitions = {
  function: linesStarting(
    String.raw`(?!typedef|return|else)(?:[A-Za-z_][\w:<>*&()]{0,60} {1,4}){1,5}[*&]{0,2}(?:\w+::)?(\w+)\([^;\n]*$`,
  ),
  type: linesStarting(
    String.raw`(?:typedef )?(?:struct|class|enum|union) (\w+)(?= ?[{:]|\r?\n\{)`,
    String.raw`\} (\w+);`,
  ),
  constant: linesStarting(String.raw`#define (\w+) +[\d"(]`),
};

const ctestLine = (result: string): RegExp => new RegExp(String.raw`^ *\d+/\d+ Test +#\d+: (.+?) \.* *${result}`);
const mesonLine = (result: string): RegExp => new RegExp(String.raw`^ *\d+/\d+ (\S.*?) +(?:${result}) +[\d.]+s`);

const runners: Runner[] = [
  {
    command: /^ctest(?: |$)/,
    options: () => '--output-on-failure',
    lines: {
      passed: ctestLine('Passed '),
      failed: /^\s*\d+ - (.+) \((?!Not Run|Skipped|Disabled)[A-Z][\w ]+\)/,
      skipped: ctestLine(String.raw`\*+(?:Skipped|Not Run \(Disabled)`),
      unloaded: /^\s*\d+ - (.+) \(Not Run\)/,
    },
  },
  {
    lines: {
      passed: mesonLine('OK'),
      failed: mesonLine('FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS'),
      skipped: mesonLine('SKIP'),
    },
  },
  // GoogleTest, which lists its failures again without their times
  { lines: { passed: /^\[ {7}OK \] (\S+)/, failed: /^\[ {2}FAILED {2}\] (\S+\.[^\s,]+)(?:,.*)?(?<! ms\))$/ } },
  // Unity
  { lines: { passed: /^\S+:\d+:(\w+):PASS/, failed: /^\S+:\d+:(\w+):FAIL/, skipped: /^\S+:\d+:(\w+):IGNORE/ } },
  // Automake
  { lines: { passed: /^PASS: (\S+)$/, failed: /^(?:FAIL|XPASS): (\S+)$/, skipped: /^SKIP: (\S+)$/ } },
  // Catch2
  { totals: [/^All tests passed \(\d+ assertions? in (?<total>\d+) test case/] },
];

const pitfalls = "ownership on every path, bounds, overflow, NULL, recursion depth and cost, the project's standard";

export const c: Language = {
  name: 'C',
  endings: words('c h'),
  pitfalls,
  manifests: words('CMakeLists.txt meson.build configure.ac conanfile.* vcpkg.json MODULE.bazel'),
  lockFiles: { 'conan.lock': null, 'MODULE.bazel.lock': 'bazel mod deps' },
  versionFiles: ['.bazelversion'],
  runtimes: [
    { title: 'CMake', names: ['cmake'], program: 'cmake', conda: 'cmake', series: 0 },
    { title: 'Meson', names: ['meson'], program: 'meson', conda: 'meson', series: 0 },
    { title: 'Ninja', names: ['ninja'], program: 'ninja', conda: 'ninja', series: 0 },
  ],
  guess,
  testFiles: [
    /^test_.*\.(?:c|cc|cpp|cxx)$/,
    /[_-](?:unit)?tests?\.(?:c|cc|cpp|cxx|h|hpp)$/,
    /[a-z0-9]Tests?\.(?:cc|cpp|cxx)$/,
  ],
  definitions,
  dialect: {
    endings: words('c h cc cpp cxx hh hpp hxx inc cu m mm'),
    inert: everyMatchOf(SLASHES, RAW_STRING, DOUBLE, CHARACTER),
    definition: everyMatchOf(TYPED, TYPE_ON_LINE_ABOVE),
    leftovers: { print: /^\s*(?:f?printf\(|std::c(?:out|err) (?!\s*=))/ },
  },
  tools: {
    allowed: words('make cmake ctest ninja meson bazel autoreconf ./configure cc c++ gcc g++ clang clang++'),
    linters: words('clang-format clang-tidy cppcheck'),
    alwaysInstalling: /^bazel$/,
  },
  toolchain: {
    inherited: words('CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH LD_LIBRARY_PATH'),
    buildCaches: words('*/CMakeCache.txt */build.ninja'),
  },
  headers: /\.(?:h|hh|hpp|hxx|inc)$/,
  runners,
  obstacles: {
    missing: [/^make.*: No such file or directory$/],
    compile: [/^\S+:\d+(?::\d+)?: (?:fatal )?error\b|undefined reference to|^CMake Error|No rule to make/],
    collection: [/\(Not Run\)/],
  },
};

export const cpp: Language = { name: 'C++', endings: words('cc cpp cxx hh hpp hxx'), pitfalls, definitions, guess };

/** Many projects build their tests only when asked. */
const TEST_OPTION = /option ?\(\s*(\w*(?:BUILD|ENABLE|WITH)_?(?:UNIT_?)?TEST(?:S|ING)?|[A-Z\d]+_TESTS?)\s/gi;

function guess({ has, read }: Files): Guess | undefined {
  const lists = read('CMakeLists.txt');
  if (lists !== undefined) {
    const options = new Set([...lists.matchAll(TEST_OPTION)].map(([, name]) => ` -D${name}=ON`));
    return {
      setup: [`cmake -S . -B build${[...options].join('')}`],
      build: ['cmake --build build --parallel 4'],
      test: 'ctest --test-dir build --output-on-failure --no-tests=error',
    };
  }
  if (has('meson.build')) return { setup: ['meson setup build'], test: 'meson test -C build --print-errorlogs' };
  if (has('configure.ac')) return { setup: ['autoreconf -i', './configure'], build: ['make'], test: 'make check' };
  return undefined;
}
