// What became of each test: by the runner's own reports where there are any, and else by its whole log.

import { RE2JS } from 're2js';
import type { TestResult } from '../../languages/language.ts';
import { fromLanguages } from '../../languages/languages.ts';
import { groupBy } from '../../lib/collections.ts';
import { oneLine, splitLines } from '../../lib/text.ts';
import type { Check } from '../check.ts';
import { readTap, readTicks, readTimedList } from './nested.ts';

export const RUNNERS = fromLanguages(({ runners }) => runners);

const MAX_LINE_LENGTH = 500;

/** As in `3 passed, 1 failed` and `# pass 3`. */
const COUNT =
  /(?<![\w/#.-])(\d+) (?:tests? )?(pass|fail|skip|pend|ignor)(?:ed|ped|ing)?\b|^[#ℹ] (pass|fail|skip)\w* +(\d+)$/g;
const COUNTS_OTHER_THINGS = /^\W*(?:Test Suites|Test Files|Snapshots|Suites|Asserts|assertions)\b/;
const SUMMARY = /^[\s=#ℹ✔✘]*(?:\d|(?:Tests?|test result|test cases|Result|ok \||FAILED \||pass|fail|skip\w*)\b)/;

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

/** Names by status. One that two tests have is there twice. */
export interface Results extends Record<TestResult['status'], string[]> {
  /** More than the names, where the runner gives totals and does not list every test. */
  counts: Counts;
}

interface Sources {
  reported?: TestResult[];
  /** For a runner that we do not know. */
  templates?: Exclude<Check['results'], string>;
}

export function resultsOf(log: string, { reported = [], templates }: Sources = {}): Results {
  const lines = linesOf(log);
  const totals = templates ? totalsByTemplates(lines, templates) : totalsIn(lines);
  const logged = (): TestResult[] => (templates ? testsByTemplates(lines, templates) : testsIn(lines, totals));
  // Where a command starts several runners, or one twice, a report may tell of only a part.
  const missesFailures =
    totals.failed > 0 && reported.every(({ status }) => status === 'passed' || status === 'skipped');
  const missed = missesFailures ? logged().filter(({ status }) => status === 'failed') : [];
  return tally(reported.length > 0 ? [...reported, ...missed] : logged(), totals);
}

export function tally(tests: TestResult[], totals?: Counts): Results {
  const byStatus = groupBy(tests, ({ status }) => status);
  const named = (status: TestResult['status']): string[] => byStatus.get(status)?.map(({ name }) => name) ?? [];
  const count = (status: keyof Counts): number => Math.max(named(status).length, totals?.[status] ?? 0);
  return {
    passed: named('passed'),
    failed: named('failed'),
    skipped: named('skipped'),
    unloaded: [...new Set(named('unloaded'))],
    counts: { passed: count('passed'), failed: count('failed'), skipped: count('skipped') },
  };
}

export function linesOf(log: string): string[] {
  return splitLines(log).map((line) => line.slice(0, MAX_LINE_LENGTH).trimEnd());
}

function testsIn(lines: string[], totals: Counts): TestResult[] {
  const ticks = readTicks(lines);
  const timed = readTimedList(lines);
  const isNodeTest =
    lines.some((line) => line.startsWith('ℹ tests ')) || timed.some(({ status }) => status !== 'passed');
  // Once a test has failed, some runners give no total of those that passed.
  const areTicksTests = ticks.length === totals.passed || (totals.passed === 0 && totals.failed > 0);
  const listed = isNodeTest ? timed : areTicksTests ? ticks : [];
  const known = RUNNERS.flatMap(({ lines: patterns = {}, read }) => [
    ...(read?.(lines) ?? []),
    ...withoutRepeatedFailures(capture(lines, patterns)),
  ]);
  return [...readTap(lines), ...listed, ...known];
}

type Matcher = { exec(line: string): (string | undefined)[] | null };

function capture(lines: string[], patterns: Partial<Record<TestResult['status'], Matcher>>): TestResult[] {
  return (Object.entries(patterns) as [TestResult['status'], Matcher][]).flatMap(([status, pattern]) =>
    lines.flatMap((line) => pattern.exec(line)?.[1] ?? []).map((name) => ({ name, status })),
  );
}

/** Many runners list their failures again at the end. */
function withoutRepeatedFailures(tests: TestResult[]): TestResult[] {
  const seen = new Set<string>();
  return tests.filter(({ name, status }) => status !== 'failed' || (!seen.has(name) && seen.add(name)));
}

function totalsIn(lines: string[]): Counts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const patterns = RUNNERS.flatMap(({ totals = [] }) => totals);
  for (const line of lines) {
    const groups = patterns.map((pattern) => pattern.exec(line)?.groups).find(Boolean);
    if (groups) {
      const { total = 0, failed = 0, errors = 0, skipped = 0 } = groups;
      counts.failed += Number(failed) + Number(errors);
      counts.skipped += Number(skipped);
      counts.passed += Number(total) - Number(failed) - Number(errors) - Number(skipped);
    } else if (SUMMARY.test(line) && !COUNTS_OTHER_THINGS.test(line)) {
      for (const [, before, word, firstWord = word, after] of line.matchAll(COUNT)) {
        counts[firstWord === 'pass' ? 'passed' : firstWord === 'fail' ? 'failed' : 'skipped'] += Number(
          before ?? after,
        );
      }
    }
  }
  // More skips than tests means that they are of subtests, which the total leaves out.
  return counts.passed < 0 ? { ...counts, passed: counts.passed + counts.skipped } : counts;
}

function testsByTemplates(lines: string[], templates: NonNullable<Sources['templates']>): TestResult[] {
  const matchers = Object.entries(templates).flatMap(([status, template]) =>
    template.includes('{name}') ? [[status, matcherOf(template)]] : [],
  );
  return capture(lines, Object.fromEntries(matchers));
}

function totalsByTemplates(lines: string[], templates: NonNullable<Sources['templates']>): Counts {
  const sum = (template = ''): number => {
    const found = template.includes('{count}') ? capture(lines, { passed: matcherOf(template) }) : [];
    return found.reduce((total, { name }) => total + Number(name), 0);
  };
  return { passed: sum(templates.passed), failed: sum(templates.failed), skipped: sum(templates.skipped) };
}

const WILDCARDS: Record<string, string> = { '{name}': '(.+?)', '{count}': String.raw`\b(\d+)`, '*': '.*' };

/** A template is a whole line. Runners pad their columns, so any run of spaces stands for any other. */
function matcherOf(template: string): Matcher {
  const parts = oneLine(template).split(/(\{name\}|\{count\}|\*)/);
  const source = parts.map((part, index) => (index % 2 === 1 ? WILDCARDS[part] : RE2JS.quote(part))).join('');
  const pattern = RE2JS.compile(source);
  return {
    exec(line) {
      const matcher = pattern.matcher(oneLine(line));
      return matcher.matches() ? [line, matcher.group(1) ?? undefined] : null;
    },
  };
}

/** A test's own name stands after its suites, and before any parameters. */
export function ownName(name: string): string {
  return (name.split(/ › | > |::|#/).at(-1) ?? name).replace(/\[.*| \(.*/, '');
}
