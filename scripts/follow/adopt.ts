// A pull request that the person made by hand becomes a run's. It is prepared like any other, then joins at `parked`.
import { workspaceOf, writerOf } from '../contribution/context.ts';
import { adopted, description, issue, project, statement, work } from '../contribution/facts.ts';
import { logOutcome } from '../contribution/outcome.ts';
import { setBase, trackingRef } from '../delivery/base.ts';
import { createBranch, resetTo } from '../git/branch.ts';
import { fetchBranch, fetchPullHead } from '../git/clone.ts';
import { isSameLogin } from '../github/actor.ts';
import { type Feedback, fetchFeedback } from '../github/feedback.ts';
import { blockers } from '../prepare/blockers.ts';
import { offered } from '../publish/checks.ts';
import { pushedAt } from '../publish/pull-request.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { updateContribution } from '../state/lease.ts';
import { versionOf } from './comments.ts';
import { claims } from './description.ts';
import { followedOf } from './round.ts';

const NO_WORDS = { summary: '', explain: [], written: '', commit: '', testing: '', leftToPerson: [] };

export const hooks = {
  'check-out-adopted': hook(checkOutAdopted, {
    needs: [project],
    gives: { adopted: [issue, blockers] },
    outcomes: ['done', 'adopted'],
  }),
  'begin-following': hook(beginFollowing, {
    needs: [project],
    gives: { adopted: [statement, description, pushedAt] },
    outcomes: ['done', 'adopted'],
  }),
};

async function checkOutAdopted(step: Step): Promise<HookResult<'adopted'>> {
  const pullRequest = adopted.find(step);
  if (!pullRequest) return pass();
  const { number, branch, baseBranch } = pullRequest;
  const { checkout, origin } = await workspaceOf(step);
  await fetchBranch(checkout, origin, baseBranch);
  const head = await fetchPullHead(checkout, origin, number);
  await createBranch(checkout, origin, branch, head);
  // The clone has a branch of that name already, if the pull request comes from the fork's default branch.
  await resetTo({ checkout, origin }, head);
  work.set(step, { branch, baseRef: trackingRef(baseBranch), anchor: head });
  setBase(step, { branch: baseBranch });
  issue.set(step, { isBug: false, isOurs: true, warnings: [] });
  blockers.set(step, { current: [], accepted: [] });
  updateContribution(writerOf(step, 'opensource-contributor'), { branch });
  return pass('adopted');
}

/** Its words are the person's, so none is ours to rewrite, and whether it is a draft is their choice. */
async function beginFollowing(step: Step): Promise<HookResult<'adopted'>> {
  const pullRequest = adopted.find(step);
  if (!pullRequest) return pass();
  const { number, url, title, committedAt } = pullRequest;
  const feedback = await fetchFeedback(await step.github(), step.repo, number);
  followedOf(step).handled = dealtWith(feedback, project.of(step).viewer.login, committedAt).map(versionOf);
  statement.set(step, { subject: title, untestable: 'The pull request and its tests were written by hand.' });
  description.set(step, { ...NO_WORDS, isUnattended: false });
  claims.set(step, { summaries: [], testing: [] });
  pushedAt.set(step, committedAt);
  offered.set(step, true);
  step.run.pull_request = { number, url };
  logOutcome(step, { outcome: 'merge_ready', reason: 'It was made by hand, and adopted.' });
  return pass('adopted');
}

/** What came before the person's last commit, and was answered or is on lines that have changed since. */
function dealtWith(feedback: readonly Feedback[], viewer: string, committedAt: string): Feedback[] {
  const isAnswered = (post: Feedback, index: number): boolean =>
    feedback
      .slice(index + 1)
      .some(({ author, thread }) => isSameLogin(author.login, viewer) && thread?.id === post.thread?.id);
  return feedback.filter(
    (post, index) => post.createdAt < committedAt && (post.thread?.line === null || isAnswered(post, index)),
  );
}
