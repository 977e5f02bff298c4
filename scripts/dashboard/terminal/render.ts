import { plural } from '../../lib/text.ts';
import { duration } from '../../lib/time.ts';
import { type BatchSummary, type Dashboard, hasNotBegun } from '../dashboard.ts';
import * as words from '../words.ts';
import type { Work } from '../work.ts';
import { cell, columnFor, type Line, paint, type Span, type Style, styled, WIDTH, wrap } from './layout.ts';

const MAX_ROWS = 10;
const MAX_SUBJECT = 34;
const BAR = 30;
const SPARKS = '▁▂▃▄▅▆▇█';

export function renderTerminal(dashboard: Dashboard, hasColour: boolean): string {
  const now = new Date(dashboard.generated_at);
  const { runs, batches } = dashboard;
  const lines = [
    ...(hasNotBegun(dashboard) ? beginning(dashboard) : needs(dashboard)),
    ...section(
      ['Runs', String(runs.length)],
      firstOf(runs, (work) => run(work, now)),
    ),
    ...pullRequests(dashboard, now),
    ...time(dashboard),
    ...outcomes(dashboard, now),
    ...calibration(dashboard),
    ...cards(dashboard, now),
    ...restrictions(dashboard),
    ...batches.flatMap((summary) => batch(summary, now)),
  ];
  return lines.map((line) => paint(line, hasColour)).join('\n');
}

/** A heading and its indented lines, or nothing if there are no lines. */
function section([title, note = '']: [string, string?], lines: Line[]): Line[] {
  if (lines.length === 0) return [];
  return [[styled('bold', title), '  ', styled('dim', note)], ...lines.map((line) => ['  ', ...line]), []];
}

function firstOf<T>(items: T[], draw: (item: T) => Line[]): Line[] {
  const more = items.length - MAX_ROWS;
  const note = more > 0 ? [[styled('dim', `and ${more} more: name a repo, or use --json`)]] : [];
  return [...items.slice(0, MAX_ROWS).flatMap(draw), ...note];
}

/** Rows whose first cells line up. */
function table<T>(items: T[], label: (item: T) => string, rest: (item: T) => Line): Line[] {
  const columns = columnFor(items.slice(0, MAX_ROWS).map(label), MAX_SUBJECT);
  return firstOf(items, (item) => [[cell(label(item), columns), '  ', ...rest(item)]]);
}

function paragraph(text: string, maxLines: number, style?: Style): Line[] {
  return wrap(text, WIDTH - 4, maxLines).map((part) => ['  ', style ? styled(style, part) : part]);
}

function beginning(dashboard: Dashboard): Line[] {
  const ways = words.waysToBegin(dashboard);
  const columns = columnFor(
    ways.map(([command]) => command),
    WIDTH - 2,
  );
  const lines = ways.map(([command, does]) => [styled('cyan', cell(command, columns)), '  ', does]);
  return section(['No contributions yet', 'to begin, type in Claude Code:'], lines);
}

function needs({ needs, damaged }: Dashboard): Line[] {
  const waiting = firstOf(needs, (need) => [
    [
      styled(need.kind === 'error' ? 'red' : 'yellow', words.NEEDS[need.kind]),
      '  ',
      styled('bold', words.subject(need.repo, need.issue?.number)),
      `  ${need.issue?.title ?? ''}`,
    ],
    ...paragraph(words.reasonOf(need), 3),
    ...paragraph(need.command, 4, 'cyan'),
  ]);
  const broken = firstOf(damaged, ({ file, fault }) => {
    const [start = '', ...rest] = wrap(file, WIDTH - 11, 4);
    const name = [[styled('red', 'Damaged'), '  ', start], ...rest.map((part) => [' '.repeat(9), part])];
    return [...name, ...paragraph(`${fault}. What could not be read is left out below.`, 3)];
  });
  const fixing = damaged.length > 0 ? paragraph(words.FIX_DAMAGE, 1, 'cyan') : [];
  const lines = [...waiting, ...broken, ...fixing];
  return lines.length > 0 ? section(['Needs you'], lines) : [[styled('green', 'Nothing needs you now.')], []];
}

function run(work: Work, now: Date): Line[] {
  const { id, loop, repo, issue, scores, plateaued, caps } = work;
  const finals = scores.map(({ final }) => Math.round(final)).slice(-MAX_ROWS);
  const sparks = finals.map((final) => SPARKS[Math.round((final / 100) * (SPARKS.length - 1))]).join('');
  const listed = (label: string, names: string[], style: Style): Line[] =>
    names.length > 0 ? paragraph(`${label}: ${names.join(', ')}`, 2, style) : [];
  return [
    [styled('bold', words.subject(repo, issue?.number)), `  ${issue?.title ?? ''}`],
    ...paragraph(words.progressOf(work, now).join(' · '), 2),
    ...(finals.length > 0 ? [['  ', styled('cyan', sparks), ` ${finals.join(' → ')}`]] : []),
    ...listed('capped by', caps, 'yellow'),
    ...listed('plateaued', plateaued, 'yellow'),
    ...(id ? [['  ', styled('dim', `${id} · ${loop}`)]] : []),
  ];
}

