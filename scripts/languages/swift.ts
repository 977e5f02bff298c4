import type { Language } from './language.ts';
import { BY_KEYWORD, DOUBLE, everyMatchOf, SINGLE, SLASHES, TRIPLE, words } from './syntax.ts';

export const swift: Language = {
  name: 'Swift',
  endings: ['swift'],
  manifests: words('Package.swift Podfile'),
  lockFiles: { 'Package.resolved': 'swift package resolve', 'Podfile.lock': 'pod install' },
  versionFiles: ['.swift-version'],
  guess: ({ has }) => (has('Package.swift') ? { setup: ['swift package resolve'], test: 'swift test' } : undefined),
  testFiles: [/[a-z0-9]Tests?\.swift$/],
  dialect: {
    endings: ['swift'],
    inert: everyMatchOf(SLASHES, TRIPLE, DOUBLE, SINGLE),
    definition: everyMatchOf(BY_KEYWORD),
    leftovers: { print: /^\s*(?:print|debugPrint|dump)\(/, skip: /\bthrow XCTSkip\(/ },
  },
  tools: {
    allowed: words('swift swiftc xcodebuild'),
    linters: words('swiftlint swiftformat swift-format'),
    publishing: [[/^pod$/, /^trunk$/]],
    publishingTasks: [[/^swift$/, /^(?:publish|login)$/]],
    installing: [[/^swift$/, /^package$/]],
  },
  toolchain: { inherited: words('SDKROOT DEVELOPER_DIR'), installed: ['Pods'], buildCaches: ['.build'] },
  runners: [
    {
      lines: {
        passed: /^Test Case '(.+)' passed/,
        failed: /^Test Case '(.+)' failed/,
        skipped: /^Test Case '(.+)' skipped/,
      },
    },
  ],
};
