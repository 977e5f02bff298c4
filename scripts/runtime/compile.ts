import { existsSync } from 'node:fs';
import type { GraphSource, NodeSource } from '../../schemas/types/graph.ts';
import { Failure } from '../lib/errors.ts';
import { pluginPath } from '../lib/plugin.ts';
import { schemaFaults } from '../lib/schema.ts';
import { contractPieces } from './contract.ts';
import type { Graph, GraphNode } from './graph.ts';
import type { Hook, Registry } from './hook.ts';

const DEFAULT_TRIES = 4;

/** Turns a parsed graph file into something that the runtime can walk without meeting a dead end. */
export function compileGraph(parsed: unknown, registry: Registry): Graph {
  refuse(schemaFaults('graph', parsed));
  const source = parsed as GraphSource;
  const nodes = Object.entries(source.nodes);
  refuse(nodes.flatMap(([id, node]) => nameFaults(node, registry).map((fault) => `${id} ${fault}`)));
  const graph: Graph = {
    name: source.name,
    contract: source.contract,
    start: source.start,
    abort: source.abort,
    skipSets: source.skip_sets ?? {},
    nodes: new Map(nodes.map(([id, node]) => [id, compileNode(id, node, registry)])),
  };
  refuse([...graph.nodes.values()].flatMap((node) => edgeFaults(node, graph).map((fault) => `${node.id} ${fault}`)));
  refuse([...skipSetFaults(graph), ...reachFaults(graph)]);
  return graph;
}

function refuse(faults: string[]): void {
  if (faults.length === 0) return;
  throw new Failure('bad-input', `The graph does not compile: ${faults.join('; ')}.`, 'Fix its file in graphs/.');
}

function compileNode(id: string, node: NodeSource, { hooks, briefs }: Registry): GraphNode {
  const resolve = (names: string[] = []): Hook[] => names.flatMap((name) => hooks[name] ?? []);
  return {
    ...node,
    id,
    entry: resolve(node.entry),
    exit: resolve(node.exit),
    ifSkipped: resolve(node.if_skipped),
    brief: node.brief ? briefs[node.brief] : undefined,
    on: node.on ?? {},
    tries: node.tries ?? DEFAULT_TRIES,
  };
}

function nameFaults(
  { actor, entry = [], exit = [], if_skipped = [], brief, contract, part, answer }: NodeSource,
  registry: Registry,
): string[] {
  const faults = [...entry, ...exit, ...if_skipped]
    .filter((name) => !Object.hasOwn(registry.hooks, name))
    .map((name) => `names the unknown hook ${name}`);
  if (brief && !Object.hasOwn(registry.briefs, brief)) faults.push(`names the unknown brief ${brief}`);
  if (contract && !existsSync(pluginPath('agents', `${contract}.md`))) {
    faults.push(`names the unknown contract ${contract}`);
  } else if (contract && part && contractPieces(contract, part).size === 1) {
    faults.push(`names the part ${part}, which ${contract} does not have`);
  }
  if (answer && !existsSync(pluginPath('schemas/answers', `${answer}.schema.json`))) {
    faults.push(`names the unknown answer ${answer}`);
  }
  if (actor === 'agent' && !(brief && contract && answer)) faults.push('needs a contract, a brief and an answer');
  return faults;
}

function edgeFaults(node: GraphNode, graph: Graph): string[] {
  const edges = Object.entries(node.on);
  const outcomes = possibleOutcomes(node);
  if (edges.length === 0) outcomes.delete('done');
  if (node.actor === 'agent' && 'exhausted' in node.on) outcomes.add('exhausted');
  const faults = [...outcomes]
    .filter((outcome) => !(outcome in node.on))
    .map((outcome) => `has no edge for ${outcome}`);
  for (const [outcome, target] of edges) {
    if (!graph.nodes.has(target)) faults.push(`leads to the unknown node ${target}`);
    if (outcome !== 'skipped' && !outcomes.has(outcome)) faults.push(`has an edge for ${outcome}, which never happens`);
  }
  if (node.required && 'skipped' in node.on) faults.push('is required, so it cannot have a skipped edge');
  return faults;
}

function possibleOutcomes({ entry, exit, ifSkipped }: GraphNode): Set<string> {
  const outcomes = new Set([...entry, ...exit, ...ifSkipped].flatMap((hook) => hook.outcomes));
  if (exit.every((hook) => hook.outcomes.includes('done'))) outcomes.add('done');
  else outcomes.delete('done');
  return outcomes;
}

function skipSetFaults({ skipSets, nodes }: Graph): string[] {
  return Object.entries(skipSets).flatMap(([name, ids]) =>
    ids
      .filter((id) => !nodes.get(id)?.on.skipped)
      .map((id) => `the skip set ${name} holds ${id}, which cannot be skipped`),
  );
}

function reachFaults({ start, abort, nodes }: Graph): string[] {
  const reached = new Set([start, abort]);
  for (const id of reached) {
    const node = nodes.get(id);
    if (!node) return [`the run would start or abort at the unknown node ${id}`];
    for (const target of Object.values(node.on)) reached.add(target);
  }
  return [...nodes.keys()].filter((id) => !reached.has(id)).map((id) => `${id} is unreachable`);
}