function pullRequests({ pull_requests }: Dashboard, now: Date): Line[] {
  const rows = firstOf(pull_requests, ({ repo, number, url, turn, waiting, updated_at }) => [
    [
      styled('bold', words.subject(repo, number)),
      styled(turn === 'person' ? 'yellow' : 'cyan', `  ${words.TURNS[turn]}`),
      styled('dim', updated_at ? `  ${words.ago(updated_at, now)}` : ''),
    ],
    ...(waiting ? paragraph(waiting.reason, 2) : []),
    ...(waiting?.reason.includes(url) ? [] : paragraph(url, 1, 'dim')),
  ]);
  return section(['Open pull requests', String(pull_requests.length)], rows);
}

function time({ time }: Dashboard): Line[] {
  const total = time.reduce((sum, { seconds }) => sum + seconds, 0);
  const rows = table(
    time,
    ({ phase }) => phase,
    ({ seconds }) => [
      bar(seconds / (time[0]?.seconds || 1), 'cyan'),
      duration(seconds).padStart(10),
      styled('dim', words.percent(seconds / (total || 1)).padStart(6)),
    ],
  );
  return section(['Time by phase', duration(total)], rows);
}

function outcomes({ outcomes }: Dashboard, now: Date): Line[] {
  const counts = Object.entries(outcomes.counts);
  const columns = columnFor(
    counts.map(([outcome]) => outcome),
    MAX_SUBJECT,
  );
  const totals = counts.map(([outcome, count]) => [
    cell(outcome, columns),
    '  ',
    bar(count / (counts[0]?.[1] ?? 1), styleOf(outcome)),
    String(count).padStart(7),
  ]);
  const subjects = columnFor(outcomes.latest.map(words.outcomeSubject), MAX_SUBJECT);
  const latest = firstOf(outcomes.latest, (row) => [
    [
      cell(words.outcomeSubject(row), subjects),
      '  ',
      styled(styleOf(row.outcome), cell(row.outcome, columns + 2)),
      styled('dim', words.ago(row.closed_at, now)),
    ],
    ...(row.cost ? paragraph(words.costIn(row), 1, 'dim') : []),
  ]);
  return [...section(['Outcomes', words.mergeRate(outcomes)], totals), ...section(['Latest outcomes'], latest)];
}

function calibration({ calibration }: Dashboard): Line[] {
  const rows = table(
    calibration.bands,
    ({ from, to }) => `estimated ${Math.round(from * 100)} to ${words.percent(to)}`,
    ({ count, merged }) => [
      bar(merged / count, 'green'),
      `${words.percent(merged / count).padStart(5)} merged`,
      styled('dim', ` of ${count}`),
    ],
  );
  return section(['Estimated against actual merges', words.estimateAgainstActual(calibration)], rows);
}

function cards({ cards }: Dashboard, now: Date): Line[] {
  if (cards.total + cards.regressions === 0) return [];
  const latest = cards.latest_regressions.flatMap(({ repo, kind, ts, rule }) => [
    [repo, '  ', styled('yellow', words.REGRESSIONS[kind]), '  ', styled('dim', words.ago(ts, now))],
    ...paragraph(rule, 1),
  ]);
  return section(['Cards', plural(cards.regressions, 'regression')], [[words.cardCounts(cards)], ...latest]);
}

function restrictions(dashboard: Dashboard): Line[] {
  const rows = table(
    words.restrictions(dashboard),
    ({ repo }) => repo,
    ({ what, why }) => [cell(what, 27), styled('dim', why)],
  );
  return section(['Blocks and cooldowns'], rows);
}

function batch(summary: BatchSummary, now: Date): Line[] {
  const members = table(
    summary.members,
    ({ repo, issue }) => words.subject(repo, issue),
    ({ state }) => [state],
  );
  const stopped = summary.stopped ? wrap(summary.stopped, WIDTH - 2, 3).map((part) => [styled('dim', part)]) : [];
  return section([`Latest ${summary.kind}`, words.batchProgress(summary, now)], [...members, ...stopped]);
}

function bar(share: number, style: Style): Span {
  return styled(style, cell('▇'.repeat(Math.ceil(share * BAR)), BAR));
}

function styleOf(outcome: string): Style {
  if (outcome === 'merged') return 'green';
  return ['closed_no_merge', 'abandoned', 'suspicious_halt'].includes(outcome) ? 'red' : 'dim';
}
