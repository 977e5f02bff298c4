// A brief can ask for the answers of later nodes too. Each is kept until the run enters its node, whose gates it meets.
import type { Run } from '../../schemas/types/run.ts';
import type { Graph, GraphNode } from './graph.ts';

/** From now on the node's answer may come with another's, under the node's id. */
export function askEarly(run: Run, id: string): void {
  run.early = { [id]: {}, ...run.early };
}

/** The later nodes whose answers this node's reader has been asked for, and those of them that are in. */
export function earlyNodes({ run, graph }: { run: Run; graph: Graph }): { asked: string[]; given: string[] } {
  const { early = {}, node } = run;
  const isFresh = (id: string): boolean => graph.nodes.get(id)?.fresh === true;
  const asked = Object.keys(early).filter((id) => id !== node && isFresh(id) === isFresh(node));
  return { asked, given: asked.filter((id) => early[id]?.value) };
}

/** The model answered this node before the run came here, so it has not seen the node's own brief. */
export function wasAnsweredEarly({ early, node }: Run): boolean {
  return early?.[node]?.value !== undefined;
}

/** A node that has no answer yet is about to ask for its later ones anew, which outdates those given. */
export function takeEarlyAnswer(run: Run, { id, also }: GraphNode): void {
  const { value, subagent_id } = run.early?.[id] ?? {};
  if (value) run.answer = { value };
  else for (const later of also.keys()) forgetEarlyAnswer(run, later);
  if (subagent_id && run.phase) run.phase.subagent_id = subagent_id;
}

/** For a hook that knows that the work has moved on from what an answer was written for. */
export function forgetEarlyAnswer(run: Run, id: string): void {
  delete run.early?.[id];
}
