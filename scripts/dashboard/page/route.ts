// A run's place in its graph: the nodes in a row, with an arc for each way back and each way on from where it stands.
import type { GraphSource } from '../../../schemas/types/graph.ts';
import type { Work } from '../work.ts';
import { type Html, html, round } from './html.ts';

const LENGTH = 440;
const BASE = 34;

export function route({ node: current, skipped }: Work, graph: GraphSource): Html | undefined {
  const nodes = Object.entries(graph.nodes);
  const ids = nodes.map(([id]) => id);
  const here = ids.indexOf(current ?? '');
  if (here < 0) return undefined;
  const x = (index: number): number => round(10 + (index * (LENGTH - 20)) / Math.max(1, ids.length - 1));
  const arcs = nodes.flatMap(([, { on = {} }], from) =>
    [...new Set(Object.values(on))]
      .map((target) => ids.indexOf(target))
      .filter((to) => to < from || (from === here && to > from))
      .map((to) => {
        const rise = round(Math.min(30, 5 + Math.abs(x(to) - x(from)) / 5));
        const reach = round(Math.abs(x(to) - x(from)) / 2);
        const path = `M${x(from)} ${BASE}A${reach} ${rise} 0 0 ${Number(to > from)} ${x(to)} ${BASE}`;
        return html`<path class="${from === here ? 'way-on' : 'way-back'}" d="${path}"/>`;
      }),
  );
  const classOf = (id: string, index: number): string => {
    if (index === here) return 'here';
    return skipped.includes(id) ? 'skipped' : index < here ? 'behind' : 'ahead';
  };
  const dot = (id: string, index: number): Html =>
    html`<circle class="${classOf(id, index)}" cx="${x(index)}" cy="${BASE}" r="${index === here ? 6 : 3.2}">
      <title>${id}</title></circle>`;
  const name = ([id, { actor }]: (typeof nodes)[number], index: number): Html => {
    const label = html`${id} <small>${skipped.includes(id) ? 'skipped' : actor}</small>`;
    return html`<li class="${classOf(id, index)}" aria-current="${index === here ? 'step' : 'false'}">${label}</li>`;
  };
  const anchor = x(here) < 60 ? 'start' : x(here) > LENGTH - 60 ? 'end' : 'middle';
  const position = `${current}, node ${here + 1} of ${ids.length}`;
  return html`<svg class="route" viewBox="0 0 ${LENGTH} 60" role="img" aria-label="At ${position} in ${graph.name}">
    ${arcs}<path class="axis" d="M10 ${BASE}H${LENGTH - 10}"/>
    ${ids.map(dot)}
    <text class="value" x="${x(here)}" y="56" style="text-anchor:${anchor}">${current}</text>
  </svg>
  <details><summary>Every node of ${graph.name}</summary>
    <ol class="nodes">${nodes.map(name)}</ol>
    <p class="quiet">From here: ${waysOn(graph.nodes[current ?? '']?.on)}</p>
  </details>`;
}

function waysOn(edges: Record<string, string> = {}): string {
  return (
    Object.entries(edges)
      .map(([outcome, target]) => `${outcome} → ${target}`)
      .join(', ') || 'the end'
  );
}
