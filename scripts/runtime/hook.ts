import type { Ending, Run, Waiting } from '../../schemas/types/run.ts';
import type { GitHub } from '../github/client.ts';
import type { OptionalProse, Prose } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import type { Clock } from '../lib/time.ts';
import type { Graph, GraphNode } from './graph.ts';

/** What a hook is given. Changes to `run` are saved when the hook returns. */
export interface Step<Answer = unknown> {
  run: Run;
  repo: Repo;
  graph: Graph;
  node: GraphNode;
  /** The submitted answer, already checked against the node's schema. */
  answer: Answer;
  now: Clock;
  github(): Promise<GitHub>;
  progress(message: string): void;
  /** Saves the run now, ahead of something that must not be repeated after a kill. */
  save(): void;
}

export type HookResult<Outcome extends string = never> =
  | { kind: 'pass'; outcome: Outcome | 'done' }
  | { kind: 'wait'; on: Waiting['on']; reason: Prose }
  | { kind: 'block'; faults: Prose[] };

export interface Hook {
  /** Every outcome that it can pass with. The compiler wants an edge for each. */
  outcomes: readonly string[];
  run(step: Step<never>): HookResult<string> | Promise<HookResult<string>>;
}

export interface Reader {
  /** It has seen none of the run's earlier briefs. */
  isNew: boolean;
}

/** Gives the data for a step. It makes no request, as a brief can be printed any number of times. */
export type BriefWriter = (step: Step, reader: Reader) => OptionalProse | Promise<OptionalProse>;

/** Everything that a graph may name. */
export interface Registry {
  hooks: Record<string, Hook>;
  briefs: Record<string, BriefWriter>;
}

/** A hook that can pass only with `done` need not say so. */
export function hook<const Outcome extends string = never>(
  run: (step: Step<never>) => HookResult<NoInfer<Outcome>> | Promise<HookResult<NoInfer<Outcome>>>,
  ...outcomes: Outcome[]
): Hook {
  return { run, outcomes: outcomes.length > 0 ? outcomes : ['done'] };
}

/** With an outcome, leaves the node by that edge at once. Without one, goes on to the node's next hook. */
export function pass<const Outcome extends string = never>(outcome?: Outcome): HookResult<Outcome> {
  return { kind: 'pass', outcome: outcome ?? 'done' };
}

/** Parks the run. The hook is asked again whenever the run is resumed. */
export function wait(on: Waiting['on'], reason: Prose): HookResult {
  return { kind: 'wait', on, reason };
}

/** Refuses the answer, or holds a code node, saying exactly what is wrong. */
export function block(...faults: Prose[]): HookResult {
  return { kind: 'block', faults };
}

/** Settles how the run ends and leaves by the `stop` edge. */
export function stop({ run }: Step, outcome: Ending['outcome'], reason: Prose): HookResult<'stop'> {
  run.ending = { outcome, reason: String(reason).trim() };
  return pass('stop');
}
