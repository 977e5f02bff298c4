import { existsSync } from 'node:fs';
import type { GraphSource, NodeSource } from '../../schemas/types/graph.ts';
import { Failure } from '../lib/errors.ts';
import { pluginPath } from '../lib/plugin.ts';
import { loadSchema, schemaFaults } from '../lib/schema.ts';
import { contractPieces } from './contract.ts';
import { factFaults } from './fact-flow.ts';
import type { Graph, GraphNode, Named } from './graph.ts';
import type { Hook, Registry } from './hook.ts';

const DEFAULT_TRIES = 4;

/** Turns a parsed graph file into something that the runtime can walk without meeting a dead end. */
export function compileGraph(parsed: unknown, registry: Registry): Graph {
  refuse(schemaFaults('graph', parsed));
  const source = parsed as GraphSource;
  const nodes = Object.entries(source.nodes);
  refuse(nodes.flatMap(([id, node]) => nameFaults(node, registry).map((fault) => `${id} ${fault}`)));
  const { recovery } = source;
  if (recovery && !(recovery.hook in registry.hooks && recovery.to in source.nodes)) {
    refuse(['the recovery names an unknown hook or node']);
  }
  const graph: Graph = {
    name: source.name,
    contract: source.contract,
    start: source.start,
    abort: source.abort,
    recovery: recovery && { ...recovery, hook: named(registry.hooks, recovery.hook) },
    given: source.given ?? [],
    skipSets: source.skip_sets ?? {},
    nodes: new Map(nodes.map(([id, node]) => [id, compileNode(id, node, registry)])),
  };
  const ofEachNode = (faultsOf: (node: GraphNode, graph: Graph) => string[]): string[] =>
    [...graph.nodes.values()].flatMap((node) => faultsOf(node, graph).map((fault) => `${node.id} ${fault}`));
  refuse([...ofEachNode(edgeFaults), ...ofEachNode(answerFaults)]);
  refuse([...skipSetFaults(graph), ...reachFaults(graph), ...ofEachNode(earlyAnswerFaults)]);
  refuse(factFaults(graph));
  return graph;
}

function refuse(faults: string[]): void {
  if (faults.length === 0) return;
  throw new Failure('bad-input', `The graph does not compile: ${faults.join('; ')}.`, 'Fix its file in graphs/.');
}

function compileNode(id: string, node: NodeSource, { hooks, briefs }: Registry): GraphNode {
  const resolve = (names: string[] = []): Named<Hook>[] => names.map((name) => named(hooks, name));
  return {
    ...node,
    id,
    entry: resolve(node.entry),
    exit: resolve(node.exit),
    ifSkipped: resolve(node.if_skipped),
    brief: node.brief ? named(briefs, node.brief) : undefined,
    also: new Map(Object.entries(node.also ?? {}).map(([later, name]) => [later, named(briefs, name)])),
    on: node.on ?? {},
    tries: node.tries ?? DEFAULT_TRIES,
  };
}

function named<T>(table: Record<string, T>, name: string): Named<T> {
  return { ...(table[name] as T), name };
}

function nameFaults(node: NodeSource, { hooks, briefs }: Registry): string[] {
  const { actor, entry = [], exit = [], if_skipped = [], brief, also = {}, contract, part, answer } = node;
  const unknown = (kind: string, names: string[], table: object): string[] =>
    names.filter((name) => !Object.hasOwn(table, name)).map((name) => `names the unknown ${kind} ${name}`);
  const faults = [
    ...unknown('hook', [...entry, ...exit, ...if_skipped], hooks),
    ...unknown('brief', [...(brief ? [brief] : []), ...Object.values(also)], briefs),
  ];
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

function answerFaults({ entry, exit, ifSkipped, answer }: GraphNode): string[] {
  const readers = (hooks: Named<Hook>[]): Named<Hook>[] => hooks.filter(({ answers }) => answers.length > 0);
  return [
    ...readers([...entry, ...ifSkipped]).map(({ name }) => `runs ${name} before there is an answer for it to read`),
    ...readers(exit)
      .filter(({ answers }) => !answers.includes(answer ?? ''))
      .map(({ name, answers }) => `takes ${answer ?? 'no answer'}, but ${name} reads ${answers.join(' or ')}`),
    ...(answer && readers(exit).length === 0 ? [`takes ${answer}, which no hook reads`] : []),
  ];
}

function earlyAnswerFaults(node: GraphNode, graph: Graph): string[] {
  if (node.also.size === 0) return [];
  if (node.actor !== 'agent') return ['has no brief in which to ask for other answers'];
  const ahead = reachedFrom(Object.values(node.on), graph);
  const { properties = {} } = loadSchema(`answers/${node.answer}`) as { properties?: object };
  return [...node.also.keys()].flatMap((id) => {
    const later = graph.nodes.get(id);
    if (later?.actor !== 'agent' || !ahead.has(id)) return `asks for ${id}, which is no later step of the model's`;
    if (Boolean(later.fresh) !== Boolean(node.fresh)) return `asks for ${id}, which is for another reader`;
    return id in properties ? `asks for ${id}, which is also a key of its own answer` : [];
  });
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
  const outcomes = new Set([...entry, ...exit, ...ifSkipped].flatMap((hook) => [...hook.outcomes.keys()]));
  if (exit.every((hook) => hook.outcomes.has('done'))) outcomes.add('done');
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

function reachFaults(graph: Graph): string[] {
  const { start, abort, nodes } = graph;
  const unknown = [start, abort].find((id) => !nodes.has(id));
  if (unknown) return [`the run would start or abort at the unknown node ${unknown}`];
  const reached = reachedFrom([start, abort], graph);
  return [...nodes.keys()].filter((id) => !reached.has(id)).map((id) => `${id} is unreachable`);
}

function reachedFrom(ids: string[], { nodes }: Graph): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) for (const target of Object.values(nodes.get(id)?.on ?? {})) reached.add(target);
  return reached;
}
