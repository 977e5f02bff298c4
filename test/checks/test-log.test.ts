import { expect, test } from 'vitest';
import { resultsOf } from '../../scripts/checks/results/results.ts';
import { excerptOf, failingTests, failureIn, whyNotStarted } from '../../scripts/checks/test-log.ts';
import { CappedOutput } from '../../scripts/exec/sandbox/process.ts';

test.each([
  ['pytest', 'FAILED tests/test_a.py::T::test_bad[a b] - assert 1 == 2', 'tests/test_a.py::T::test_bad[a b]'],
  ['pytest without a summary', '===== FAILURES =====\n_____ T.test_bad _____\n_ _ _ _ _', 'T.test_bad'],
  ['unittest', 'FAIL: test_bad (tests.test_a.T.test_bad)', 'test_bad (tests.test_a.T.test_bad)'],
  ['Jest', '  ● Console\n  ● outer › bad\r\n  ● outer › bad', 'outer › bad'],
  ['Vitest', ' FAIL  tests/a.test.js > outer > bad', 'tests/a.test.js > outer > bad'],
  ['Mocha', '    1) bad\n\n  1 failing\n\n  1) outer\n       bad:\n     SyntaxError: no', 'outer › bad'],
  ['TAP', 'not ok 1 - later # TODO\n    not ok 2 - bad', 'bad'],
  ['node:test', '✖ bad (1.2ms)\n✖ failing tests:\n✖ bad (1.2ms)', 'bad'],
  ['Go', '    --- FAIL: TestAdd/zero (0.00s)', 'TestAdd/zero'],
  ['Cargo', 'test tests::adds ... FAILED', 'tests::adds'],
  ['CTest', 'The following tests FAILED:\n\t 16 - compare_tests (SEGFAULT)', 'compare_tests'],
  ['Surefire', '[ERROR] com.acme.AddTest.adds -- Time elapsed: 0.01 s <<< FAILURE!', 'com.acme.AddTest.adds'],
  ['Gradle', 'AddTest > adds() FAILED', 'AddTest > adds()'],
  ['RSpec', 'rspec ./spec/add_spec.rb:4 # Add adds', 'Add adds'],
  ['an older Surefire', '[ERROR] adds(com.acme.AddTest)  Time elapsed: 0 s  <<< FAILURE!', 'adds(com.acme.AddTest)'],
  ['Minitest', '  1) Failure:\nAddTest#test_adds [test/add_test.rb:5]:', 'AddTest#test_adds'],
  ['test-unit', 'Failure: test_adds(AddTest)', 'test_adds(AddTest)'],
  ['test-unit, by an error', 'Error: test_adds(AddTest): NameError: no sum (Add)', 'test_adds(AddTest)'],
  ['Meson', ' 5/16 add:unit / adds      FAIL            0.06s   exit status 1', 'add:unit / adds'],
])('names the test that failed under %s', (_, log, name) => {
  expect(failingTests(log)).toEqual([name]);
});

test.each([
  ["/usr/bin/env: 'pytest': No such file or directory", 'missing'],
  ['bundler: command not found: rubocop', 'missing'],
  ["Could not find gem 'rake' in locally installed gems.", 'missing'],
  ['[ERROR] Unresolveable build extension: Plugin a:b:1 or one of its dependencies could not be resolved', 'missing'],
  ["    fatal: unable to access 'https://example.com/hooks/': Proxy CONNECT aborted", 'missing'],
  ["kernel_require.rb:85:in `require': add.rb:19: syntax error, unexpected `end' (SyntaxError)", 'syntax'],
  ['0 examples, 0 failures, 1 error occurred outside of examples', 'collected'],
  ["Usage Error: Couldn't find the node_modules state file - running an install might help", 'missing'],
  ['sh: 1: jest: not found', 'missing'],
  ["ERROR collecting tests/test_a.py\nE   ModuleNotFoundError: No module named 'a'", 'import'],
  ['ERROR: test_a (unittest.loader._FailedTest.test_a)\nImportError: Failed to import test module', 'import'],
  ["# SyntaxError: Unexpected token '=>'\nnot ok 1 - /repo/a.test.js", 'syntax'],
  ['error[E0425]: cannot find function `sum` in this scope', 'compile'],
  ["add.c:3:9: error: too many arguments to function 'add'", 'compile'],
  ['FAIL\texample.com/add [build failed]', 'compile'],
  ['  ● Test suite failed to run', 'collected'],
  ['===== no tests ran in 0.01s =====', 'no test'],
  ['No test files found, exiting with code 1', 'no test'],
])('%j is a test that never started', (log, cause) => {
  expect(whyNotStarted(log).clause).toContain(cause);
});

test.each([
  ['# { total: 184, pass: 184 }', { passed: 184, failed: 0, skipped: 0 }],
  ['# { total: 9, pass: 5, fail: 1, skip: 3 }', { passed: 5, failed: 1, skipped: 3 }],
])("counts node-tap's tests from %s", (log, counts) => {
  expect(resultsOf(`Asserts:  184 pass  0 fail\n\n${log}\n`).counts).toEqual(counts);
});

test('an excerpt shows the failure although a long table follows it', () => {
  expect(excerptOf(`  ● adds\n    expected 3\n${'file | 100\n'.repeat(2000)}`, 'adds')).toContain('expected 3');
});

test("a failure's report begins at no passing namesake, and is more than a closing summary", () => {
  const detail = '  wanted: 3\n'.repeat(50);
  expect(failureIn(`ok 1 - throws: a\nnot ok 2 - throws\n${detail}`, 'inc › throws', 100)).toMatch(/^not ok 2/);
  const pytest = `${detail}>   assert add(1, 2) == 3\nFAILED test_a.py::test_add\n1 failed`;
  expect(failureIn(pytest, 'test_a › test_add', 100)).toContain('assert add(1, 2)');
  expect(failureIn(`def test_add():\n${pytest}`, 'test_add', 200)).toContain('assert add(1, 2)');
});

test('output loses its colours, and keeps a character that arrives in two pieces', () => {
  const output = new CappedOutput();
  for (const byte of Buffer.from('\u001b[31m● bad\u001b[0m')) output.add(Buffer.from([byte]));
  expect(output.text()).toBe('● bad');
});
