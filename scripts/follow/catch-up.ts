// Brings the checkout level with the pull request's branch. What others added stays, and what they dropped is gone.
import { commitWork } from '../build/commit.ts';
import { checkoutOf, pullRequestOf, workspaceOf } from '../contribution/context.ts';
import { PREPARED, statement, work } from '../contribution/facts.ts';
import { fetchBase } from '../delivery/base.ts';
import { takeArrivedPush } from '../delivery/outbox.ts';
import { rebase } from '../delivery/rebase.ts';
import { resetTo } from '../git/branch.ts';
import { fetchBranch, fetchPullHead } from '../git/clone.ts';
import { commitOf, isAncestor } from '../git/git.ts';
import { fetchCurrent } from '../github/outbox/pull-requests.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { ensureClone } from './clone.ts';
import { anchorAtHead, finishInterrupted, mergeIn, merging } from './merge.ts';
import { addCaution, hasUnsentWork, round, setWorkAside } from './round.ts';
import { notePush } from './send.ts';

export const hooks = {
  'catch-up': hook(catchUp, {
    needs: [...PREPARED, round, statement],
    gives: { conflict: [merging] },
    outcomes: ['done', 'conflict'],
  }),
};

async function catchUp(step: Step): Promise<HookResult<'conflict'>> {
  await ensureClone(step);
  if (!(await finishInterrupted(step))) return pass('conflict');
  const workspace = await workspaceOf(step);
  // What has been published is no work of ours to send, least of all if somebody has dropped it since.
  const pushed = await takeArrivedPush(step);
  if (pushed) notePush(step, pushed);
  const { published } = round.of(step);
  await fetchBase(step);
  const tip = await fetchTip(step);
  if (await hasUnsentWork(step)) return tip === published || (await takeIn(step, tip)) ? pass() : pass('conflict');
  // With nothing of ours to lose, their branch is taken as it is, even if they have rebased it.
  if (tip !== published) await resetTo(workspace, tip);
  notePublished(step, tip);
  await anchorAtHead(step);
  return pass();
}

/** The pull request's ref can lag behind its branch, so unless it has moved ahead, the branch is asked. */
async function fetchTip(step: Step): Promise<string> {
  const { checkout, origin } = await workspaceOf(step);
  const { number } = pullRequestOf(step);
  const { published } = round.of(step);
  const tip = await fetchPullHead(checkout, origin, number);
  if (tip === published || (await isAncestor(checkout, published, tip))) return tip;
  const github = await step.github();
  const { headRepo, branch, state } = await fetchCurrent(github, step.repo, number);
  return headRepo && state === 'open' ? fetchBranch(checkout, github.remote(headRepo), branch) : tip;
}

/** The branch has moved, and we have work that is not on it. False if that has left conflicts in the checkout. */
async function takeIn(step: Step, tip: string): Promise<boolean> {
  const checkout = checkoutOf(step);
  const { published } = round.of(step);
  const theyAdded = await isAncestor(checkout, published, tip);
  const weAdded = await isAncestor(checkout, published, 'HEAD');
  if ((theyAdded && weAdded) || tip === (await commitOf(checkout))) {
    const isMerged = await mergeIn(step, tip, 'pull request');
    if (isMerged) notePublished(step, tip);
    return isMerged;
  }
  await commitWork(step);
  notePublished(step, tip);
  if (!theyAdded && !weAdded) return beginAgain(step);
  merging.set(step, 'pull request');
  // A merge would bring back what either side has taken out, so the side that only added goes on top of the other.
  const without = [published, work.of(step).baseRef];
  if (theyAdded) return rebase(step, { tip, onto: 'HEAD', without });
  addCaution(step, 'Somebody has rewritten its branch, and this round was put on top of their version.');
  return rebase(step, { onto: tip, without });
}

/** Both sides have rewritten the branch, and theirs is the one that is public. */
async function beginAgain(step: Step): Promise<true> {
  await setWorkAside(step);
  Object.assign(round.of(step), { isAddressed: false, applied: [], pathsBeforeMerge: undefined });
  addCaution(step, 'Somebody has rewritten its branch, so this round was made again on their version.');
  return true;
}

function notePublished(step: Step, tip: string): void {
  const current = round.of(step);
  if (current.published !== tip) Object.assign(current, { published: tip, publishedStart: undefined });
}
