// The runtime proper: it runs hooks and follows edges, and knows no node by name.
import type { Run, Waiting } from '../../schemas/types/run.ts';
import type { GitHub } from '../github/client.ts';
import { clipDelimited } from '../lib/delim.ts';
import { MAX_REFUSAL_LENGTH } from '../lib/errors.ts';
import type { Prose } from '../lib/prose.ts';
import { bullets } from '../lib/text.ts';
import type { Clock } from '../lib/time.ts';
import { writeRunFile } from '../state/run-files.ts';
import { repoOf, saveRun } from '../state/runs.ts';
import { forgetEarlyAnswer, takeEarlyAnswer } from './early-answers.ts';
import { type GraphNode, isTerminal, loadGraph, type Named, nodeOf, shippedLoop } from './graph.ts';
import { goesOn, type Hook, type HookResult, pass, type Registry, type Step } from './hook.ts';
import { bookTime, closePhase } from './telemetry.ts';
import { spawnJob } from './worker.ts';

export type Walk = Omit<Step, 'repo' | 'node' | 'answer'>;

/** Far more than any loop in a graph takes without the model or a person. */
const MAX_TRANSITIONS = 200;

export function stepOf(walk: Walk): Step {
  const { run, graph } = walk;
  return { ...walk, repo: repoOf(run), node: nodeOf(graph, run.node), answer: run.answer?.value };
}

/** Whether code can do nothing more until the model or somebody else moves. */
export function isAtRest({ run, graph }: Pick<Walk, 'run' | 'graph'>): boolean {
  return run.status !== 'active' || (nodeOf(graph, run.node).actor === 'agent' && run.entered && !run.answer);
}

/** Walks until the run is at rest or, unless it may take long, until it reaches a detached node. */
export async function advance(walk: Walk, { mayTakeLong }: { mayTakeLong: boolean }): Promise<void> {
  for (let count = 0; !isAtRest(walk); count++) {
    if (count > MAX_TRANSITIONS) throw new Error(`the run is going round in circles at ${walk.run.node}`);
    const node = nodeOf(walk.graph, walk.run.node);
    if (node.detached && hooksDue(walk.run, node).length > 0 && !mayTakeLong) return;
    await work(walk, node);
    walk.save();
  }
}

export function isSkipped({ skipped }: Run, node: GraphNode): boolean {
  return !node.required && skipped.some((skip) => skip.node === node.id);
}

function hooksDue(run: Run, node: GraphNode): Named<Hook>[] {
  if (isSkipped(run, node)) return node.ifSkipped;
  return run.entered ? node.exit : node.entry;
}

async function work(walk: Walk, node: GraphNode): Promise<void> {
  const { run } = walk;
  const result = await ask(hooksDue(run, node), walk);
  if (result.kind === 'wait') park(walk, waitingOf(result));
  else if (result.kind === 'block') refuse(walk, node, result.faults);
  else if (result.outcome === 'done' && isSkipped(run, node)) leave(walk, node, 'skipped');
  else if (result.outcome === 'done' && !run.entered) enter(run, node);
  else leave(walk, node, result.outcome);
}

function enter(run: Run, node: GraphNode): void {
  run.entered = true;
  takeEarlyAnswer(run, node);
}

async function ask(hooks: Named<Hook>[], walk: Walk): Promise<HookResult<string>> {
  for (const hook of hooks) {
    const result = await hook.run({ ...stepOf(walk), reader: readerOf(hook) } as Step<never>);
    if (!goesOn(result)) return result;
  }
  return pass();
}

function readerOf({ name, needs, outcomes }: Named<Hook>): Step['reader'] {
  return { name, declared: new Set([...needs, ...[...outcomes.values()].flatMap(({ gives }) => gives)]) };
}

/** An agent's answer is sent back, a bounded number of times. Anywhere else only the person can fix the cause. */
export function refuse(walk: Walk, node: GraphNode, faults: readonly Prose[]): void {
  const { run } = walk;
  run.faults = abridgedFaults(
    run,
    faults.map((fault) => String(fault).trim()),
  );
  delete run.answer;
  if (node.actor !== 'agent' || !run.entered) park(walk, { on: 'person', reason: 'A gate holds the run.' });
  else if (++run.tries >= node.tries) exhaust(walk, node);
}

