import type { Answers } from '../../schemas/types/answers.ts';
import type { Ending, Run, Waiting } from '../../schemas/types/run.ts';
import type { GitHub } from '../github/client.ts';
import type { OptionalProse, Prose } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import type { Clock } from '../lib/time.ts';
import type { Fact } from './fact.ts';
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
  /** Runs a job of the registry's beside the walk, on the run as last saved. It cannot change the run, and may die. */
  startJob(name: string): void;
  reader?: { name: string; declared: ReadonlySet<string> };
}

export type HookResult<Outcome extends string = never> =
  | { kind: 'pass'; outcome: Outcome | 'done' }
  | { kind: 'wait'; on: Waiting['on']; reason: Prose; why?: string }
  | { kind: 'block'; faults: Prose[] };

export interface Reader {
  /** It has seen none of the run's earlier briefs. */
  isNew: boolean;
}

type Facts = readonly Pick<Fact<unknown>, 'name'>[];

/** What the compiler must know of a hook, to prove that every path to it brings what it needs. */
interface Declaration<Answer extends keyof Answers, Outcome extends string> {
  /** The kinds of answer that it can read. */
  answer?: Answer | readonly Answer[];
  /** The facts that it reads with `of`. */
  needs?: Facts;
  /** The facts that are sure to be there once it has passed: with `done`, or by outcome. */
  gives?: Facts | Partial<Record<NoInfer<Outcome> | 'done', Facts>>;
  /** The facts that it may clear, and that some hook needs: with any outcome, or by outcome. */
  drops?: Facts | Partial<Record<NoInfer<Outcome> | 'done', Facts>>;
  /** Every outcome that it can pass with, unless that is only `done`. The compiler wants an edge for each. */
  outcomes?: readonly Outcome[];
}

export interface Hook {
  answers: readonly string[];
  needs: string[];
  /** What each outcome does to the facts. */
  outcomes: Map<string, { gives: string[]; drops: string[] }>;
  run(step: Step<never>): HookResult<string> | Promise<HookResult<string>>;
}

/** Gives the data for a step. It makes no request, as a brief can be printed any number of times. */
export interface Brief {
  needs: string[];
  write(step: Step, reader: Reader): OptionalProse | Promise<OptionalProse>;
}

/** Everything that a graph may name. */
export interface Registry {
  hooks: Record<string, Hook>;
  briefs: Record<string, Brief>;
  jobs?: Record<string, (step: Step) => Promise<void>>;
}

type AnswerOf<Name extends keyof Answers> = [Name] extends [never] ? unknown : Answers[Name];

export function hook<const Answer extends keyof Answers = never, const Outcome extends string = never>(
  run: (step: Step<AnswerOf<NoInfer<Answer>>>) => HookResult<NoInfer<Outcome>> | Promise<HookResult<NoInfer<Outcome>>>,
  { answer = [], needs = [], gives = [], drops = [], outcomes }: Declaration<Answer, Outcome> = {},
): Hook {
  const effectOf = (outcome: Outcome | 'done'): { gives: string[]; drops: string[] } => ({
    gives: namesOf(isList(gives) ? (outcome === 'done' ? gives : []) : gives[outcome]),
    drops: namesOf(isList(drops) ? drops : drops[outcome]),
  });
  return {
    run,
    answers: typeof answer === 'string' ? [answer] : answer,
    needs: namesOf(needs),
    outcomes: new Map((outcomes ?? (['done'] as const)).map((outcome) => [outcome, effectOf(outcome)])),
  };
}

export function brief(write: Brief['write'], { needs = [] }: { needs?: Facts } = {}): Brief {
  return { write, needs: namesOf(needs) };
}

function isList(facts: object): facts is Facts {
  return Array.isArray(facts);
}

function namesOf(facts: Facts = []): string[] {
  return facts.map(({ name }) => name);
}

/** With an outcome, leaves the node by that edge at once. Without one, goes on to the node's next hook. */
export function pass<const Outcome extends string = never>(outcome?: Outcome): HookResult<Outcome> {
  return { kind: 'pass', outcome: outcome ?? 'done' };
}

/** Whether a hook lets the run go straight on: it neither holds the run nor leaves by another edge. */
export function goesOn(result: HookResult<string>): boolean {
  return result.kind === 'pass' && result.outcome === 'done';
}

/** Parks the run. The hook is asked again whenever the run is resumed. `why` says the same to the person. */
export function wait(on: Waiting['on'], reason: Prose, why?: string): HookResult {
  return { kind: 'wait', on, reason, why };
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
