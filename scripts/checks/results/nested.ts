// TAP, and the lists with ticks that many runners print. Both give a suite's line after those of its tests.
import type { TestResult } from '../../languages/language.ts';

const TAP = /^( *)(not ok|ok)(?= \d| - )(?: \d+)?(?: -)? ?(.*?)(?: +# *(skip|todo|time=).*)?$/i;
/** The time tells node:test from a linter, which marks its complaints alike. */
const TIMED = /^( *)([✔✖﹣▶⚠]) (.+?) \([\d.]+ms\)( # .*)?$/;
const TICKED = /^\s*[✓✔√] (.+?)(?: \([\d.]+ ?m?s\))?$/;
/** Runners report a file that would not load as if it were a test. */
const FILE = /^\S+\.[cm]?[jt]sx?$/;

interface Line extends TestResult {
  depth: number;
}

export function readTap(lines: string[]): TestResult[] {
  return nest(
    lines.flatMap((line, index): Line[] => {
      const [, indent = '', result, name = '', directive = ''] = TAP.exec(line) ?? [];
      if (!result) return [];
      const isEmptySuite = /^ *type: 'suite'$/.test(lines[index + 3] ?? '');
      const isOff = /skip|todo/i.test(directive) || (isEmptySuite && result === 'ok');
      return [{ name, depth: indent.length, status: isOff ? 'skipped' : result === 'ok' ? 'passed' : 'failed' }];
    }),
  );
}

export function readTimedList(lines: string[]): TestResult[] {
  let isRecap = false;
  return nest(
    lines.flatMap((line): Line[] => {
      const [, indent = '', mark, name = '', directive] = TIMED.exec(line) ?? [];
      isRecap = line === '✖ failing tests:' || (isRecap && (!mark || mark === '✖'));
      if (!mark || isRecap) return [];
      return [{ name, depth: indent.length, status: directive ? 'skipped' : mark === '✖' ? 'failed' : 'passed' }];
    }),
  );
}

/** Build tools tick their steps too, so these count only if the runner's total agrees. */
export function readTicks(lines: string[]): TestResult[] {
  return lines.flatMap((line) => TICKED.exec(line)?.[1] ?? []).map((name) => ({ name, status: 'passed' }));
}

/** A suite lends its name to its tests. It stays as a result only if it failed and none of them did. */
function nest(lines: Line[]): TestResult[] {
  const open: Line[] = [];
  for (const line of lines) {
    const inner = open.splice(open.findLastIndex(({ depth }) => depth <= line.depth) + 1);
    for (const { name, status } of inner) open.push({ name: `${line.name} › ${name}`, status, depth: line.depth });
    const isOwnFailure = line.status === 'failed' && inner.every(({ status }) => status !== 'failed');
    if (inner.length === 0 || isOwnFailure) open.push(line);
  }
  return open.map(({ name, status }) => ({
    name,
    status: status === 'failed' && FILE.test(name) ? 'unloaded' : status,
  }));
}
