// What the model and the person can do to a run. Each move is made under the run's lock, and the walk goes on from it.

import type { Ending, SubmittedAnswer } from '../../schemas/types/run.ts';
import { Failure } from '../lib/errors.ts';
import { ours } from '../lib/prose.ts';
import { schemaFaults } from '../lib/schema.ts';
import { printable } from '../lib/terminal.ts';
import { recordMistake } from '../state/mistakes.ts';
import { ORCHESTRATOR } from '../state/roles.ts';
import { repoOf } from '../state/runs.ts';
import { earlyNodes, forgetEarlyAnswer } from './early-answers.ts';
import { nodeOf } from './graph.ts';
import { bookInterruptedTime } from './telemetry.ts';
import { moveTo, park, refuse, type Walk } from './walk.ts';

export type Move = (walk: Walk) => void;

/** A move that does not fit where the run stands. It leaves the run as it was. */
export class MoveRefused extends Failure {
  constructor(run: string, reason: string, kind: Failure['kind'] = 'bad-input') {
    super(kind, reason, `See where it stands with \`superhuman next --run ${run}\`.`);
  }
}

export interface Submission {
  text: string;
  /** The node that the answer is meant for, so that a late or repeated one cannot land on the next. */
  node?: string;
  subagent?: string;
}

/** `onMalformed` is called when the answer does not have the shape that was asked for. */
export function submitting({ text, node: meant, subagent }: Submission, onMalformed?: () => void): Move {
  return (walk) => {
    const { run, graph } = walk;
    const node = nodeOf(graph, run.node);
    if (meant !== undefined && meant !== node.id) {
      throw new MoveRefused(run.id, `The run is at ${node.id}, not ${meant}.`);
    }
    // An answer that a gate holds, waiting for the person, can be replaced.
    if (!node.answer || !run.entered) throw new MoveRefused(run.id, `${node.id} takes no answer now.`);
    // An answer that the driver gives after a subagent's was refused is not the subagent's.
    if (run.phase && (subagent || node.fresh)) run.phase.subagent_id = subagent;
    forgetEarlyAnswer(run, node.id);
    const { value, later, faults } = readAnswers(text, node.answer, walk);
    if (faults.length === 0) {
      delete run.faults;
      run.answer = { value };
      for (const [id, value] of later) run.early = { ...run.early, [id]: { value, subagent_id: subagent } };
      return;
    }
    if (node.actor !== 'agent') throw new MoveRefused(run.id, `The answer is not valid: ${faults.join('; ')}.`);
    onMalformed?.();
    refuse(walk, node, faults.map(printable).map(ours));
  };
}

type Answer = SubmittedAnswer['value'];

/** Takes the answers for later nodes out of the node's own, and holds each to its schema. */
function readAnswers(
  text: string,
  schema: string,
  { run, graph }: Walk,
): { value: Answer; later: [string, Answer][]; faults: string[] } {
  let value: Answer;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { value: {}, later: [], faults: [`The answer is not JSON: ${(error as Error).message}`] };
  }
  const later = earlyNodes({ run, graph })
    .asked.filter((id) => value?.[id] !== undefined)
    .map((id): [string, Answer] => [id, value[id] as Answer]);
  for (const [id] of later) delete value[id];
  const laterFaults = later.flatMap(([id, answer]) =>
    schemaFaults(`answers/${nodeOf(graph, id).answer}`, answer).map((fault) => `In ${id}, ${fault}`),
  );
  return { value, later, faults: [...schemaFaults(`answers/${schema}`, value), ...laterFaults] };
}

/** `digest` is that of the question that the person saw. The gate compares it with what would be sent. */
export function approving(digest: string): Move {
  return ({ run, now }) => {
    if (run.question?.digest !== digest) {
      throw new MoveRefused(run.id, 'What waits for approval has changed since it was shown.', 'refused');
    }
    run.approval = { digest, by: 'person', at: now().toISOString() };
  };
}

export function aborting(ending: Ending): Move {
  return (walk) => {
    bookInterruptedTime(walk.run, walk.now());
    walk.run.ending = ending;
    moveTo(walk, walk.graph.abort, 'aborted');
  };
}

/** Parks the run where it stands, which frees its repo. */
export function holding(reason: string): Move {
  return (walk) => {
    bookInterruptedTime(walk.run, walk.now());
    park(walk, { on: 'person', reason, why: reason });
  };
}

/** Hands the steps that a fresh subagent should take to the driving model, which cannot start one. */
export const goingInline: Move = ({ run, now }) => {
  if (run.inline) return;
  run.inline = true;
  const mistake = {
    tag: 'dispatcher:fallback-inline',
    message: 'No subagent could be started, so judging ran inline.',
  };
  recordMistake(mistake, { repo: repoOf(run), run: run.id, role: ORCHESTRATOR, now: now() });
};
