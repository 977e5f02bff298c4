import type { GraphSource } from '../../../schemas/types/graph.ts';
import { readPluginFile } from '../../lib/plugin.ts';
import { type Dashboard, hasNotBegun } from '../dashboard.ts';
import { leadingRows } from '../rows.ts';
import { ALL_CALM, lastSync, percent } from '../words.ts';
import { type Html, html, stylesheet } from './html.ts';
import * as sections from './sections.ts';

/** The page has no script and loads nothing, and the browser is told to hold it to that. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'";

const NEEDS_IN_VIEW = 3;

export function renderPage(dashboard: Dashboard, graphs: GraphSource[]): string {
  const { repo, generated_at, batches } = dashboard;
  const now = new Date(generated_at);
  const title = repo ? `Contributions to ${repo}` : 'Contributions';
  const { needs, pullRequests, underWay, ended } = leadingRows(dashboard);
  const calm = hasNotBegun(dashboard) ? sections.beginning(dashboard) : html`<p class="panel calm">${ALL_CALM}</p>`;
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title} · superhuman</title>
    ${['page.css', 'charts.css'].map((file) => stylesheet(readPluginFile('scripts/dashboard/page', file)))}
    </head><body>
    <header><div><h1>${title}</h1>
      <p class="quiet">superhuman · ${generated_at.slice(0, 16).replace('T', ' ')} UTC</p></div>
      ${!hasNotBegun(dashboard) && headlines(dashboard)}</header>
    <main>
      <div class="grid lead">
        ${sections.list('Needs you', '', needs, graphs, NEEDS_IN_VIEW) || calm}
        ${sections.list('Open pull requests', lastSync(dashboard, now), pullRequests, graphs)}
        ${sections.list('Other work under way', '', underWay, graphs)}
        ${sections.list('Latest endings', '', ended, graphs)}
      </div>
      <div class="grid charts">${sections.charts(dashboard)}</div>
      <div class="lists">
        ${sections.cards(dashboard, now)}
        ${sections.restrictions(dashboard)}
        ${batches.map((batch) => sections.batch(batch, now))}
      </div>
    </main></body></html>
  `.markup;
}

function headlines({ runs, pull_requests, outcomes }: Dashboard): Html {
  const figures = {
    'under way': runs.length,
    [pull_requests.length === 1 ? 'open PR' : 'open PRs']: pull_requests.length,
    merged: outcomes.counts.merged ?? 0,
    'merge rate': outcomes.merge_rate === null ? '–' : percent(outcomes.merge_rate),
  };
  const terms = Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return html`<dl>${terms}</dl>`;
}
