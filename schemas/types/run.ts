// @generated from schemas/run.schema.json by `npm run types`. DO NOT EDIT.

/**
 * One walk through a graph. It is saved after every transition, so any process can resume it.
 */
export interface Run {
  /**
   * The format of this record. Without one it is 1.
   */
  version?: number;
  /**
   * The run's id, which is also the name of its folder.
   */
  id: string;
  /**
   * The name of the graph that it walks.
   */
  loop: string;
  /**
   * owner/name, in lower case.
   */
  repo: string;
  /**
   * An active run holds its repo's lease. A parked one waits without it.
   */
  status: 'active' | 'parked' | 'ended';
  /**
   * Where it stands.
   */
  node: string;
  /**
   * Whether the node's entry hooks have passed.
   */
  entered: boolean;
  /**
   * Answers rejected at this node.
   */
  tries: number;
  /**
   * When it started.
   */
  created_at: string;
  /**
   * When it was last saved.
   */
  updated_at: string;
  /**
   * When it reached this node, or was last resumed there.
   */
  node_started_at: string;
  phase?: Phase;
  /**
   * The issue or pull request that the work is for.
   */
  issue?: {
    /**
     * Its number.
     */
    number: number;
    /**
     * Its title, which is outside text.
     */
    title?: string;
    /**
     * Its page.
     */
    url?: string;
  };
  /**
   * The pull request that this run opened.
   */
  pull_request?: {
    /**
     * Its number.
     */
    number: number;
    /**
     * Its page.
     */
    url: string;
  };
  /**
   * How many times the change has been scored.
   */
  iteration: number;
  /**
   * The cap for a change of this size.
   */
  max_iterations?: number;
  /**
   * One score for each iteration.
   */
  scores: RunScore[];
  answer?: SubmittedAnswer;
  /**
   * By node, the answers that were asked for before the run reached it.
   */
  early?: {
    [k: string]: {
      /**
       * The answer, once it is given.
       */
      value?: {
        [k: string]: unknown;
      };
      /**
       * The subagent that gave it, if one did.
       */
      subagent_id?: string;
    };
  };
  /**
   * Why the last answer or gate was refused.
   */
  faults?: string[];
  waiting?: Waiting;
  question?: Question;
  approval?: Approval;
  /**
   * The error that last stopped the walk. The run can be resumed.
   */
  failure?: {
    /**
     * Decides the exit code.
     */
    kind: 'internal' | 'bad-input' | 'refused' | 'unauthenticated' | 'held';
    /**
     * The cause.
     */
    reason: string;
    /**
     * What to do about it.
     */
    fix: string;
    /**
     * False until a command has printed an error from a background walk.
     */
    reported: boolean;
  };
  ending?: Ending;
  /**
   * Contracts that the driving model has read.
   */
  contracts_shown: string[];
  /**
   * The driving model cannot start subagents.
   */
  inline?: boolean;
  /**
   * The Claude Code process that last drove it.
   */
  claude_pid?: number;
  /**
   * That process's session, which a resumed conversation keeps.
   */
  claude_session?: string;
  /**
   * The subagent that drives the whole run, as in a fleet.
   */
  driver_id?: string;
  /**
   * Nodes that somebody chose to leave out.
   */
  skipped: {
    /**
     * The node.
     */
    node: string;
    /**
     * Who chose.
     */
    by: string;
    /**
     * When.
     */
    at: string;
  }[];
  /**
   * What people settled at human nodes, by node.
   */
  decisions: {
    [k: string]: unknown;
  };
  /**
   * What hooks have found out, by name, for later hooks.
   */
  facts: {
    [k: string]: unknown;
  };
}
/**
 * The phase under way, whose telemetry is written when it ends.
 */
export interface Phase {
  /**
   * As in run_telemetry.jsonl.
   */
  name: string;
  /**
   * The time spent so far, by node.
   */
  seconds: {
    [k: string]: number;
  };
  /**
   * The subagent that answered in it, if one did.
   */
  subagent_id?: string;
}
export interface RunScore {
  /**
   * Counted from 1.
   */
  iteration: number;
  /**
   * When it was given.
   */
  ts: string;
  /**
   * Each from 0 to 10.
   */
  dimensions: {
    [k: string]: number;
  };
  /**
   * The weighted total, out of 100.
   */
  raw: number;
  /**
   * The total after caps.
   */
  final: number;
  /**
   * Dimensions that have stopped moving.
   */
  plateaued: string[];
  /**
   * The caps whose condition held.
   */
  caps_applied: string[];
}
/**
 * An answer that has been accepted by its schema and awaits the node's gates.
 */
export interface SubmittedAnswer {
  /**
   * The answer itself.
   */
  value: {
    [k: string]: unknown;
  };
}
/**
 * Why a parked run cannot go on.
 */
export interface Waiting {
  /**
   * Whose move it is.
   */
  on: 'person' | 'maintainer' | 'github';
  /**
   * In words fit for a brief.
   */
  reason: string;
  /**
   * The same in words for the person, who is shown nothing else. It can hold outside text.
   */
  why?: string;
}
/**
 * What the person is being asked to approve.
 */
export interface Question {
  /**
   * A few lines for the dialog. It can hold outside text.
   */
  summary: string;
  /**
   * The file that shows all of it.
   */
  preview: string;
  /**
   * A file of text to be posted, which the person may edit.
   */
  draft?: string;
  /**
   * Of the exact thing asked about.
   */
  digest: string;
}
/**
 * The latest approval. It counts only for the thing with this digest.
 */
export interface Approval {
  /**
   * Of the exact thing approved.
   */
  digest: string;
  /**
   * The person, their publish setting, or the people who invited us.
   */
  by: 'person' | 'setting' | 'invitation';
  /**
   * When.
   */
  at: string;
}
/**
 * How the run ended, or is about to.
 */
export interface Ending {
  /**
   * As in merge_outcomes.jsonl.
   */
  outcome:
    | 'merged'
    | 'closed_no_merge'
    | 'abandoned'
    | 'suspicious_halt'
    | 'merge_ready'
    | 'plateau'
    | 'iteration_cap'
    | 'impact_audit_blocked'
    | 'crash'
    | 'no_eligible_issue'
    | 'already_fixed'
    | 'policy_refused'
    | 'declined'
    | 'no_tests'
    | 'undeliverable';
  /**
   * In words fit for a brief.
   */
  reason: string;
}
