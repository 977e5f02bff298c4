// A change that is not public yet follows its base through a rewrite, or GitHub would show what was dropped as ours.

import { builderBackground } from '../build/build.ts';
import { commitWork } from '../build/commit.ts';
import { checkoutOf } from '../contribution/context.ts';
import { PREPARED, statement, work } from '../contribution/facts.ts';
import { baseOf, hasLostBase, setBase } from '../delivery/base.ts';
import { commitPicked, isRebasing, rebase } from '../delivery/rebase.ts';
import { git } from '../git/git.ts';
import { conflictedPaths } from '../git/status.ts';
import { isFinal } from '../lib/errors.ts';
import { type Prose, paragraphs, prose, quote, quoteCode } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';

const REBASED = 'The project has rewritten or replaced the branch that the work began on, so the change was rebased.';

const MAX_CONFLICTS_LENGTH = 8000;

export const hooks = {
  'rebase-work': hook(rebaseWork, { needs: [...PREPARED, statement], outcomes: ['done', 'conflict'] }),
  'finish-pick': hook((step) => committing(() => commitPicked(step)), { answer: 'change', needs: PREPARED }),
};

export const briefs = { 'rebase-conflict': brief(conflictBrief, { needs: PREPARED }) };

async function rebaseWork(step: Step): Promise<HookResult<'conflict'>> {
  if (!isRebasing(step)) {
    if (!(await hasLostBase(step))) return pass();
    await commitWork(step);
    const { branch, reason } = baseOf(step);
    setBase(step, { branch, reason: reason?.includes(REBASED) ? reason : `${reason ?? ''} ${REBASED}`.trim() });
  }
  return (await rebase(step, { onto: work.of(step).baseRef })) ? pass() : pass('conflict');
}

async function conflictBrief(step: Step, reader: Reader): Promise<Prose> {
  return paragraphs(
    builderBackground(step, reader),
    prose`The change is being rebased. Keep what the base now does, and make the fix work on top of that.`,
    await aboutConflicts(step),
  );
}

export async function aboutConflicts(step: Step): Promise<Prose> {
  const paths = await conflictedPaths(checkoutOf(step));
  const hunks = await git(checkoutOf(step), [
    'diff',
    '--no-ext-diff',
    '--no-textconv',
    '--no-color',
    '--diff-filter=U',
  ]);
  return prose`Resolve the conflicts in these files and change nothing else. Then submit {}. The result is committed \
    for you.${quoteCode(joinBlocks(paths.join('\n'), hunks), MAX_CONFLICTS_LENGTH)}`;
}

/** Sends the model back where its resolution cannot be committed. */
export async function committing(commit: () => Promise<unknown>): Promise<HookResult> {
  try {
    await commit();
    return pass();
  } catch (error) {
    if (!isFinal(error)) throw error;
    return block(prose`The result cannot be committed:${quote(error.message)}`);
  }
}
