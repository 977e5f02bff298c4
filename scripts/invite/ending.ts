// Going back, giving up, and saying so on the thread.

import type { PlanAnswer } from '../../schemas/types/answers/plan.ts';
import type { Ending } from '../../schemas/types/run.ts';
import { handleStop } from '../build/plan.ts';
import { policy, project } from '../contribution/facts.ts';
import { isFinal } from '../lib/errors.ts';
import { ours, type Prose, prose, quote } from '../lib/prose.ts';
import { bullets, clip, joinBlocks } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import { nodeOf } from '../runtime/graph.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { isSkipped } from '../runtime/walk.ts';
import { inline } from './artifact.ts';
import { closingComment, contribution, invitation } from './facts.ts';
import { writeSpecFiles } from './spec-files.ts';
import { isBlocked, keyword, say } from './thread.ts';

/** How often one node may send the work back. */
const MAX_RETURNS = 3;
const MAX_POINT_LENGTH = 600;

/** For endings that no hook of this loop has put into words. */
const NEEDS: Partial<Record<Ending['outcome'], string>> = {
  declined: 'It was called off.',
  no_eligible_issue: "The project's tests do not run on the agent's machine, so no change could be proven.",
  suspicious_halt:
    'Something on this thread or in the code tries to redirect the agent. Whoever operates it needs to look and clear the halt.',
};
const STUCK =
  'The agent failed at the same step again and again. Whoever operates it needs to look at the run, or the goal needs to be narrower.';

/** Why the work came back, ready for the brief of the node that gets it. */
export const rework = fact<string>('rework');

export const hooks = {
  'handle-doubt': hook(handleDoubt, { answer: ['plan', 'change'], outcomes: ['done', 'stop'] }),
  'post-ending': hook(postEnding, { needs: [project, invitation] }),
};

/** `reason` is for the operator and may quote a log. `need` is public. */
export function escalate(
  step: Step,
  { outcome, reason, need }: { outcome: Ending['outcome']; reason: Prose; need: string },
): HookResult<'stop'> {
  closingComment.set(step, givingUp(need));
  return stop(
    step,
    outcome,
    prose`${reason}\nOnce that is settled, an authorized person can start afresh on the thread.`,
  );
}

/** Leaves by the edge, unless it has been taken too often or leads to a node that was skipped. `points` are public. */
export function sendBack<const Outcome extends string>(
  step: Step,
  outcome: Outcome,
  points: string[],
  details: Prose,
): HookResult<Outcome | 'stop'> {
  const { run, node, graph } = step;
  const { returns } = contribution.of(step);
  const clipped = points.map((point) => clip(point, MAX_POINT_LENGTH));
  returns.push({ node: node.id, points: clipped });
  writeSpecFiles(step);
  const target = nodeOf(graph, node.on[outcome] ?? '');
  const count = returns.filter((one) => one.node === node.id).length;
  if (count <= MAX_RETURNS && !isSkipped(run, target)) {
    rework.set(step, String(details));
    return pass(outcome);
  }
  const cause = `${node.id} sent the work back${count > MAX_RETURNS ? ` ${count} times` : `, and ${target.id} was skipped`}.`;
  return escalate(step, {
    outcome: 'iteration_cap',
    reason: prose`${ours(cause)}\n${details}`,
    need: joinBlocks(`${cause} A person needs to settle this, or to change the goal:`, bullets(clipped.map(inline))),
  });
}

function handleDoubt(step: Step<Pick<PlanAnswer, 'stop'>>): HookResult<'stop'> {
  const doubt = step.answer.stop;
  if (!doubt || doubt.why === 'suspicious') return handleStop(step);
  return escalate(step, {
    outcome: doubt.why === 'already_fixed' ? doubt.why : 'no_eligible_issue',
    reason: prose`The model cannot go on toward this goal:${quote(doubt.reason)}`,
    need: joinBlocks('The goal needs a decision from a person. The agent reports:', `> ${inline(doubt.reason)}`),
  });
}

async function postEnding(step: Step): Promise<HookResult> {
  const outcome = step.run.ending?.outcome ?? 'crash';
  const body = closingComment.find(step) ?? givingUp(NEEDS[outcome] ?? STUCK);
  // A project that bans AI, or may do for all we know, is spared its comments too.
  if (body === '' || outcome === 'policy_refused' || !policy.find(step) || isBlocked(step)) return pass();
  try {
    await say(step, 'ending', body);
  } catch (error) {
    // A locked thread, or words that the outbox refuses, must not keep the run from ending.
    if (!isFinal(error)) throw error;
    step.progress(error.reason);
  }
  return pass();
}

function givingUp(need: string): string {
  return joinBlocks(`**The work has stopped.** ${need}`, `${keyword('contribute')} starts afresh.`);
}
