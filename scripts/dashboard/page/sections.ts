import type { GraphSource } from '../../../schemas/types/graph.ts';
import { plural } from '../../lib/text.ts';
import { duration } from '../../lib/time.ts';
import type { BatchSummary, Dashboard } from '../dashboard.ts';
import * as words from '../words.ts';
import type { Work } from '../work.ts';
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

export function needs({ needs, damaged }: Dashboard): Part {
  const item = (label: Html, title: Part, reason: string, command: string): Html =>
    html`<li class="need">${label}
      <div><h3>${title}</h3><p>${reason}</p></div><code>${command}</code></li>`;
  if (needs.length + damaged.length === 0) return html`<p class="panel calm">Nothing needs you now.</p>`;
  return html`<section><h2>Needs you</h2><ul class="needs">
    ${firstOf(needs, (need) => item(badge(words.NEEDS[need.kind], need.kind === 'error' ? 'error' : 'warning'), heading(need), words.reasonOf(need), need.command))}
    ${firstOf(damaged, ({ file, fault }) => item(badge('Damaged', 'error'), file, `${fault}. What could not be read is left out below.`, words.FIX_DAMAGE))}
  </ul></section>`;
}

export function runs({ runs }: Dashboard, graphs: GraphSource[], now: Date): Part {
  const tile = (work: Work): Html => {
    const graph = graphs.find(({ name }) => name === work.loop);
    return html`<li class="panel run">${work.id && html`<small>${work.id}</small>`}<h3>${heading(work)}</h3>
      <p class="quiet"><i class="dot ${work.status}"></i>${words.progressOf(work, now).join(' · ')}</p>
      ${work.scores.length > 0 ? scoreChart(work) : html`<p class="unscored">Not scored yet</p>`}
      <p class="tags">${work.caps.map((cap) => badge(`capped by ${cap}`, 'warning'))}
        ${work.plateaued.map((dimension) => badge(`${dimension} has plateaued`, 'plain'))}</p>
      ${graph && route(work, graph)}</li>`;
  };
  return runs.length > 0 && html`<section><h2>Runs</h2><ul class="grid">${firstOf(runs, tile)}</ul></section>`;
}

export function pullRequests({ pull_requests }: Dashboard, now: Date): Part {
  const table = rows(pull_requests, ({ repo, number, url, turn, waiting, updated_at }) => ({
    head: [
      link(words.subject(repo, number), url),
      ' ',
      badge(words.TURNS[turn], turn === 'person' ? 'warning' : 'plain'),
    ],
    aside: updated_at && words.ago(updated_at, now),
    detail: waiting?.reason,
  }));
  return panel('Open pull requests', '', table);
}

export function charts({ time, outcomes, calibration }: Dashboard): Part {
  const total = time.reduce((sum, { seconds }) => sum + seconds, 0);
  return [
    panel('Outcomes by month', words.mergeRate(outcomes), outcomes.total > 0 && outcomeChart(outcomes.months)),
    panel('Time by phase', `${duration(total)} in all`, time.length > 0 && phaseChart(time)),
    panel(
      'Calibration',
      words.estimateAgainstActual(calibration),
      calibration.count > 0 && calibrationChart(calibration),
    ),
  ];
}

export function latestOutcomes({ outcomes }: Dashboard, now: Date): Part {
  const counts = Object.entries(outcomes.counts).map(([outcome, count]) => `${count} ${outcome}`);
  const latest = rows(outcomes.latest, (row) => ({
    head: link(words.outcomeSubject(row), row.pr_url),
    aside: `${row.outcome} · ${words.ago(row.closed_at, now)}`,
    detail: words.costIn(row),
  }));
  return panel('Latest outcomes', '', latest && [latest, html`<p class="legend">In all: ${counts.join(', ')}.</p>`]);
}

export function cards({ cards }: Dashboard, now: Date): Part {
  const latest = rows(cards.latest_regressions, ({ repo, kind, ts, rule }) => ({
    head: [repo, ' ', badge(words.REGRESSIONS[kind], 'warning')],
    aside: words.ago(ts, now),
    detail: rule,
  }));
  const body = cards.total + cards.regressions > 0 && [html`<p>${words.cardCounts(cards)}</p>`, latest];
  return panel('Cards', plural(cards.regressions, 'regression'), body);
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
    head: words.subject(repo, issue),
    aside: state,
  }));
  const stopped = summary.stopped && html`<p class="legend">${summary.stopped}</p>`;
  return panel(`Latest ${summary.kind}`, words.batchProgress(summary, now), [members, stopped]);
}

function badge(text: string, tone: 'plain' | 'warning' | 'error'): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

function heading({ repo, issue }: Pick<Work, 'repo' | 'issue'>): Html {
  return html`${link(words.subject(repo, issue?.number), issue?.url)} <span>${issue?.title}</span>`;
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
  return [
    items.slice(0, MAX_ROWS).map(draw),
    more > 0 && html`<li class="quiet">and ${more} more: name a repo, or use --json</li>`,
  ];
}
