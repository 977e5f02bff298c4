import type { Language } from './language.ts';
import { DOUBLE, everyMatchOf, SINGLE, SLASHES, TRIPLE, TYPED, words } from './syntax.ts';

export const dart: Language = {
  name: 'Dart',
  endings: ['dart'],
  manifests: ['pubspec.yaml'],
  lockFiles: { 'pubspec.lock': 'dart pub get' },
  versionFiles: ['.fvmrc'],
  runtimes: [{ title: 'Dart', names: ['dart'], program: 'dart', conda: 'dart-sdk' }],
  guess: ({ has }) =>
    has('pubspec.yaml') ? { setup: ['dart pub get'], lint: ['dart analyze'], test: 'dart test' } : undefined,
  testFiles: [/_test\.dart$/],
  dialect: {
    endings: ['dart'],
    inert: everyMatchOf(SLASHES, TRIPLE, DOUBLE, SINGLE),
    definition: everyMatchOf(TYPED),
    leftovers: { debugger: /^\s*debugger\(/, print: /^\s*(?:print|debugPrint)\(/ },
  },
  tools: {
    allowed: words('dart flutter melos'),
    publishingTasks: [[/^(?:dart|flutter|melos)$/, /^(?:publish|lish|login|token)$/]],
    installing: [
      [/^(?:dart|flutter)$/, /^pub$/],
      [/^melos$/, /^(?:bootstrap|bs)$/],
    ],
  },
  toolchain: {
    roots: { FLUTTER_ROOT: undefined },
    downloads: ['.pub-cache/hosted', '.pub-cache/hosted-hashes'],
    prefixes: ['.pub-cache'],
    installed: ['.dart_tool'],
  },
  packageName: /^name: *(\w+)/m,
  runners: [
    {
      command: /^(?:dart|flutter) test(?: |$)/,
      options: () => '--reporter expanded',
      lines: { failed: /^\d+:\d+ \+[\d ~-]+: (.+) \[E\]$/ },
      totals: [/^\d+:\d+ \+(?<total>\d+)[\d ~-]*: (?:All tests passed|Some tests failed)/],
    },
  ],
};
