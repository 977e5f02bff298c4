// Taking commits into the checkout, and the conflicts that a merge or a rebase can leave for the model.
import { builderBackground } from '../build/build.ts';
import { commitWork, withTrailers } from '../build/commit.ts';
import { checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { PREPARED, work } from '../contribution/facts.ts';
import { baseOf } from '../delivery/base.ts';
import { commitPicked, continueRebase, isRebasing } from '../delivery/rebase.ts';
import { commitAll } from '../git/commit.ts';
import { commitOf, isAncestor, refExists } from '../git/git.ts';
import type { Identity } from '../git/identity.ts';
import { mergeRef } from '../git/merge.ts';
import { conflictedPaths } from '../git/status.ts';
import { codeSpan } from '../lib/markdown.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { aboutConflicts, committing } from '../publish/rebase.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, type Reader, type Step } from '../runtime/hook.ts';
import { addCaution, round } from './round.ts';

type Source = 'base' | 'pull request';

/** Where the commits come from that are being taken in. */
export const merging = fact<Source>('merging');

export const hooks = { 'finish-merge': hook(finishMerge, { needs: [...PREPARED, round, merging] }) };

export const briefs = { conflict: brief(conflictBrief, { needs: [...PREPARED, round, merging] }) };

/** False if conflicts wait in the checkout. */
export async function finishInterrupted(step: Step): Promise<boolean> {
  return (await continueRebase(step)) && !(await refExists(checkoutOf(step), 'MERGE_HEAD'));
}

/** False if it has left conflicts in the checkout. */
export async function mergeIn(step: Step, commit: string, source: Source): Promise<boolean> {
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

/** Later edits become a commit of their own, which must not swallow a merge or a message that was asked for. */
export async function anchorAtHead(step: Step): Promise<void> {
  work.of(step).anchor = await commitOf(checkoutOf(step));
}

function mergeMessage(step: Step, identity: Identity): string {
  const { branch } = round.of(step).pullRequest;
  const source = merging.of(step) === 'base' ? `branch '${baseOf(step).branch}' into` : 'the new commits of';
  return withTrailers(step, identity, `Merge ${source} ${branch}`);
}

async function conflictBrief(step: Step, reader: Reader): Promise<Prose> {
  const { request } = round.of(step);
  return paragraphs(
    builderBackground(step, reader),
    merging.of(step) === 'base'
      ? prose`The base branch has moved and is being taken in. Keep what it now does, and make the fix work on top of \
        that.`
      : prose`A maintainer has added commits to the pull request, or changed its commits. Where you cannot keep both \
        sides, keep theirs.`,
    await aboutConflicts(step),
    request && prose`The person says:${quote(request.note)}`,
  );
}

async function finishMerge(step: Step): Promise<HookResult> {
  const checkout = checkoutOf(step);
  const files = (await conflictedPaths(checkout)).map(codeSpan).join(', ');
  // Once it is committed, nothing tells which files were in conflict.
  if (files !== '') addCaution(step, `It resolves conflicts with the ${merging.of(step)} in ${files}.`);
  round.of(step).hadConflicts = true;
  step.save();
  return committing(async () => {
    if (isRebasing(step)) return commitPicked(step);
    const identity = await personOf(step);
    await commitAll(checkout, { identity, message: mergeMessage(step, identity) });
    await anchorAtHead(step);
  });
}
