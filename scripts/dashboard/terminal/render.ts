import { printTarget } from '../../lib/repo.ts';
import { duration } from '../../lib/time.ts';
import { type BatchSummary, type Dashboard, hasNotBegun } from '../dashboard.ts';
import { totalSeconds } from '../history.ts';
import { leadingRows, type Row } from '../rows.ts';
import * as words from '../words.ts';
import { cell, columnFor, command, type Line, paint, type Span, type Style, styled, WIDTH, wrap } from './layout.ts';

const MAX_ROWS = 10;
const MAX_SUBJECT = 34;
const BAR = 30;
const MAX_REASON_LINES = 4;
const TONES: Record<Row['tone'], Style> = { plain: 'cyan', good: 'green', warning: 'yellow', error: 'red' };

export function renderTerminal(dashboard: Dashboard, hasColour: boolean): string {
  const now = new Date(dashboard.generated_at);
  const { needs, pullRequests, underWay, ended } = leadingRows(dashboard);
  const calm = hasNotBegun(dashboard) ? beginning(dashboard) : [[styled('green', words.ALL_CALM)], []];
  const lines = [
    ...(needs.length > 0 ? section(['Needs you'], firstOf(needs, inFull)) : calm),
    ...section(
      ['Open pull requests', `${pullRequests.length}, ${words.lastSync(dashboard, now)}`],
      firstOf(pullRequests, inBrief),
    ),
    ...section(['Other work under way'], firstOf(underWay, inFull)),
    ...section(['Latest endings'], firstOf(ended, inFull)),
    ...outcomes(dashboard),
    ...time(dashboard),
    ...calibration(dashboard),
    ...cards(dashboard, now),
    ...restrictions(dashboard),
    ...dashboard.batches.flatMap((summary) => batch(summary, now)),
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
  const note = more > 0 ? [[styled('dim', words.andMore(more))]] : [];
  return [...items.slice(0, MAX_ROWS).flatMap(draw), ...note];
}

/** Rows whose first cells line up. */
function table<T>(items: T[], label: (item: T) => string, rest: (item: T) => Line): Line[] {
  const columns = columnFor(items.slice(0, MAX_ROWS).map(label), MAX_SUBJECT);
  return firstOf(items, (item) => [[cell(label(item), columns), '  ', ...rest(item)]]);
}

function paragraph(text: string, maxLines: number, style?: Style): Line[] {
  if (text === '') return [];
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

function heading({ label, tone, subject, title, aside }: Row): Line {
  const note = aside.length > 0 ? `  ${aside.join(', ')}` : '';
  return [styled(TONES[tone], label), '  ', styled('bold', subject), styled('dim', note), `  ${title ?? ''}`];
}

function inFull(row: Row): Line[] {
  return [
    heading(row),
    ...row.reason.slice(0, MAX_REASON_LINES).flatMap((line) => paragraph(line, 3)),
    ...paragraph(row.facts.join(' '), 3, 'dim'),
    ...row.steps.flatMap(({ purpose, where, type }) => [[`  To ${purpose}, in ${where}:`], ['    ', command(type)]]),
  ];
}

/** One that needs the person has been told in full above. */
function inBrief(row: Row): Line[] {
  return [heading(row), ...(row.tone === 'plain' ? paragraph(row.reason.join(' '), 2) : [])];
}

function outcomes({ outcomes }: Dashboard): Line[] {
  const counts = Object.entries(outcomes.counts);
  const rows = table(
    counts,
    ([outcome]) => words.outcomeName(outcome),
    ([outcome, count]) => [
      bar(count / (counts[0]?.[1] ?? 1), outcome === 'merged' ? 'green' : 'dim'),
      String(count).padStart(7),
    ],
  );
  return section(['Outcomes', words.mergeRate(outcomes)], rows);
}

function time({ time }: Dashboard): Line[] {
  const total = totalSeconds(time);
  const rows = table(
    time,
    ({ phase }) => words.phaseName(phase),
    ({ seconds }) => [
      bar(seconds / (time[0]?.seconds || 1), 'cyan'),
      duration(seconds).padStart(10),
      styled('dim', words.percent(seconds / (total || 1)).padStart(6)),
    ],
  );
  return section(['Time by phase', duration(total)], rows);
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
  return section(['Cards', words.cardsBroken(cards)], [[words.cardCounts(cards)], ...latest]);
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
    ({ repo, issue }) => printTarget(repo, issue),
    ({ state }) => [words.outcomeName(state)],
  );
  const stopped = summary.stopped ? wrap(summary.stopped, WIDTH - 2, 3).map((part) => [styled('dim', part)]) : [];
  return section([`Latest ${summary.kind}`, words.batchProgress(summary, now)], [...members, ...stopped]);
}

function bar(share: number, style: Style): Span {
  return styled(style, cell('▇'.repeat(Math.ceil(share * BAR)), BAR));
}
