// Going back, giving up, and saying so on the thread.

import type { CommandsAnswer } from '../../schemas/types/answers/commands.ts';
import type { Ending } from '../../schemas/types/run.ts';
import { policy, project } from '../contribution/facts.ts';
import { isFinal } from '../lib/errors.ts';
import { ours, type Prose, prose, quote } from '../lib/prose.ts';
import { bullets, clip, joinBlocks } from '../lib/text.ts';
import { nodeOf } from '../runtime/graph.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { isSkipped } from '../runtime/walk.ts';
import { FINAL } from './control.ts';
import { closingComment, contribution, declineReason, invitation, resumeAt, rework } from './facts.ts';
import { acknowledgeCommands, isBlocked } from './listening.ts';
import { inline } from './record-text.ts';
import { writeSpecFiles } from './spec-files.ts';
import { editStatus, postStatus, showLabel } from './status.ts';
import { isUninvited, keyword, readThread, say } from './thread.ts';

/** How often one node may send the work back, between two words of a person's. */
const MAX_RETURNS = 3;
const MAX_POINT_LENGTH = 600;

/** For endings that no hook of this loop has put into words. */
const NEEDS: Partial<Record<Ending['outcome'], string>> = {
  declined: 'It was called off.',
  no_tests: "The project's tests do not run on the agent's machine, so no change could be proven.",
  suspicious_halt:
    'Something on this thread or in the code tries to redirect the agent. ' +
    'Whoever operates it needs to look and clear the halt.',
};
const STUCK =
  'The agent failed at the same step again and again. ' +
  'Whoever operates it needs to look at the run, or the goal needs to be narrower.';

export const hooks = {
  'decline-job': hook(declineJob, { outcomes: ['done', 'stop'] }),
  'decline-empty-repo': hook((step) => (isEmptyRepo(step) ? declineJob(step) : pass()), {
    needs: [project],
    outcomes: ['done', 'stop'],
  }),
  'require-tests': hook(requireTests, { answer: 'commands', outcomes: ['done', 'stop'] }),
  'post-ending': hook(postEnding, { needs: [project, invitation] }),
};

/** `reason` is for the operator and may quote a log. `need` is public. */
export function escalate(
  step: Step,
  { outcome, reason, need }: { outcome: Ending['outcome']; reason: Prose; need: string },
): HookResult<'stop'> {
  closingComment.set(step, stopNotice(step, outcome, need));
  return stop(step, outcome, reason);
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
  returns.push({ node: node.id, points: clipped, isPersons: outcome === 'changes-requested' });
  writeSpecFiles(step);
  rework.set(step, String(details));
  const target = nodeOf(graph, node.on[outcome] ?? '');
  const failures = returns.slice(returns.findLastIndex(({ isPersons }) => isPersons) + 1);
  const count = failures.filter((one) => one.node === node.id).length;
  if (count <= MAX_RETURNS && !isSkipped(run, target)) return pass(outcome);
  resumeAt.set(step, target.id);
  const how = count > MAX_RETURNS ? ` ${count} times` : `, and ${target.id} was skipped`;
  const cause = `${node.id} sent the work back${how}.`;
  return escalate(step, {
    outcome: 'iteration_cap',
    reason: prose`${ours(cause)}\n${details}`,
    need: joinBlocks(`${cause} A person needs to settle this, or to change the goal:`, bullets(clipped.map(inline))),
  });
}

/** Said only now, once the guides show that the project takes an agent's comments at all. */
function declineJob(step: Step): HookResult<'stop'> {
  const why = declineReason.find(step);
  if (!why) return pass();
  const need = `The agent cannot take this job: ${inline(why)}.`;
  return escalate(step, { outcome: 'undeliverable', reason: prose`The job cannot be taken:${quote(why)}`, need });
}

/** It has nothing to clone, and no guide that could forbid a comment. */
function isEmptyRepo(step: Step): boolean {
  return project.of(step).head === '';
}

function requireTests(step: Step<CommandsAnswer>): HookResult<'stop'> {
  if (step.answer.test !== null || step.answer.ask) return pass();
  return stop(step, 'no_tests', prose`${step.repo} has no tests that can run here, so no change could be proven.`);
}

async function postEnding(step: Step): Promise<HookResult> {
  if (isBlocked(step) || isUninvited(step)) return pass();
  try {
    await showLabel(step);
    // A project that bans AI, or may do for all we know, is spared its comments too.
    const knowsPolicy = policy.find(step) !== undefined || isEmptyRepo(step);
    if (knowsPolicy && step.run.ending?.outcome !== 'policy_refused') await announceEnding(step);
  } catch (error) {
    // A locked thread, or words that the outbox refuses, must not keep the run from ending.
    if (!isFinal(error)) throw error;
    step.progress(error.reason);
  }
  return pass();
}

/** Only an ending that somebody must act on gets a comment of its own. */
async function announceEnding(step: Step): Promise<void> {
  const outcome = step.run.ending?.outcome ?? 'crash';
  const words = closingComment.find(step) || stopNotice(step, outcome, NEEDS[outcome] ?? STUCK);
  const key = `ending ${step.run.ending?.outcome} ${contribution.find(step)?.returns.length ?? 0}`;
  const needsSomebody = step.node.id === step.graph.abort && outcome !== 'declined';
  if (!(await editStatus(step, needsSomebody ? '**The work has stopped.** The reason is below.' : words))) {
    await postStatus(step, key, words);
  } else if (needsSomebody) await say(step, key, words);
  if (outcome === 'declined') await acknowledgeCommands(step, await readThread(step));
}

function stopNotice(step: Step, outcome: Ending['outcome'], need: string): string {
  const wayOn =
    FINAL.includes(outcome) || !resumeAt.find(step)
      ? `${keyword('contribute')} starts afresh.`
      : `The work is kept. Comment ${keyword('resume')} to go on, with any advice or a new goal.`;
  return joinBlocks(`**The work has stopped.** ${need}`, wayOn);
}
