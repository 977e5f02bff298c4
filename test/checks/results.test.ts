import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, lostTests } from '../../scripts/checks/compare.ts';
import { receiptOf } from '../../scripts/checks/receipt.ts';
import { readReport } from '../../scripts/checks/results/reports.ts';
import { resultsOf, tally } from '../../scripts/checks/results/results.ts';
import { newComplaints } from '../../scripts/checks/test-log.ts';
import { isTestPath } from '../../scripts/languages/paths.ts';
import { holds } from '../support/property.ts';

const ran = (log, passed = false) => ({ command: 'test', passed, rewrote: [], results: resultsOf(log) });

test.each([
  ['TAP', '    ok 1 - a\n    not ok 2 - b\n    ok 3 - c # SKIP\nnot ok 1 - s\n# pass 1\n# fail 1\n# skipped 1'],
  [
    'node:test',
    '▶ s\n  ✔ a (1ms)\n  ✖ b (1ms)\n  ﹣ c (0.1ms) # SKIP\n✖ s (3ms)\nℹ tests 3\n✖ failing tests:\n✖ b (1ms)',
  ],
  ['Jest', 'Test Suites: 2 passed, 2 total\nTests:       1 failed, 1 skipped, 1 passed, 3 total\nSnapshots: 4 passed'],
  ['Vitest', ' ✓ a.test.js (1 test) 2ms\n Test Files  4 passed (4)\n      Tests  1 failed | 1 passed | 1 skipped (3)'],
  ['Mocha', '  1 passing (4ms)\n  1 pending\n  1 failing'],
  ['pytest', '===== 1 failed, 1 passed, 1 skipped, 2 warnings in 0.1s ====='],
  ['unittest', 'Ran 3 tests in 0.001s\n\nFAILED (errors=1, skipped=1)'],
  ['Go', '--- PASS: TestA (0.00s)\n--- FAIL: TestB (0.00s)\n--- SKIP: TestC (0.00s)\nFAIL\tacme/a\t0.1s'],
  [
    'Cargo',
    'test a ... ok\ntest b ... FAILED\ntest c ... ignored\ntest result: FAILED. 1 passed; 1 failed; 1 ignored;',
  ],
  ['CTest', '1/3 Test #1: a ....   Passed    0.0 sec\n3/3 Test #3: c ....***Skipped   0.0 sec\n\t  2 - b (Failed)'],
  ['Surefire', '[ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 1'],
  ['RSpec', '3 examples, 1 failure, 1 pending'],
  ['Minitest', '3 runs, 2 assertions, 1 failures, 0 errors, 1 skips'],
  ['PHPUnit', 'Tests: 3, Assertions: 2, Failures: 1, Skipped: 1.'],
  ['.NET', 'Failed!  - Failed:     1, Passed:     1, Skipped:     1, Total:     3, Duration: 5 ms - A.dll (net8.0)'],
  ['ExUnit', '3 tests, 1 failure, 1 skipped'],
])('counts the tests in a log of %s', (_, log) => {
  expect(resultsOf(log.replaceAll('\n', '\r\n')).counts).toEqual({ passed: 1, failed: 1, skipped: 1 });
});

test.each([
  '✓ built in 1.2s\n✔ No ESLint warnings',
  '✖ 12:4 Unexpected var',
  'ok  \tacme/a\t0.1s [no tests to run]',
  'ok then',
])('%j tells of no test', (log) => expect(resultsOf(log)).toEqual(tally([])));

const JUNIT = `\uFEFF<?xml version="1.0"?><testsuite><testcase name="a &amp; b"/>
  <testcase name="c"><failure><![CDATA[<testcase name="quoted"/>]]></failure></testcase>
  <testcase name='d'><skipped/></testcase></testsuite>`;
const OUTCOMES = { 'a & b': 'passed', c: 'failed', d: 'pending' };
const each = (make) => Object.entries(OUTCOMES).map(([name, status]) => make(name, status));

test.each([
  ['JUnit XML', JUNIT],
  ['TRX', each((name, status) => `<UnitTestResult testName="${name}" outcome="${status}"/>`).join('')],
  ['TAP', 'ok 1 - a & b\nnot ok 2 - c\nok 3 - d # skip later'],
  [
    "Jest's JSON",
    JSON.stringify({ testResults: [{ assertionResults: each((fullName, status) => ({ fullName, status })) }] }),
  ],
  ["RSpec's JSON", JSON.stringify({ examples: each((full_description, status) => ({ full_description, status })) })],
])('reads a report in %s', (_, text) => {
  expect(tally(readReport(text))).toMatchObject({ passed: ['a & b'], failed: ['c'], skipped: ['d'] });
});

