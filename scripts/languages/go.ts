import type { Language, TestResult } from './language.ts';
import {
  BARE_VERSION,
  CHARACTER,
  DOUBLE,
  everyMatchOf,
  linesStarting,
  SLASHES,
  withoutFailFast,
  words,
} from './syntax.ts';

export const go: Language = {
  name: 'Go',
  endings: ['go'],
  pitfalls: 'dropped or unwrapped errors, nil maps and interfaces, aliased slices, leaked goroutines, races',
  manifests: words('go.mod go.work'),
  lockFiles: { 'go.sum': 'go mod tidy', 'go.work.sum': 'go work sync' },
  versionFiles: ['.go-version'],
  runtimes: [
    {
      title: 'Go',
      names: ['go', 'golang'],
      program: 'go',
      conda: 'go-nocgo',
      versionArgument: 'version',
      pins: { '.go-version': BARE_VERSION, 'go.mod': /^go (\d+(?:\.\d+)*)/m },
      installs: ['~/sdk'],
      // Conda's build knows of no C compiler, which the race detector needs.
      variables: { CC: 'cc', CXX: 'c++' },
      rootVariable: 'GOROOT',
    },
  ],
  guess: ({ has }) =>
    has('go.mod')
      ? { setup: ['go mod download'], smoke: ['go build ./...'], lint: ['go vet ./...'], test: 'go test ./...' }
      : undefined,
  testFiles: [/[_-](?:unit)?tests?\.go$/],
  definitions: {
    function: linesStarting(String.raw`func (\w+)`),
    type: linesStarting(String.raw`type (\w+)`),
    constant: linesStarting(String.raw`const (\w+)`),
  },
  dialect: {
    endings: ['go'],
    inert: everyMatchOf(SLASHES, DOUBLE, CHARACTER, /`[^`]*`/),
    definition: everyMatchOf(/^func (?:\([^()\n]*\) )?(\w+)/),
    leftovers: { print: /^\s*(?:print(?:ln)?|fmt\.Print\w*)\(/ },
  },
  tools: {
    allowed: words('go gotestsum'),
    linters: words('gofmt gofumpt goimports golangci-lint staticcheck'),
    installing: [[/^go$/, /^(?:mod|get|install)$/]],
  },
  toolchain: {
    roots: { GOROOT: undefined },
    inherited: ['GOTOOLCHAIN'],
    downloads: ['go/pkg'],
    prefixes: ['go'],
  },
  packageName: /^module (\S+)/m,
  runners: [
    {
      command: /^go test(?: |$)/,
      // Unlike a report in JSON, this leaves a log that people can read.
      keepGoing: (command) => withoutFailFast(command).replace(/^go test(?!.* -(?:v|json)\b)/, 'go test -v'),
      lines: { unloaded: /^FAIL\t(\S+) \[/ },
      read: readTests,
    },
  ],
  obstacles: {
    missing: [/: module lookup disabled|Get "http.+\/@v\//],
    import: [/no required module provides|import cycle not allowed/],
    compile: [/^\S+\.go:\d+:\d+: |\[(?:build|setup) failed\]/],
  },
};

const STATUSES = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;

/** A package's line follows those of its tests, and stands for them where they are not listed. */
function readTests(lines: string[]): TestResult[] {
  const packages: TestResult[][] = [];
  let tests: TestResult[] = [];
  for (const line of lines.map(textOf)) {
    const [, word, name = ''] = /^\s*--- (PASS|FAIL|SKIP): (\S+)/.exec(line) ?? [];
    if (word) tests.push({ name, status: STATUSES[word as keyof typeof STATUSES] });
    const [, ending, path] = /^(ok {2}|FAIL)\t(\S+)\t(?!.*\[no tests to run\])/.exec(line) ?? [];
    if (!path) continue;
    const whole: TestResult = { name: path, status: ending === 'FAIL' ? 'unloaded' : 'passed' };
    packages.push(tests.length > 0 ? tests.map((test) => ({ ...test, name: `${path} ${test.name}` })) : [whole]);
    tests = [];
  }
  return [...packages.flat(), ...tests];
}

/** `-json` wraps each line of the usual output. */
function textOf(line: string): string {
  return /^\{"Time".*"Output":"(.*?)\\n"/.exec(line)?.[1]?.replaceAll('\\t', '\t') ?? line;
}
