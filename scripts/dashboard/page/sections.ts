import type { GraphSource } from '../../../schemas/types/graph.ts';
import type { NextStep } from '../../follow/account.ts';
import { printTarget } from '../../lib/repo.ts';
import { duration } from '../../lib/time.ts';
import type { BatchSummary, Dashboard } from '../dashboard.ts';
import { totalSeconds } from '../history.ts';
import type { Row } from '../rows.ts';
import * as words from '../words.ts';
import { calibrationChart, outcomeChart, phaseChart, scoreChart } from './charts.ts';
import { type Html, html, link, type Part } from './html.ts';
import { route } from './route.ts';

const MAX_ROWS = 50;

export function beginning(dashboard: Dashboard): Part {
  const ways = rows(words.waysToBegin(dashboard), ([command, does]) => ({
    head: html`<code>${command}</code>`,
    detail: does,
  }));
  return panel('No contributions yet', 'to begin, type in Claude Code', ways);
}

/** Only the first `inView` rows show, so that the next list begins within the first screen. */
export function list(title: string, note: string, all: Row[], graphs: GraphSource[], inView = MAX_ROWS): Part {
  const drawn = (some: Row[]): Html => html`<ul>${firstOf(some, (row) => item(row, graphs))}</ul>`;
  const rest = all.slice(inView);
  const more =
    rest.length > 0 && html`<details><summary class="more">${rest.length} more</summary>${drawn(rest)}</details>`;
  return panel(title, note, all.length > 0 && [drawn(all.slice(0, inView)), more]);
}

function item(
  { label, tone, subject, url, title, aside, reason, facts, steps, work }: Row,
  graphs: GraphSource[],
): Html {
  const graph = graphs.find(({ name }) => name === work?.loop);
  return html`<li class="item"><details>
    <summary><span class="what">${badge(label, tone)} <b>${subject}</b> <small>${aside.join(', ')}</small></span>
      <span class="title">${title}</span></summary>
    <div class="detail">
      ${reason.map((line) => html`<p>${line}</p>`)}
      ${steps.map(step)}
      ${url && html`<p>${link(`Open ${subject} on GitHub`, url)}</p>`}
      ${facts.length > 0 && html`<p class="quiet">${facts.join(' ')}</p>`}
      ${work && work.scores.length > 1 && scoreChart(work)}
      ${work && graph && route(work, graph)}
    </div></details></li>`;
}

/** The keyboard selects a field's text by reaching it, which needs no script. */
function step({ purpose, where, type }: NextStep): Html {
  return html`<label>To ${purpose}, in ${where}: <input readonly value="${type}"></label>`;
}

function badge(text: string, tone: Row['tone']): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function charts({ time, outcomes, calibration }: Dashboard): Part {
  const counts = Object.entries(outcomes.counts).map(([outcome, count]) => `${words.outcomeName(outcome)} ${count}`);
  const inAll = html`<p class="legend">In all: ${counts.join(' · ')}</p>`;
  return [
    panel('Outcomes by month', words.mergeRate(outcomes), outcomes.total > 0 && [outcomeChart(outcomes.months), inAll]),
    panel('Time by phase', `${duration(totalSeconds(time))} in all`, time.length > 0 && phaseChart(time)),
    panel(
      'Calibration',
      words.estimateAgainstActual(calibration),
      calibration.count > 0 && calibrationChart(calibration),
    ),
  ];
}

export function cards({ cards }: Dashboard, now: Date): Part {
  const latest = rows(cards.latest_regressions, ({ repo, kind, ts, rule }) => ({
    head: [repo, ' ', badge(words.REGRESSIONS[kind], 'warning')],
    aside: words.ago(ts, now),
    detail: rule,
  }));
  const body = cards.total + cards.regressions > 0 && [html`<p>${words.cardCounts(cards)}</p>`, latest];
  return panel('Cards', words.cardsBroken(cards), body);
}

export function restrictions(dashboard: Dashboard): Part {
  const table = rows(words.restrictions(dashboard), ({ repo, what, why }) => ({
    head: repo,
    aside: what,
    detail: why,
  }));
  return panel('Blocks and cooldowns', '', table);
}

export function batch(summary: BatchSummary, now: Date): Part {
  const members = rows(summary.members, ({ repo, issue, state }) => ({
    head: printTarget(repo, issue),
    aside: words.outcomeName(state),
  }));
  const stopped = summary.stopped && html`<p class="legend">${summary.stopped}</p>`;
  return panel(`Latest ${summary.kind}`, words.batchProgress(summary, now), [members, stopped]);
}

/** Left out when it has no body. */
function panel(title: string, note: string, body: Part): Part {
  return body && html`<section class="panel"><h2>${title} <small>${note}</small></h2>${body}</section>`;
}

function rows<T>(items: T[], rowOf: (item: T) => { head: Part; aside?: Part; detail?: Part }): Part {
  const row = (item: T): Html => {
    const { head, aside, detail } = rowOf(item);
    return html`<li><span>${head}</span><small>${aside}</small>${detail && html`<p class="quiet">${detail}</p>`}</li>`;
  };
  return items.length > 0 && html`<ul class="rows">${firstOf(items, row)}</ul>`;
}

function firstOf<T>(items: T[], draw: (item: T) => Html): Part {
  const more = items.length - MAX_ROWS;
  return [items.slice(0, MAX_ROWS).map(draw), more > 0 && html`<li class="quiet">${words.andMore(more)}</li>`];
}
