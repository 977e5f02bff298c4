// @generated from schemas/graph.schema.json by `npm run types`. DO NOT EDIT.

/**
 * A loop as it is written in graphs/.
 */
export interface GraphSource {
  /**
   * The file's name without its ending.
   */
  name: string;
  /**
   * The contract of the model that drives the whole run.
   */
  contract: string;
  /**
   * The first node.
   */
  start: string;
  /**
   * Where a run goes when it is called off.
   */
  abort: string;
  /**
   * A hook that is asked whenever a run is resumed. It may wait, or send the run to a node by any outcome but done.
   */
  recovery?: {
    /**
     * It can count on no fact.
     */
    hook: string;
    /**
     * The node.
     */
    to: string;
  };
  /**
   * The facts that a new run has.
   */
  given?: string[];
  /**
   * Names for groups of nodes that are left out together.
   */
  skip_sets?: {
    [k: string]: string[];
  };
  /**
   * By id, in the order of the usual walk.
   */
  nodes: {
    [k: string]: NodeSource;
  };
}
export interface NodeSource {
  /**
   * Who does the node's work.
   */
  actor: 'code' | 'agent' | 'human';
  /**
   * Hooks run on arrival.
   */
  entry?: string[];
  /**
   * Hooks that must pass before it is left.
   */
  exit?: string[];
  /**
   * Hooks that run in place of all others when the node is skipped, for what no choice may leave out.
   */
  if_skipped?: string[];
  /**
   * The next node for each outcome. A node without edges ends the run.
   */
  on?: {
    [k: string]: string;
  };
  /**
   * The role in agents/ that an agent takes here.
   */
  contract?: string;
  /**
   * The heading in that contract whose text this node needs, besides its opening.
   */
  part?: string;
  /**
   * The writer of the agent's brief.
   */
  brief?: string;
  /**
   * The schema in schemas/answers/ of what is submitted here.
   */
  answer?: string;
  /**
   * Later nodes whose answers this brief asks for too, each with the brief that tells of its task.
   */
  also?: {
    [k: string]: string;
  };
  /**
   * Rejected answers before the outcome is `exhausted`.
   */
  tries?: number;
  /**
   * Should be answered by a subagent that did not write the change.
   */
  fresh?: boolean;
  /**
   * Its hooks can outlast a shell call, so they run in the background.
   */
  detached?: boolean;
  /**
   * Can never be skipped.
   */
  required?: boolean;
  /**
   * The phase that begins here. Without one, the node's time counts toward the phase under way.
   */
  telemetry?:
    | 'repo-profiler'
    | 'issue-selector'
    | 'planner'
    | 'builder:initial'
    | 'builder:apply_findings'
    | 'builder:apply_comments'
    | 'scorer'
    | 'reviewer-dispatcher'
    | 'resolve-comments';
  /**
   * The label that the thread carries while the run is here.
   */
  phase?: string;
}
