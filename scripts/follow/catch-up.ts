// Brings the checkout level with the pull request. Whatever anybody else has seen is merged, and never rewritten.

import { builderBackground } from '../build/build.ts';
import { commitWork, withTrailers } from '../build/commit.ts';
import { changeOf, checkoutOf, personOf, pullRequestOf, workspaceOf } from '../contribution/context.ts';
import { PREPARED, statement, work } from '../contribution/facts.ts';
import { setBase } from '../delivery/base.ts';
import { changedPaths } from '../git/change.ts';
import { fetchBranch, fetchPullHead } from '../git/clone.ts';
import { commitAll } from '../git/commit.ts';
import { commitOf, isAncestor, refExists } from '../git/git.ts';
import type { Identity } from '../git/identity.ts';
import { mergeRef } from '../git/merge.ts';
import { remoteGit } from '../git/remote.ts';
import { conflictedPaths } from '../git/status.ts';
import { fetchCurrent } from '../github/outbox/pull-requests.ts';
import { Failure } from '../lib/errors.ts';
import { codeSpan } from '../lib/markdown.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { addCaution, hasUnsentWork, round } from './round.ts';

type Source = 'base' | 'pull request';

const merging = fact<Source>('merging');

export const hooks = {
  'catch-up': hook(catchUp, {
    needs: [...PREPARED, round, statement],
    gives: { conflict: [merging] },
    outcomes: ['done', 'conflict'],
  }),
  'finish-merge': hook(finishMerge, { needs: [...PREPARED, round, merging] }),
};

export const briefs = { conflict: brief(conflictBrief, { needs: [...PREPARED, round, merging] }) };

async function catchUp(step: Step): Promise<HookResult<'conflict'>> {
  const { checkout, origin } = await workspaceOf(step);
  if (await refExists(checkout, 'MERGE_HEAD')) return pass('conflict');
  const current = round.of(step);
  const { baseBranch } = current.pullRequest;
  const base = await fetchBranch(checkout, origin, baseBranch);
  const tip = await fetchTip(step);
  setBase(step, { branch: baseBranch });
  // With nothing of ours to lose, their branch is taken as it is, even if they have rebased it.
  if (!(await hasUnsentWork(step))) {
    if (tip !== current.published) await remoteGit(checkout, origin, ['reset', '--quiet', '--hard', tip]);
    await anchorAtHead(step);
  }
  current.published = tip;
  if (!(await mergeIn(step, tip, 'pull request'))) return pass('conflict');
  if (!current.isConflicting) return pass();
  current.pathsBeforeMerge ??= changedPaths(await changeOf(step));
  return (await mergeIn(step, base, 'base')) ? pass() : pass('conflict');
}

/** The pull request's ref can lag behind its branch, so where it seems to have gone back, the branch is asked. */
async function fetchTip(step: Step): Promise<string> {
  const { checkout, origin } = await workspaceOf(step);
  const { number } = pullRequestOf(step);
  const { published } = round.of(step);
  const tip = await fetchPullHead(checkout, origin, number);
  if (tip === published || !(await isAncestor(checkout, tip, published))) return tip;
  const github = await step.github();
  const { headRepo, branch, state } = await fetchCurrent(github, step.repo, number);
  return headRepo && state === 'open' ? fetchBranch(checkout, github.remote(headRepo), branch) : tip;
}

/** False if it has left conflicts in the checkout. */
async function mergeIn(step: Step, commit: string, source: Source): Promise<boolean> {
  const { checkout, origin } = await workspaceOf(step);
  if (await isAncestor(checkout, commit, 'HEAD')) {
    // A kill or an error can come between taking the commit in and storing the anchor.
    if (!(await isAncestor(checkout, commit, work.of(step).anchor ?? 'HEAD'))) await anchorAtHead(step);
    return true;
  }
  await commitWork(step);
  merging.set(step, source);
  step.save();
  const identity = await personOf(step);
  const { merged } = await mergeRef(checkout, origin, { ref: commit, identity, message: mergeMessage(step, identity) });
  if (merged) await anchorAtHead(step);
  return merged;
}

/** Later work is folded into one commit, which must not swallow a merge. */
async function anchorAtHead(step: Step): Promise<void> {
  work.of(step).anchor = await commitOf(checkoutOf(step));
}

function mergeMessage(step: Step, identity: Identity): string {
  const { branch, baseBranch } = round.of(step).pullRequest;
  const subject =
    merging.of(step) === 'base' ? `Merge branch '${baseBranch}' into ${branch}` : `Merge the new commits of ${branch}`;
  return withTrailers(step, identity, subject);
}

async function conflictBrief(step: Step, reader: Reader): Promise<Prose> {
  const paths = await conflictedPaths(checkoutOf(step));
  const { request } = round.of(step);
  return paragraphs(
    builderBackground(step, reader),
    merging.of(step) === 'base'
      ? prose`The base branch has moved and is being merged in. Keep what it now does, and make the fix work on top of that.`
      : prose`A maintainer has added commits to the pull request, which are being merged in. Where you cannot keep \
        both sides, keep theirs.`,
    prose`Resolve the conflicts in these files and change nothing else. Then submit {}. The merge is committed for \
      you.${quote(paths.join('\n'))}`,
    request && prose`The person says:${quote(request.note)}`,
  );
}

async function finishMerge(step: Step): Promise<HookResult> {
  const checkout = checkoutOf(step);
  const files = (await conflictedPaths(checkout)).map(codeSpan).join(', ');
  // Once the merge is committed, nothing tells which files were in conflict.
  if (files !== '') addCaution(step, `It resolves conflicts with the ${merging.of(step)} in ${files}.`);
  step.save();
  const identity = await personOf(step);
  try {
    await commitAll(checkout, { identity, message: mergeMessage(step, identity) });
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'refused') throw error;
    return block(prose`The merge cannot be committed:${quote(error.message)}`);
  }
  await anchorAtHead(step);
  return pass();
}
