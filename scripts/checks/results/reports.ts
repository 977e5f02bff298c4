// The files in which runners report on each test. A stranger's code writes them.
import { Parser } from 'htmlparser2';
import type { TestResult } from '../../languages/language.ts';
import { splitLines } from '../../lib/text.ts';
import { readTap } from './nested.ts';

// biome-ignore lint/suspicious/noExplicitAny: any runner's JSON, of which only the parts that are there get used
type Json = any;

/** JUnit XML, TRX, TAP, or the JSON of a usual runner. Anything else holds no test. */
export function readReport(text: string): TestResult[] {
  const report = text.trimStart();
  if (report.startsWith('<')) return readXml(report);
  if (!report.startsWith('{')) return readTap(splitLines(text));
  try {
    return readJson(JSON.parse(report));
  } catch {
    // It was cut short, or has another shape. The log is read instead.
    return [];
  }
}

function readXml(xml: string): TestResult[] {
  const tests: TestResult[] = [];
  let open: TestResult | undefined;
  const onopentag = (
    tag: string,
    { name, classname, message, status, testName, outcome }: Record<string, string>,
  ): void => {
    if (tag === 'UnitTestResult') tests.push(resultOf([testName], outcome));
    if (tag === 'testcase') {
      open = resultOf([classname, name], status === 'notrun' || status === 'disabled' ? status : 'passed');
      tests.push(open);
    }
    if (open && tag === 'skipped') open.status = 'skipped';
    if (open && /^(?:failure|error)$/.test(tag)) open.status = message === 'collection failure' ? 'unloaded' : 'failed';
  };
  const onclosetag = (tag: string): void => {
    if (tag === 'testcase') open = undefined;
  };
  new Parser({ onopentag, onclosetag }, { xmlMode: true }).end(xml);
  return tests;
}

function readJson({
  testResults = [],
  examples = [],
  results,
  passes = [],
  failures = [],
  pending = [],
}: Json): TestResult[] {
  const titled = (tests: Json, status: string): TestResult[] =>
    tests.map((test: Json) => resultOf([test.fullTitle], status));
  return [
    ...testResults.flatMap(testsOfFile),
    ...examples.map(({ full_description, status }: Json) => resultOf([full_description], status)),
    ...(results?.tests ?? []).map(({ name, status }: Json) => resultOf([name], status)),
    ...titled(passes, 'passed'),
    ...titled(failures, 'failed'),
    ...titled(pending, 'skipped'),
  ];
}

function testsOfFile({ name, status, assertionResults }: Json): TestResult[] {
  const tests: TestResult[] = assertionResults.map((test: Json) => resultOf([name, test.fullName], test.status));
  const failedByItself = status === 'failed' && tests.every((test) => test.status !== 'failed');
  return failedByItself ? [...tests, { name: String(name), status: 'unloaded' }] : tests;
}

function resultOf(parts: unknown[], word: unknown): TestResult {
  const name = parts.flatMap((part) => String(part ?? '').trim() || []).join(' › ');
  if (/^passed$/i.test(String(word))) return { name, status: 'passed' };
  return { name, status: /^(?:failed|error|timeout|aborted)$/i.test(String(word)) ? 'failed' : 'skipped' };
}