/** As much as fits in a refusal, and then where to find the rest. */
function abridgedFaults({ id }: Run, faults: string[]): string[] {
  const whole = bullets(faults);
  if (whole.length <= MAX_REFUSAL_LENGTH) return faults;
  const path = writeRunFile(id, 'refusal.md', `${whole}\n`);
  return [clipDelimited(whole.slice('- '.length), MAX_REFUSAL_LENGTH), `There is more. All of it is in ${path}`];
}

/** Without an `exhausted` edge the work is worth keeping, so the run parks, and has fresh tries when it is resumed. */
function exhaust(walk: Walk, node: GraphNode): void {
  if (node.on.exhausted) {
    leave(walk, node, 'exhausted');
    return;
  }
  walk.run.tries = 0;
  park(walk, { on: 'person', reason: "The gates refused the model's answers too many times. The work is kept." });
}

export function park({ run, now }: Walk, waiting: Waiting): void {
  closePhase(run, 'parked', now());
  run.status = 'parked';
  run.waiting = { ...waiting, reason: clipDelimited(waiting.reason, MAX_REFUSAL_LENGTH) };
}

function leave(walk: Walk, node: GraphNode, outcome: string): void {
  const { run, now } = walk;
  bookTime(run, now());
  if (isTerminal(node)) {
    closePhase(run, run.ending?.outcome ?? outcome, now());
    run.status = 'ended';
    return;
  }
  const target = node.on[outcome];
  if (!target) throw new Error(`${node.id} has no edge for ${outcome}`);
  moveTo(walk, target, outcome);
}

export function moveTo({ run, graph, now }: Walk, id: string, outcome: string): void {
  const { telemetry } = nodeOf(graph, id);
  // An early answer serves one visit.
  forgetEarlyAnswer(run, run.node);
  if (telemetry && telemetry !== run.phase?.name) {
    closePhase(run, outcome, now());
    run.phase = { name: telemetry, seconds: {} };
  }
  // The node that takes over from an exhausted one may want to say why.
  if (outcome !== 'exhausted') delete run.faults;
  delete run.answer;
  delete run.question;
  Object.assign(run, { node: id, entered: false, tries: 0, node_started_at: now().toISOString() });
}

/** Gives what the run must wait for, where it cannot recover by itself. */
export async function recover(walk: Walk): Promise<Waiting | undefined> {
  const { hook, to } = walk.graph.recovery ?? {};
  const result = hook && (await ask([hook], walk));
  if (result?.kind === 'wait') return waitingOf(result);
  if (!to || result?.kind !== 'pass' || result.outcome === 'done') return undefined;
  moveTo(walk, to, result.outcome);
  walk.save();
  return undefined;
}

function waitingOf({ on, reason, why }: Extract<HookResult, { kind: 'wait' }>): Waiting {
  return { on, reason: String(reason).trim(), why };
}

/** Wakes a parked run, whose node is then asked again. Time spent parked counts toward no phase. */
export function resume(run: Run, now: Date): void {
  if (run.status !== 'parked') return;
  delete run.waiting;
  delete run.failure;
  run.status = 'active';
  run.node_started_at = now.toISOString();
}

/** What the runtime takes from the world outside it. */
export interface Runtime {
  registry: Registry;
  now: Clock;
  github(): Promise<GitHub>;
  progress(message: string): void;
  /** By default, in a process of its own. */
  startJob?(run: string, name: string): void;
}

export function walkOf(run: Run, { registry, now, github, progress, startJob = spawnJob }: Runtime): Walk {
  return {
    run,
    graph: loadGraph(shippedLoop(run.loop), registry),
    now,
    github,
    progress,
    save: () => saveRun(run, now()),
    startJob: (name) => startJob(run.id, name),
  };
}
