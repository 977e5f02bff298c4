import { changeOf, pullRequestOf } from '../contribution/context.ts';
import { description, PREPARED, project, work } from '../contribution/facts.ts';
import { deliverApproved } from '../delivery/outbox.ts';
import { type Feedback, fetchFeedback } from '../github/feedback.ts';
import type { Action } from '../github/outbox/actions.ts';
import type { Delivery } from '../github/outbox/deliver.ts';
import { historyOf } from '../github/outbox/journal.ts';
import { fetchPullRequest } from '../github/pull-request.ts';
import { fetchSnapshots } from '../github/snapshot.ts';
import { cardsBrokenBy } from '../lessons/for-run.ts';
import { recordRegressions } from '../lessons/store.ts';
import { isFinal } from '../lib/errors.ts';
import { prose, quote } from '../lib/prose.ts';
import { elapsed } from '../lib/time.ts';
import { noteOffered } from '../publish/checks.ts';
import { endAs, pushedAt, superseded } from '../publish/pull-request.ts';
import { approvalOf } from '../runtime/consent.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { activeBlocks } from '../state/blocklist.ts';
import { requestToStop } from './closing.ts';
import { type NewComment, versionOf } from './comments.ts';
import { obeyStop, screenedComments } from './halt.ts';
import { roundActionsOf } from './proposal.ts';
import { addCaution, closeRound, followedOf, round } from './round.ts';
import { reminderDueAt } from './turn.ts';

export const hooks = {
  'recheck-pull-request': hook(recheck, {
    needs: [round, project, pushedAt],
    drops: { overtaken: [round] },
    outcomes: ['done', 'overtaken', 'stop'],
  }),
  'send-round': hook(sendRound, {
    needs: [...PREPARED, round, description],
    drops: { done: [round], pushed: [round] },
    outcomes: ['done', 'pushed', 'unapproved', 'diverged', 'stuck', 'stop'],
  }),
};

/** Days may have passed since the round began. */
async function recheck(step: Step): Promise<HookResult<'overtaken' | 'stop'>> {
  const { repo } = step;
  const { number } = pullRequestOf(step);
  const github = await step.github();
  const record = followedOf(step);
  const current = round.of(step);
  const [snapshot] = await fetchSnapshots(github, [{ repo, number }]);
  if (snapshot && snapshot.digest === record.seen?.snapshot) return pass();
  const { state, title, body, branch } = await fetchPullRequest(github, repo, number);
  if (state !== 'open') return endAs(step, state);
  const feedback = await fetchFeedback(github, repo, number);
  const request = requestToStop(feedback);
  if (request) return obeyStop(step, request);
  record.seen = { head: current.pullRequest.head, ...record.seen, snapshot: snapshot?.digest ?? '' };
  if (current.sent) return pass();
  const { comments, suspects } = screenedComments(step, feedback);
  const said = [...comments, ...suspects.map(({ comment }) => comment)];
  if ((current.nudge === 'ready' && snapshot) || (current.nudge === 'reminder' && !isQuiet(step, feedback, said))) {
    round.clear(step);
    return pass('overtaken');
  }
  Object.assign(current.pullRequest, { title, body, branch });
  current.comments = current.comments.filter((comment) => feedback.some(({ id }) => id === comment.id));
  pointOutNews(step, said);
  return pass();
}

function isQuiet(step: Step, feedback: readonly Feedback[], said: readonly NewComment[]): boolean {
  const due = reminderDueAt(feedback, project.of(step).viewer.login, pushedAt.of(step));
  return elapsed(due, step.now()) >= 0 && said.every(({ speaker }) => speaker === 'bot');
}

/** A maintainer may have taken back what the round does, so a yes that was given without knowing is asked for again. */
function pointOutNews(step: Step, said: readonly NewComment[]): void {
  const known = new Set(round.of(step).comments.map(versionOf));
  const last = said.findLast((comment) => comment.speaker === 'maintainer' && !known.has(versionOf(comment)));
  if (last && addCaution(step, `A maintainer has written since this round began. Read it first: ${last.url}`)) {
    delete step.run.approval;
  }
}

async function sendRound(step: Step): Promise<HookResult<'pushed' | 'unapproved' | 'diverged' | 'stuck' | 'stop'>> {
  const { run, repo, now } = step;
  const current = round.of(step);
  // What may be out already is finished as it was approved, whatever has been edited since.
  const actions = current.sent ?? (await roundActionsOf(step, run.approval?.by === 'setting'));
  const approval = approvalOf(step, actions);
  if (!approval) return pass('unapproved');
  if (activeBlocks(now()).has(repo)) return giveUp(step, `${repo} is on the blocklist.`);
  current.sent = actions;
  step.save();
  let delivery: Delivery<Action[]>;
  try {
    delivery = await deliverApproved(step, actions, approval);
  } catch (error) {
    if (!isFinal(error)) throw error;
    return giveUp(step, error.message);
  }
  if (delivery.delivered) return finish(step, actions);
  const { obstacle, message } = delivery.stopped;
  if (obstacle.is === 'pull-request-ended') return endAs(step, obstacle.state);
  if (obstacle.is !== 'diverged') return giveUp(step, message);
  delete current.sent;
  return pass('diverged');
}

function giveUp(step: Step, why: string): HookResult<'stuck'> {
  const current = round.of(step);
  const through = (current.sent ?? []).filter((action) => historyOf(step.run.id, action).result);
  current.delivered.push(...through.map(({ key }) => key));
  for (const action of through) if (action.kind === 'push') notePush(step, action.commit);
  current.obstacle = String(prose`Not all of it could be sent:${quote(why)}`);
  delete current.sent;
  return pass('stuck');
}

async function finish(step: Step, actions: Action[]): Promise<HookResult<'pushed'>> {
  const { repo, now } = step;
  const push = actions.find((action) => action.kind === 'push');
  if (push) {
    notePush(step, push.commit);
    const broken = (await cardsBrokenBy(step, await changeOf(step))).map(({ card }) => card);
    recordRegressions(broken, 'shipped_violation', { repo, prUrl: pullRequestOf(step).url, now: now() });
  }
  if (round.of(step).nudge === 'ready') noteOffered(step);
  closeRound(step);
  return push ? pass('pushed') : pass();
}

function notePush(step: Step, commit: string): void {
  const current = round.of(step);
  if (current.published !== commit) superseded.set(step, [...(superseded.find(step) ?? []), current.published]);
  current.published = commit;
  work.of(step).anchor = commit;
  pushedAt.set(step, step.now().toISOString());
}