test('a report that is cut short anywhere holds no more than the whole', () =>
  holds(
    fc.property(fc.nat(JUNIT.length), fc.json(), (length, json) => {
      expect(readReport(JUNIT.slice(0, length)).length).toBeLessThanOrEqual(3);
      expect(readReport(`{"testResults":${json}}`.slice(0, length)).every(({ status }) => status !== 'passed')).toBe(
        true,
      );
    }),
  ));

test.each([
  ['was red on the base', 'not ok 2 - old', 'not ok 3 - old', []],
  ['is new beside an old one', 'not ok 2 - old', 'not ok 2 - old\nnot ok 3 - new', ['new']],
  ['names another host each time', 'not ok 2 - gets a.example.com', 'not ok 2 - gets b.example.org', []],
  [
    'only looks like one that is fixed',
    'not ok 2 - adds 1\nok 3 - adds 2',
    'ok 2 - adds 1\nnot ok 3 - adds 2',
    ['adds 2'],
  ],
  ['shares its name with an old one', 'not ok 2 - same\nok 3 - same', 'not ok 2 - same\nnot ok 3 - same', ['same']],
  [
    'is of a package that does not compile',
    'not ok 2 - old',
    'not ok 2 - old\nFAIL\tacme/b [build failed]',
    ['acme/b'],
  ],
])('a failure that %s', (_, before, after, newFailures) => {
  const status = newFailures.length > 0 ? 'newly-failing' : 'failing-on-base';
  expect(compare(ran(`ok 1 - a\n${after}`), ran(`ok 1 - a\n${before}`))).toMatchObject({ status, newFailures });
});

test('a complaint that names another host each time is no new one', () => {
  const [before, after] = ['alpha.test', 'beta.example.org'].map((host) => `Error: getaddrinfo ENOTFOUND ${host}`);
  expect(newComplaints(before, after)).toEqual([]);
});

test('an exit status of 0 does not hide a test that now fails', () => {
  expect(compare(ran('ok 1 - a\nnot ok 2 - b', true), ran('ok 1 - a\nok 2 - b', true)).newFailures).toEqual(['b']);
});

test.each([
  ['ok 1 - a\nok 2 - b', 'ok 1 - a\nok 2 - new', [{ test: 'b', how: 'gone' }]],
  ['ok 1 - a\nok 2 - b', 'ok 1 - a\nok 2 - b # SKIP', [{ test: 'b', how: 'skipped' }]],
  ['ok 1 - listens on 4101', 'ok 1 - listens on 5233', []],
  ['9 passing', '7 passing', [{ test: '2 tests of test', how: 'gone' }]],
  ['9 passing', '9 passing\n1 pending', [{ test: '1 test of test', how: 'skipped' }]],
  ['ok 1 - a\n# pass 9', 'ok 1 - a\nok 2 - new # SKIP\n# pass 10', []],
])('from %j to %j, the tests lost are %j', (before, after, lost) => {
  expect(lostTests(ran(after, true), ran(before, true))).toEqual(lost);
});

test('skipped subtests do not hide the tests that passed', () => {
  expect(resultsOf('Ran 200 tests in 1s\n\nOK (skipped=282)').counts.passed).toBe(200);
});

test.each([
  ['tests/test_a.py::Sum::test_zero', true],
  ['test_zero', true],
  ['tests/test_a.py::Sum::test_one', false],
])('a reason given for %s covers the lost test: %s', (name, isCovered) => {
  const lost = [{ test: 'tests.test_a.Sum › test_zero', how: 'fails' }];
  const findings = { commit: 'c', checks: [{ category: 'unit', status: 'passed', lost }] };
  expect(receiptOf(findings, [{ test: name, reason: 'It held the bug.' }]).passed).toBe(isCovered);
});

test('source under src/spec is no test, and a test there is one', () => {
  const paths = ['src/spec/parse.js', 'src/spec/parse.spec.js', 'spec/helper.rb', 'Acme.Tests/Data.cs', 'a/b_test.exs'];
  expect(paths.map(isTestPath)).toEqual([false, true, true, true, true]);
});

test('tests that passed are counted where a runner with failures gives no total of them', () => {
  const log = '  ✔ size › a\n  ✔ size › b (17ms)\n  ✘ [fail]: browser › c Rejected promise\n  ─\n\n  1 test failed\n';
  expect(resultsOf(log).counts).toMatchObject({ passed: 2, failed: 1 });
});

test('a runner that pads its columns is read, by our own patterns and by the lines that a recipe gives', () => {
  const log = ' sums  • ✘   (1 / 2)\n\n   FAIL  sums  "carries"\n\n  Total:     2\n  Passed:    1\n  Skipped:   0';
  const templates = { passed: 'Passed: {count}', failed: 'FAIL * "{name}"' };
  const counts = { passed: 1, failed: 1, skipped: 0 };

  expect(resultsOf(log)).toMatchObject({ counts, failed: ['sums  "carries"'] });
  expect(resultsOf(log, { templates })).toMatchObject({ counts, failed: ['carries'] });
});
