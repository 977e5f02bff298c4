// The report is Markdown, padded so that a terminal shows it as well as a page does.
import { cpus, totalmem } from 'node:os';
import { groupBy } from '../scripts/lib/collections.ts';
import type { Cost } from './costs.ts';
import type { Timing } from './timing.ts';

export interface Costing {
  name: string;
  cost: Cost;
  target?: Cost;
}

export interface Result {
  what: string;
  measure: string;
  measured: number;
  limit: number;
  isMet: boolean;
}

export interface Report {
  machine: string;
  targets: Result[];
  flows: Costing[];
  timings: Timing[];
}

const MEASURES: Record<keyof Cost, string> = {
  contractBytes: 'contract bytes',
  briefBytes: 'brief bytes',
  subagentBytes: 'subagent bytes',
  answers: 'answers',
  suiteRuns: 'suite runs',
  calls: 'CLI calls',
  files: 'files',
  requests: 'requests',
  polls: 'polls',
  points: 'points',
  nodes: 'nodes',
  comments: 'comments',
  charactersInView: 'characters in view',
  readBytes: 'bytes to read',
  times: '× `node -e 0`',
  megabytes: 'MB',
};
const COSTS = Object.keys(MEASURES) as (keyof Cost)[];

export function reportOf(flows: Costing[], timings: Timing[]): Report {
  const targets = [
    ...flows.flatMap(({ name, cost, target }) =>
      COSTS.flatMap((key) => against(name, MEASURES[key], cost[key], target?.[key])),
    ),
    ...timings.flatMap(({ name, input, wall, megabytes, target }) => [
      ...against(`${inCode(name)}, ${input}`, MEASURES.times, wall, target?.times),
      ...against(`${inCode(name)}, ${input}`, MEASURES.megabytes, megabytes, target?.megabytes),
    ]),
  ];
  const hardware = `${cpus().length} cores (${cpus()[0]?.model}), ${count(Math.round(totalmem() / 2 ** 30))} GB`;
  return { machine: `Node ${process.versions.node} on ${process.platform}, ${hardware}`, targets, flows, timings };
}

/** What was not measured has not met its target. */
function against(what: string, measure: string, measured = Number.NaN, limit?: number): Result[] {
  return limit === undefined ? [] : [{ what, measure, measured, limit, isMet: measured <= limit }];
}

/** One row for each flow that has a target, for each verb's closest call, and for every miss. */
export function toSummary(report: Report): string {
  const { targets, flows } = report;
  const isClosest = (target: Result): boolean =>
    target === targets.filter(({ what }) => verbOf(what) === verbOf(target.what)).toSorted(byCloseness)[0];
  const shown = targets.filter(
    (target) => !target.isMet || flows.some(({ name }) => name === target.what) || isClosest(target),
  );
  const rows = [...groupBy(shown, ({ what }) => what)].map(([what, own]) => [what, own.map(figureOf).join('; ')]);
  return `${headlineOf(report)}\n\n${table(['What', 'Measured (target)'], [], rows)}`;
}

function headlineOf({ machine, targets }: Report): string {
  return `${machine}. ${targets.filter(({ isMet }) => isMet).length} of ${targets.length} targets are met.`;
}

function verbOf(what: string): string | undefined {
  return /^`\w+/.exec(what)?.[0];
}

function byCloseness(one: Result, other: Result): number {
  return other.measured / other.limit - one.measured / one.limit;
}

function figureOf({ measured, measure, limit, isMet }: Result): string {
  const figure = `${count(measured)} ${measure} (${count(limit)})`;
  return isMet ? figure : `**${figure}, missed**`;
}

export function toMarkdown(report: Report): string {
  const { targets, flows, timings } = report;
  const costs = COSTS.filter((key) => flows.some(({ cost }) => cost[key] !== undefined));
  return [
    headlineOf(report),
    ...section('Targets', ['What', 'Measure'], ['Measured', 'At most', 'Met'], targets, (row) => [
      ...[row.what, row.measure, count(row.measured), count(row.limit), row.isMet ? 'yes' : '**NO**'],
    ]),
    ...section(
      'Flows',
      ['Flow'],
      costs.map((key) => MEASURES[key]),
      flows,
      ({ name, cost }) => [name, ...costs.map((key) => count(cost[key]))],
    ),
    ...section('Timings', ['Command', 'Input'], ['Wall', 'CPU', 'ms', 'MB'], byCommand(timings), (row) => [
      ...[inCode(row.name), row.input, `${count(row.wall)}×`, `${count(row.cpu)}×`],
      ...[count(row.milliseconds), count(Math.round(row.megabytes))],
    ]),
  ].join('\n\n');
}

function byCommand(timings: Timing[]): Timing[] {
  return timings.toSorted((one, other) => one.name.localeCompare(other.name));
}

function inCode(name: string): string {
  return name.replace(/^.*?(?= \(|$)/, '`$&`');
}

function section<T>(
  title: string,
  words: string[],
  figures: string[],
  rows: T[],
  cells: (row: T) => string[],
): string[] {
  return rows.length === 0 ? [] : [`### ${title}`, table(words, figures, rows.map(cells))];
}

function table(words: string[], figures: string[], rows: string[][]): string {
  const lines = [[...words, ...figures], ...rows];
  const widthOf = (column: number): number => Math.max(2, ...lines.map((line) => line[column]?.length ?? 0));
  const pad = (cell: string, column: number, filler = ' '): string =>
    column < words.length ? cell.padEnd(widthOf(column), filler) : cell.padStart(widthOf(column), filler);
  const [head = [], ...body] = lines.map((line) => line.map((cell, column) => pad(cell, column)));
  const rule = head.map((_, column) => pad(':', column, '-'));
  return [head, rule, ...body].map((line) => `| ${line.join(' | ')} |`).join('\n');
}

export function count(value: number | undefined): string {
  return value?.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 }) ?? '';
}
