// Keeping up with a branch that moves. Our commits are unpublished, so they are put on top of it.

import { commitWork } from '../build/commit.ts';
import { evidence } from '../build/evidence.ts';
import { aboutCheckout, changeOf, checkoutOf } from '../contribution/context.ts';
import { PREPARED, project, statement, work } from '../contribution/facts.ts';
import { baseOf, hasLostBase, trackingRef } from '../delivery/base.ts';
import { isRebasing, rebase, startOver } from '../delivery/rebase.ts';
import { DIFF_TREE } from '../git/change.ts';
import { fetchBranch } from '../git/clone.ts';
import { commitOf, git, isAncestor } from '../git/git.ts';
import { conflictedPaths, uncommittedPaths } from '../git/status.ts';
import { digestOf } from '../lib/digest.ts';
import { codeSpan } from '../lib/markdown.ts';
import { type Prose, paragraphs, prose } from '../lib/prose.ts';
import { abridged, conjoined } from '../lib/text.ts';
import { aboutConflicts } from '../publish/rebase.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { contribution, head, specFolder } from './facts.ts';
import { aboutGoal } from './plan.ts';
import { verifyTests } from './verification.ts';

const MAX_NAMED_FILES = 10;

interface Move {
  tip: string;
  /** The fingerprint of our patch, where that had passed every step before the last approval. */
  ready?: string;
  conflicts: string[];
}

const move = fact<Move>('move');

/** Why people are asked again, as Markdown. */
export const news = fact<string>('news');

export const hooks = {
  'start-from-tip': hook(startFromTip, { needs: [project, work] }),
  'notice-move': hook(async (step) => pass((await hasMoved(step)) ? 'moved' : 'done'), {
    needs: [project, work],
    outcomes: ['done', 'moved'],
  }),
  'move-work': hook(rebaseWork, { needs: [...PREPARED, statement], outcomes: ['done', 'conflict'] }),
  'recheck-work': hook(recheckWork, {
    needs: [...PREPARED, statement, contribution, specFolder],
    gives: [evidence],
    outcomes: ['done', 'unverified', 'failed', 'stop'],
  }),
};

export const briefs = { resolution: brief(resolutionBrief, { needs: [contribution] }) };

/** The tip that our commits must be put on, if any. An issue's base may move on, as long as it drops nothing. */
async function movedTo(step: Step): Promise<string | undefined> {
  const checkout = checkoutOf(step);
  const joined = head.find(step);
  if (!joined) return (await hasLostBase(step)) ? commitOf(checkout, trackingRef(baseOf(step).branch)) : undefined;
  if (!joined.repo) return undefined;
  const { baseRef } = work.of(step);
  const tip = await fetchBranch(checkout, (await step.github()).remote(joined.repo), joined.branch);
  if (tip === baseRef) return undefined;
  // A kill can come between our own push and storing that it was made.
  const isDelivered = (await commitOf(checkout)) !== baseRef && (await isAncestor(checkout, 'HEAD', tip));
  const isOnlyJudged = step.node.actor === 'human' && (await changeOf(step)).files.length === 0;
  return isDelivered || isOnlyJudged ? undefined : tip;
}

/** If so, it notes where the branch stands, for the node that catches up. */
export async function hasMoved(step: Step): Promise<boolean> {
  const tip = await movedTo(step);
  if (!tip) return false;
  const ready = step.node.actor === 'human' ? await fingerprintOf(step) : undefined;
  move.set(step, { tip, ready, conflicts: [] });
  return true;
}

/** What our patch adds and removes in each file, whatever stands around it. */
export async function fingerprintOf(step: Step): Promise<string> {
  const { base, head } = await changeOf(step);
  const patch = await git(checkoutOf(step), [...DIFF_TREE, '--patch', '--unified=0', '--binary', base, head, '--']);
  return digestOf(patch.split('\n').flatMap((line) => (line.startsWith('index ') ? [] : line.replace(/^@@.*/s, '@@'))));
}

/** A plan can wait for days, and work that has not begun has nothing to lose. */
async function startFromTip(step: Step): Promise<HookResult> {
  const checkout = checkoutOf(step);
  const isUntouched =
    (await commitOf(checkout)) === work.of(step).baseRef && (await uncommittedPaths(checkout)).length === 0;
  const tip = isUntouched && (await movedTo(step));
  if (!tip) return pass();
  await startOver(step, tip);
  standOn(step, tip);
  return pass();
}

async function rebaseWork(step: Step): Promise<HookResult<'conflict'>> {
  const current = move.find(step);
  if (!current) return pass();
  const { tip } = current;
  const { baseRef } = work.of(step);
  if (baseRef === tip) return pass();
  if (!isRebasing(step)) await commitWork(step);
  // What its author has taken off the branch is left behind with the old tip.
  if (!(await rebase(step, { onto: tip, without: [baseRef] }))) {
    current.conflicts = [...new Set([...current.conflicts, ...(await conflictedPaths(checkoutOf(step)))])];
    return pass('conflict');
  }
  standOn(step, tip);
  step.save();
  return pass();
}

function standOn(step: Step, tip: string): void {
  work.set(step, { ...work.of(step), baseRef: tip, anchor: tip });
}

async function resolutionBrief(step: Step): Promise<Prose> {
  return paragraphs(
    aboutCheckout(step),
    prose`The branch has moved, and your commit is being put on top of it. Keep all that their side now does.`,
    await aboutConflicts(step),
    aboutGoal(step),
  );
}

/** Where the patch is the same and the checks pass again, its reviews and its approval stand. */
async function recheckWork(step: Step): Promise<HookResult<'unverified' | 'failed' | 'stop'>> {
  const { ready, tip = '', conflicts = [] } = move.find(step) ?? {};
  if (!ready) return pass('unverified');
  const moved = `The branch moved to ${tip.slice(0, 12)}`;
  if (ready !== (await fingerprintOf(step))) {
    const files = conjoined(abridged(conflicts, MAX_NAMED_FILES).map(codeSpan));
    const how = files ? `resolving conflicts in ${files} has altered` : 'that has altered';
    news.set(step, `${moved}, and ${how} the patch. An earlier approval does not cover it.`);
    return pass('unverified');
  }
  const result = await verifyTests(step, contribution.of(step).results);
  if (result.kind === 'pass' && result.outcome === 'failed') {
    news.set(step, `${moved}, where the checks failed, so the change was revised. An earlier approval has lapsed.`);
  }
  return result;
}
