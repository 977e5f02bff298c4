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

export function takeEarlyAnswer(run: Run, { id }: GraphNode): void {
  const { value, subagent_id } = run.early?.[id] ?? {};
  if (!value) return;
  run.answer = { value };
  if (subagent_id && run.phase) run.phase.subagent_id = subagent_id;
}

/** For a hook that knows that the work has moved on from what an answer was written for. */
export function forgetEarlyAnswer(run: Run, id: string): void {
  delete run.early?.[id];
}

/** An answer serves one visit. A node that is about to ask for answers anew outdates the earlier ones. */
export function forgetEarlyAnswers(run: Run, next: GraphNode): void {
  forgetEarlyAnswer(run, run.node);
  if (run.early?.[next.id]?.value) return;
  for (const id of next.also.keys()) forgetEarlyAnswer(run, id);
}
