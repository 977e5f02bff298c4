// Each chart carries its figures as text too, for those who cannot see it.

import { duration } from '../../lib/time.ts';
import { PUBLISHABLE } from '../../review/iteration.ts';
import type { PhaseTime } from '../history.ts';
import type { Calibration, Month } from '../tally.ts';
import { percent, phaseName } from '../words.ts';
import type { Work } from '../work.ts';
import { type Html, html, round } from './html.ts';

const MONTH_NAMES = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const MAX_POINTS = 10;

export function scoreChart(work: Work): Html {
  const scores = work.scores.slice(-MAX_POINTS);
  const slots = Math.max(2, scores.length, Math.min(MAX_POINTS, work.max_iterations ?? 0));
  const floor = Math.min(50, ...scores.map(({ final }) => Math.floor(final / 10) * 10));
  const x = (index: number): number => round(40 + (index * 244) / (slots - 1));
  const y = (score: number): number => round(84 - ((score - floor) * 66) / (100 - floor));
  const points = scores.map(({ final }, index) => `${x(index)},${y(final)}`).join(' ');
  const point = ({ raw, final }: (typeof scores)[number], index: number): Html =>
    html`<circle class="${final < raw ? 'capped' : 'point'}" cx="${x(index)}" cy="${y(final)}" r="4">
      <title>${final < raw ? `${final}, capped from ${raw}` : final}</title></circle>
      <text class="value" x="${x(index)}" y="${y(final) - 9}">${final}</text>`;
  const first = scores[0]?.iteration ?? 1;
  const label = `Score by iteration: ${scores.map(({ final }) => final).join(', ')}. Publishing needs ${PUBLISHABLE}.`;
  return html`<svg class="chart" viewBox="0 0 300 106" role="img" aria-label="${label}">
    <path class="axis" d="M24 90H300"/>
    <path class="guide" d="M24 ${y(PUBLISHABLE)}H300"/>
    <text x="8" y="${y(PUBLISHABLE) + 4}">${PUBLISHABLE}</text>
    ${Array.from({ length: slots }, (_, index) => html`<text x="${x(index)}" y="104">${first + index}</text>`)}
    <polyline class="trend" points="${points}"/>
    ${scores.map(point)}
  </svg>`;
}

export function phaseChart(phases: PhaseTime[]): Html {
  const longest = phases[0]?.seconds || 1;
  return html`<table class="bars">${phases.map(
    ({ phase, seconds }) => html`<tr><th scope="row">${phaseName(phase)}</th>
      <td><i style="width:${percent(seconds / longest)}"></i></td><td>${duration(seconds)}</td></tr>`,
  )}</table>`;
}

export function outcomeChart(months: Month[]): Html {
  const totalOf = ({ merged, closed, other }: Month): number => merged + closed + other;
  const tallest = Math.max(1, ...months.map(totalOf));
  const column = (month: Month): Html => {
    const label = `${month.month}: ${month.merged} merged, ${month.closed} closed, ${month.other} other`;
    const parts = (['other', 'closed', 'merged'] as const).filter((kind) => month[kind] > 0);
    return html`<div role="img" aria-label="${label}" title="${label}">
      <b>${totalOf(month) > 0 && compact(totalOf(month))}</b>
      ${parts.map((kind) => html`<i class="${kind}" style="height:${round((month[kind] / tallest) * 150)}px"></i>`)}
      <span>${MONTH_NAMES[Number(month.month.slice(5)) - 1]}</span></div>`;
  };
  return html`<div class="columns">${months.map(column)}</div>
    <p class="legend"><i class="merged"></i>merged <i class="closed"></i>closed <i class="other"></i>open or other</p>`;
}

export function calibrationChart({ bands, count: total }: Calibration): Html {
  const x = (share: number): number => round(46 + share * 290);
  const y = (share: number): number => round(176 - share * 160);
  const described = bands.map(({ count, estimated, merged }) => {
    const label = `Estimated ${percent(estimated / count)}, merged ${merged} of ${count}`;
    return {
      label,
      left: x(estimated / count),
      top: y(merged / count),
      radius: round(3 + 10 * Math.sqrt(count / total)),
    };
  });
  const dots = described.map(
    ({ label, left, top, radius }) =>
      html`<circle class="point" cx="${left}" cy="${top}" r="${radius}"><title>${label}</title></circle>`,
  );
  const summary = described.map(({ label }) => label).join('. ');
  return html`<svg class="chart" viewBox="0 0 354 216" role="img" aria-label="${summary}">
    ${[0, 0.5, 1].map(
      (share) => html`<path class="axis" d="M46 ${y(share)}H336"/>
        <text x="27" y="${y(share) + 4}">${percent(share)}</text>
        <text x="${x(share)}" y="196">${percent(share)}</text>`,
    )}
    <path class="guide" d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}"/>
    ${dots}
    <text x="191" y="212">estimated chance of a merge</text>
    <text transform="translate(8 96) rotate(-90)">merged</text>
  </svg>
  <p class="legend">On the dashed line, estimates were right. Larger dots hold more pull requests.</p>`;
}

function compact(count: number): string {
  return count < 1000 ? String(count) : `${Math.round(count / 1000)}k`;
}
