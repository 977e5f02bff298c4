import type { Graph, GraphNode } from './graph.ts';

export interface Outline {
  nodes: { id: string; actor: GraphNode['actor']; required: boolean }[];
  edges: { from: string; to: string; on: string }[];
}

const SHAPES: Record<GraphNode['actor'], [string, string]> = {
  code: ['[', ']'],
  agent: ['([', '])'],
  human: ['{{', '}}'],
};

export function outline(graph: Graph): Outline {
  const nodes = [...graph.nodes.values()];
  return {
    nodes: nodes.map(({ id, actor, required = false }) => ({ id, actor, required })),
    edges: nodes.flatMap(({ id, on }) => Object.entries(on).map(([outcome, to]) => ({ from: id, to, on: outcome }))),
  };
}

export function mermaid({ nodes, edges }: Outline): string {
  // The prefix keeps an id from colliding with one of Mermaid's keywords, such as `end`.
  const key = (id: string): string => `n_${id.replaceAll('-', '_')}`;
  return [
    'flowchart TD',
    ...nodes.map(({ id, actor, required }) => {
      const [open, close] = SHAPES[actor];
      return `  ${key(id)}${open}"${id} (${actor}${required ? ', required' : ''})"${close}`;
    }),
    ...edges.map(({ from, to, on }) => `  ${key(from)} -->${on === 'done' ? '' : `|${on}|`} ${key(to)}`),
  ].join('\n');
}
