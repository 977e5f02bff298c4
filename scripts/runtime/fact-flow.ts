// Proves that no path through a graph reaches a hook or a brief without the facts that it needs.
import type { Graph, GraphNode, Named } from './graph.ts';
import type { Hook } from './hook.ts';

/** The facts that are there on every path to some point. */
type Known = ReadonlySet<string>;

interface Visitor {
  needs(user: Named<{ needs: string[] }>, known: Known): void;
  leaves(outcome: string, known: Known): void;
}

export function factFaults(graph: Graph): string[] {
  const faults = new Set<string>();
  for (const [node, known] of knownOnArrival(graph)) {
    visit(node, known, {
      leaves() {},
      needs({ name, needs }, there) {
        const missing = needs.filter((fact) => !there.has(fact));
        if (missing.length > 0) faults.add(`${node.id} can reach ${name} without ${missing.join(', ')}`);
      },
    });
  }
  return [...faults];
}

/** Narrows what each node can count on, path by path, until nothing changes. */
function knownOnArrival({ nodes, start, abort, given }: Graph): Map<GraphNode, Known> {
  const arrivals = new Map<GraphNode, Known>();
  const due = new Set<GraphNode>();
  const arrive = (id: string | undefined, known: Known): void => {
    const node = nodes.get(id ?? '');
    const before = node && arrivals.get(node);
    const after = new Set([...(before ?? known)].filter((fact) => known.has(fact)));
    if (!node || after.size === before?.size) return;
    arrivals.set(node, after);
    due.add(node);
  };
  arrive(start, new Set(given));
  for (const node of due) {
    due.delete(node);
    const known = arrivals.get(node) ?? new Set();
    // A run can be called off anywhere.
    arrive(abort, known);
    visit(node, known, { needs() {}, leaves: (outcome, after) => arrive(node.on[outcome], after) });
  }
  return arrivals;
}

function visit(node: GraphNode, known: Known, visitor: Visitor): void {
  const skipped = 'skipped' in node.on && through(node.ifSkipped, known, visitor);
  if (skipped) visitor.leaves('skipped', skipped);
  const entered = through(node.entry, known, visitor);
  if (!entered) return;
  const resting = afterRetry(node.exit, entered);
  for (const brief of [node.brief ?? [], ...node.also.values()].flat()) visitor.needs(brief, resting);
  visitor.leaves('exhausted', resting);
  const done = through(node.exit, entered, visitor);
  if (done) visitor.leaves('done', done);
}

/** What is known once all the hooks have passed with `done`, if they can. */
function through(hooks: Named<Hook>[], before: Known, visitor: Visitor): Known | undefined {
  let known: Known | undefined = afterRetry(hooks, before);
  for (const hook of hooks) {
    if (!known) break;
    const current: Known = known;
    visitor.needs(hook, current);
    known = undefined;
    for (const [outcome, { gives, drops }] of hook.outcomes) {
      const after = new Set([...without(current, drops), ...gives]);
      if (outcome === 'done') known = after;
      else visitor.leaves(outcome, after);
    }
  }
  return known;
}

/** When a hook waits or blocks, those before it run again, after they have dropped their facts once. */
function afterRetry(hooks: Hook[], known: Known): Known {
  const dropped = hooks.slice(0, -1).flatMap(({ outcomes }) => outcomes.get('done')?.drops ?? []);
  return without(known, dropped);
}

function without(known: Known, facts: string[]): Known {
  return new Set([...known].filter((fact) => !facts.includes(fact)));
}
