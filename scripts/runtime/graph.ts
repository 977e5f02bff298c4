import { readdirSync } from 'node:fs';
import { parse as parsePath } from 'node:path';
import { parse as parseYaml } from 'yaml';
import type { NodeSource } from '../../schemas/types/graph.ts';
import { compiledOnce } from '../lib/cache.ts';
import { Failure } from '../lib/errors.ts';
import { pluginPath, readPluginFile } from '../lib/plugin.ts';
import { compileGraph } from './compile.ts';
import type { Brief, Hook, Registry } from './hook.ts';

export type Named<T> = T & { name: string };

export interface GraphNode extends Omit<NodeSource, 'entry' | 'exit' | 'if_skipped' | 'brief' | 'also'> {
  id: string;
  entry: Named<Hook>[];
  exit: Named<Hook>[];
  ifSkipped: Named<Hook>[];
  brief?: Named<Brief>;
  /** By the id of the later node whose answer it asks for. */
  also: Map<string, Named<Brief>>;
  on: Record<string, string>;
  tries: number;
}

export interface Graph {
  name: string;
  contract: string;
  start: string;
  abort: string;
  /** For what can be lost while a run rests, at any node. */
  recovery?: { hook: Named<Hook>; to: string };
  /** The facts that a new run has. */
  given: string[];
  skipSets: Record<string, string[]>;
  nodes: Map<string, GraphNode>;
}

export function shippedGraphs(): string[] {
  return readdirSync(pluginPath('graphs')).map((file) => parsePath(file).name);
}

export const DEFAULT_LOOP = 'oss-contribution';

/** For a name that comes from stored state, where an unknown one reads as the default. */
export function shippedLoop(name = DEFAULT_LOOP): string {
  return shippedGraphs().includes(name) ? name : DEFAULT_LOOP;
}

/** Only graphs that the plugin ships can be loaded, so a name can never be a path. */
export function loadGraph(name: string, registry: Registry): Graph {
  const shipped = shippedGraphs();
  if (!shipped.includes(name)) {
    throw new Failure('bad-input', `There is no graph named ${JSON.stringify(name)}.`, `Use ${shipped.join(' or ')}.`);
  }
  const yaml = readPluginFile('graphs', `${name}.yaml`);
  const json = compiledOnce(`graphs/${name}.json`, yaml, () => JSON.stringify(parseYaml(yaml, { merge: true })));
  return compileGraph(JSON.parse(json), registry);
}

export function nodeOf(graph: Graph, id: string): GraphNode {
  const node = graph.nodes.get(id);
  if (node) return node;
  throw new Failure('bad-input', `${graph.name} has no node named ${JSON.stringify(id)}.`, 'Abort the run.');
}

export function isTerminal(node: GraphNode): boolean {
  return Object.keys(node.on).length === 0;
}

/** A node can be left out exactly when the graph says where that leads. */
export function isSkippable(node: GraphNode): boolean {
  return 'skipped' in node.on;
}
