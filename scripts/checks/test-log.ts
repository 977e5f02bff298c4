// Reads what the usual test runners, compilers and linters print.

import { isTestPath } from '../languages/paths.ts';
import { surplus } from '../lib/collections.ts';
import { clip, clipStart, splitLines } from '../lib/text.ts';

const MAX_LINE_LENGTH = 500;
const EXCERPT_LENGTH = 3000;

/** Each captures the name of a test that failed. */
const FAILED_TEST = [
  /^(?:FAILED|ERROR) (\S+::.+?)(?: - .*)?$/, // pytest
  /^(?:FAIL|ERROR): (\w+ \(.*)$/, // unittest
  /^\s*● (?!Console$|Test suite failed|Validation |Deprecation |Unrecognized )(.+)$/, // Jest
  /^\s*FAIL +(.+ > .+)$/, // Vitest
  /^\s*not ok(?: \d+)?(?: -)? (?!.*# (?:TODO|SKIP))(.+?)(?: # time=.*)?$/, // TAP, node:test
  /^\s*(?:✖|✘ \[fail\]:|\(fail\)) (?!failing tests:|\d+ problems?)(.+?)(?: [([][\d.]+m?s[)\]])?$/, // node:test, AVA, Bun
  /^\s*--- FAIL: (\S+)/, // Go
  /^test (.+?)(?: \(line \d+\))? \.\.\. FAILED$/, // Cargo
  /^\s*FAIL \[[ \d.]+s\] (.+)$/, // nextest
  /^\s*\d+ - (.+) \((?!Not Run)[A-Z][\w ]+\)/, // CTest
  /^\[ {2}FAILED {2}\] (\S+\.[^\s,]+)/, // GoogleTest
  /^\S+:\d+:(\w+):FAIL/, // Unity
  /^\[ERROR\] (\S+) .*<<< (?:FAILURE|ERROR)!$/, // Surefire
  /^(\S.* > .+) FAILED$/, // Gradle
  /^rspec \S+ # (.+)$/, // RSpec
  /^(\w[\w:]*#test_.+?)(?: \[.*\])?:$/, // Minitest
  /^(?:Failure|Error): (\S.*?\([A-Z][\w: ]*\))(?::|$)/, // test-unit
  /^ *\d+\/\d+ (\S.*?) +(?:FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) +[\d.]+s/, // Meson
];
/** Each captures a package or a file that failed, perhaps before any test in it could be named. */
const FAILED_SUITE = [
  /^FAIL\t(\S+)/, // Go
  /^\s*FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)\b/, // Jest, Vitest
  /^\s*(?:not ok \d+ -|✖) (\S+\.[cm]?[jt]sx?)\b/, // node:test
  /^ERROR (\S+\.py)\b/, // pytest
  /^ERROR: (\S+) \(unittest\.loader\._FailedTest/,
  /^An error occurred while loading (\S+)\.$/, // RSpec
  /^error: (?:doc)?test failed, to rerun pass `(.+)`/, // Cargo
];
/** Runners report a file that would not load as if it were a test. */
const NOT_A_TEST = /^\S+\.[cm]?[jt]sx?$|_FailedTest|^Tests$/;

const MISSING_TOOL = [
  /^(?:\/usr\/bin\/)?env: .*No such file or directory|: (?:command )?not found$|^make.*: No such file or directory$/,
  /^\S*python[\d.]*: No module named|Missing script:|could not determine executable|error: no such command/,
  /npx canceled due to missing packages|^npm (?:error|ERR!) (?:code E(?:NOTFOUND|AI_AGAIN|NOTCACHED)|network)/,
  /No matching distribution found|error: Failed to (?:spawn|fetch|download)|Could not resolve dependencies/,
  /Couldn't find (?:the node_modules state file|a script named)|Command ".+" not found/,
  /^bundler: command not found|Could not find .+ in (?:locally installed gems|any of the)|Bundler::GemNotFound/,
  /^\[ERROR\] .*(?:could not be resolved|Non-resolvable)|^\s*> Could not (?:resolve|download) |fatal: unable to access 'http/,
  /^error: failed to (?:get `.+` as a dependency|download)|: module lookup disabled|Get "http.+\/@v\//,
];

const CANNOT_START: [cause: string, signs: RegExp[]][] = [
  ['a program or package is missing', MISSING_TOOL],
  [
    'an import failed',
    [
      /\b(?:ModuleNotFoundError|ImportError|LoadError|ERR_MODULE_NOT_FOUND)\b|Cannot find (?:module|package)/,
      /does not provide an export named|Failed to (?:resolve import|load url)|no required module provides/,
    ],
  ],
  [
    'there is a syntax error',
    [/^\W*(?:E +)?(?:SyntaxError|IndentationError)\b(?!.*JSON)|Transform failed with|\(SyntaxError\)$/],
  ],
  [
    'it does not compile',
    [
      /^\S+:\d+(?::\d+)?: (?:fatal )?error\b|undefined reference to|^error(?:\[E\d+\]|: could not compile)/,
      /\berror TS\d+|\[(?:build|setup) failed\]|COMPILATION ERROR|Compilation failed|^CMake Error|No rule to make/,
    ],
  ],
  [
    'the tests could not be collected',
    [
      /ERROR collecting|errors? during collection|Test suite failed to run|Exception during run|errors? occurred outside of examples|Failed Suites \d|_FailedTest|\(Not Run\)/,
    ],
  ],
  [
    'no test was found',
    [
      /no tests? (?:files? )?(?:were )?(?:found|ran)\b|^Ran 0 tests|^ERROR: (?:file or directory )?not found|^Could not find '/i,
      /can't open file|^\W*\d+ deselected in |no test target named/,
    ],
  ],
  ['the runner refused its arguments', [/error: (?:unrecognized|unexpected) argument|: bad option:|Unknown option/]],
];

/** Each captures the file whose own import failed. */
const FAILED_IMPORT = [
  /^(\S+\.py):\d+: (?:Import|ModuleNotFound)Error$/gm, // pytest
  /^ {2}File "(.+)", line \d+, in \w+\n(?: {4}.*\n){1,2}(?:Import|ModuleNotFound)Error:/gm,
  /Cannot find module .*\n\s*Require stack:\n\s*- (.+)/g,
  /Cannot find module '.*' (?:imported )?from '?([^'\n]+)/g,
];

const SOME_PASSED = /\b[1-9]\d* (?:passed|passing)\b|^(?:#|ℹ) pass [1-9]|^ok\s|^Ran (?:[2-9]|\d\d+) tests|\bPassed +\d/;
/** What nearly any runner prints, even one that a project wrote for itself. */
const TEST_REPORT = [
  /\b(?:PASS(?:ED)?|FAIL(?:ED)?|OK)\b(?<!BUILD FAILED)|[✓✔✗✘]/,
  /\b[1-9]\d* (?:tests?|runs?|examples?|specs?|checks?|fail(?:ed|ures?|ing))\b|\b(?:pass(?:ed)?|tests run):? +\d|assert/i,
];
const COMPLAINT = /\b(?:error|warn(?:ing)?|fail(?:ed|ure)?|would reformat|diff in)\b|^\S+\.\w+[:(]\d+|^\s*\d+:\d+ /i;

/** What differs between two runs of one complaint: scratch paths, addresses, numbers, a plural's ending and spacing. */
const INCIDENTAL = /\S*\/superhuman-\w{6}\S*|0x\w+|[\d.]*\d|s\b|\s+/g;

/** The tests that ran and failed, each once. */
export function failingTests(log: string): string[] {
  const lines = linesOf(log);
  const names = captures(lines, FAILED_TEST);
  const found = [...(names.length > 0 ? names : pytestFailures(lines)), ...mochaFailures(lines)];
  return [...new Set(found)].filter((name) => !NOT_A_TEST.test(name));
}

export function failingSuites(log: string): string[] {
  return [...new Set(captures(linesOf(log), FAILED_SUITE))];
}

/** Why a failed command never got as far as a test, as a clause with the line that shows it. */
export function whyNotStarted(log: string): string | undefined {
  return failingTests(log).length > 0 ? undefined : firstCause(log, CANNOT_START);
}

/** A test that imports what only the fix adds begins to run, and still never reaches the bug. */
export function whyTestImportFailed(log: string): string | undefined {
  const text = linesOf(log).join('\n');
  const importers = FAILED_IMPORT.flatMap((pattern) => [...text.matchAll(pattern)].map(([, path = '']) => path));
  const test = importers.find((path) => isTestPath(path.split('/').slice(-2).join('/')));
  return test && `an import failed in ${test}`;
}

export function whyToolIsMissing(log: string): string | undefined {
  return firstCause(log, CANNOT_START.slice(0, 1));
}

export function someTestsPassed(log: string): boolean {
  return linesOf(log).some((line) => SOME_PASSED.test(line));
}

export function reportsOnTests(log: string): boolean {
  return linesOf(log).some((line) => TEST_REPORT.some((sign) => sign.test(line)));
}

/** The complaints that a log makes more often than an earlier one, wherever an edit has moved them to. */
export function newComplaints(earlier: string, log: string): string[] {
  const gist = (line: string): string => line.replace(INCIDENTAL, '');
  const complaints = (text: string): string[] => linesOf(text).filter((line) => COMPLAINT.test(line));
  return surplus(complaints(log), complaints(earlier), gist);
}

/** The end of a log, after the last report on `subject` if that stands earlier, as it does above a coverage table. */
export function excerptOf(log: string, subject?: string): string {
  const text = log.trim();
  const at = subject ? text.lastIndexOf(subject.split(' › ').at(-1) ?? subject) : -1;
  if (at < 0 || text.length - at < EXCERPT_LENGTH) return clipStart(text, EXCERPT_LENGTH);
  const report = text.slice(Math.max(at - 200, text.lastIndexOf('\n', at) + 1));
  return `${clip(report, (EXCERPT_LENGTH * 2) / 3)}\n${clipStart(text, EXCERPT_LENGTH / 3)}`;
}

function captures(lines: string[], patterns: RegExp[]): string[] {
  return lines.flatMap((line) => patterns.flatMap((pattern) => pattern.exec(line)?.[1] ?? []));
}

function firstCause(log: string, causes: typeof CANNOT_START): string | undefined {
  const lines = linesOf(log);
  for (const [cause, signs] of causes) {
    const line = lines.find((text) => signs.some((sign) => sign.test(text)));
    if (line) return `${cause} (${clip(line.trim(), 200)})`;
  }
  return undefined;
}

/** A project's `-r` option can switch off the summary, which leaves the heading of each report. */
function pytestFailures(lines: string[]): string[] {
  const start = lines.findIndex((line) => /^=+ FAILURES =+$/.test(line));
  return start < 0 ? [] : lines.slice(start).flatMap((line) => /^_+ ([^_\s].*) _+$/.exec(line)?.[1] ?? []);
}

/** After its count, Mocha numbers each failure and spreads the name over lines, up to a colon. */
function mochaFailures(lines: string[]): string[] {
  const start = lines.findIndex((line) => /^\s*\d+ failing$/.test(line));
  const report = start < 0 ? '' : lines.slice(start).join('\n');
  return [...report.matchAll(/^ {2}\d+\) ((?:.+\n){0,12}?.+):$/gm)].map(([, name = '']) =>
    name.replace(/\n\s*/g, ' › '),
  );
}

function linesOf(log: string): string[] {
  return splitLines(log).map((line) => line.slice(0, MAX_LINE_LENGTH).trimEnd());
}
