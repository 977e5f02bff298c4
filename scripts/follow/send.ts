import { changeOf, pullRequestOf } from '../contribution/context.ts';
import { description, PREPARED, project, work } from '../contribution/facts.ts';
import { setBase } from '../delivery/base.ts';
import { mayBeOut } from '../delivery/outbox.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import { sendApproved } from '../delivery/send.ts';
import { type Feedback, fetchFeedback } from '../github/feedback.ts';
import type { Action } from '../github/outbox/actions.ts';
import { fetchPullRequest } from '../github/pull-request.ts';
import { fetchSnapshots } from '../github/snapshot.ts';
import { cardsBrokenBy } from '../lessons/for-run.ts';
import { recordRegressions } from '../lessons/store.ts';
import { prose, quote } from '../lib/prose.ts';
import { elapsed } from '../lib/time.ts';
import { noteOffered } from '../publish/checks.ts';
import { endAs, pushedAt, superseded } from '../publish/pull-request.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { ROUND } from './approve.ts';
import { ensureClone } from './clone.ts';
import { type NewComment, versionOf } from './comments.ts';
import { screenedComments } from './halt.ts';
import { addCaution, closeRound, followedOf, round } from './round.ts';
import { reminderDueAt } from './silence.ts';

export const hooks = {
  'recheck-pull-request': hook(recheck, {
    needs: [...PREPARED, round, pushedAt],
    drops: { overtaken: [round] },
    outcomes: ['done', 'overtaken', 'stop'],
  }),
  'send-round': hook(sendRound, {
    needs: [...PREPARED, round, description],
    drops: { done: [round], pushed: [round] },
    outcomes: ['done', 'pushed', 'unapproved', 'diverged', 'stuck', ...PREFLIGHT_OUTCOMES],
  }),
};

/** Days may have passed since the round began. */
async function recheck(step: Step): Promise<HookResult<'overtaken' | 'stop'>> {
  await ensureClone(step);
  const { repo } = step;
  const { number } = pullRequestOf(step);
  const github = await step.github();
  const record = followedOf(step);
  const current = round.of(step);
  const [snapshot] = await fetchSnapshots(github, [{ repo, number }]);
  if (snapshot && snapshot.digest === record.seen?.snapshot) return pass();
  const { state, title, body, branch, baseBranch } = await fetchPullRequest(github, repo, number);
  if (state !== 'open') return endAs(step, state);
  const feedback = await fetchFeedback(github, repo, number);
  record.seen = { head: current.pullRequest.head, ...record.seen, snapshot: snapshot?.digest ?? '' };
  if (mayBeOut(step)) return pass();
  const { comments, suspects } = screenedComments(step, feedback);
  const said = [...comments, ...suspects.map(({ comment }) => comment)];
  if ((current.nudge === 'ready' && snapshot) || (current.nudge === 'reminder' && !isQuiet(step, feedback, said))) {
    round.clear(step);
    return pass('overtaken');
  }
  // A base that this round is to change stays as the round has it.
  if (baseBranch !== current.pullRequest.baseBranch) setBase(step, { branch: baseBranch });
  Object.assign(current.pullRequest, { title, body, branch, baseBranch });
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

type Outcome = 'pushed' | 'unapproved' | 'diverged' | 'stuck' | PreflightOutcome;

async function sendRound(step: Step): Promise<HookResult<Outcome>> {
  const sent = await sendApproved(step, ROUND);
  if (sent.is === 'held') return sent.result;
  if (sent.is === 'sent') return finish(step, sent.actions);
  const { obstacle, failure, through } = sent;
  if (obstacle?.is === 'pull-request-ended') return endAs(step, obstacle.state);
  if (obstacle?.is === 'diverged') return pass('diverged');
  const current = round.of(step);
  current.delivered.push(...through.map(({ key }) => key));
  for (const action of through) if (action.kind === 'push') notePush(step, action.commit);
  current.obstacle = String(prose`Not all of it could be sent:${quote(failure.message)}`);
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

export function notePush(step: Step, commit: string): void {
  const current = round.of(step);
  if (current.published !== commit) superseded.set(step, [...(superseded.find(step) ?? []), current.published]);
  current.published = commit;
  work.of(step).anchor = commit;
  pushedAt.set(step, step.now().toISOString());
}
