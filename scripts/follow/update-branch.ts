// Once the comments are read and the edits made: takes in the base, and rewrites the commits where that was asked for.
// Each step does nothing the second time, since a conflict, a repair or a kill brings the round back here.

import { commitWork, withTrailers } from '../build/commit.ts';
import { signsOff } from '../contribution/commits.ts';
import { checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, policy, statement } from '../contribution/facts.ts';
import { baseOf, fetchBase, hasLostBase, setBase, startOf, trackingRef } from '../delivery/base.ts';
import { rebase } from '../delivery/rebase.ts';
import { touchedPaths } from '../git/change.ts';
import { commitOf, isAncestor } from '../git/git.ts';
import {
  addTrailers,
  type Commit,
  type CommitEdit,
  isBy,
  keepBackup,
  moveHead,
  rewriteCommits,
  trailersOf,
  writeCommit,
} from '../git/history.ts';
import { type Identity, signOffOf } from '../git/identity.ts';
import { codeSpan } from '../lib/markdown.ts';
import { demandOf } from '../policy/enforce.ts';
import { fact } from '../runtime/fact.ts';
import { goesOn, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { regateRound } from './address.ts';
import { anchorAtHead, finishInterrupted, mergeIn, merging } from './merge.ts';
import { asked, banOnRewriting, commitsAt, operationsOf, targetOf, toReword } from './operations.ts';
import { publishedChange, publishedStart } from './published.ts';
import { addCaution, round } from './round.ts';

/** A rebase was asked for once, so no later conflict is met with a merge. */
const keepsLinear = fact<true>('keeps_linear');

export const hooks = {
  'update-branch': hook(updateBranch, {
    needs: [...PREPARED, round, statement],
    gives: { conflict: [merging] },
    outcomes: ['done', 'conflict', 'stuck'],
  }),
};

async function updateBranch(step: Step): Promise<HookResult<'conflict' | 'stuck'>> {
  if (!(await finishInterrupted(step))) return pass('conflict');
  if (operationsOf(step).length === 0 && !round.of(step).isConflicting) return pass();
  // Noted now, before the base or the commits change.
  await publishedStart(step);
  await commitWork(step);
  const gated = await regateRound(step);
  if (!goesOn(gated)) return gated;
  if (asked(step, 'sign-off')) signsOff.set(step, true);
  if (asked(step, 'rebase')) keepsLinear.set(step, true);
  if (asked(step, 'squash')) await squashAll(step);
  if (!(await takeInBase(step))) return pass('conflict');
  await foldAndReword(step);
  return pass();
}

/** Where every commit is the person's, merges are no obstacle, and a rebase meets each conflict only once. */
async function squashAll(step: Step): Promise<void> {
  const person = await personOf(step);
  const commits = await commitsAt(step, 'HEAD', baseOf(step).branch);
  const plain = commits.filter(({ parents }) => parents.length === 1);
  const [first, last, start] = [plain[0], commits.at(-1), await startOf(step, 'HEAD')];
  if (!first || !last || !start || commits.length === 1) return;
  if (plain.some((commit) => !isBy(commit, person)) || (await hasLostBase(step))) return;
  const squashed = { ...first, tree: last.tree, parents: [start], message: reworded(step, plain, person) };
  await replaceHead(step, await writeCommit(checkoutOf(step), squashed, person));
}

/** False if it has left conflicts in the checkout. */
async function takeInBase(step: Step): Promise<boolean> {
  const checkout = checkoutOf(step);
  const current = round.of(step);
  const earlier = baseOf(step).branch;
  const commits = await commitsAt(step, 'HEAD', earlier);
  setBase(step, { branch: targetOf(step) });
  const tip = await fetchBase(step);
  const isLinear = commits.every(({ parents }) => parents.length === 1);
  if (isLinear && commits[0]?.parents[0] === tip) return true;

  const prefersRebase = (keepsLinear.find(step) || demandOf(policy.of(step), 'rebase')) && !banOnRewriting(step);
  const needsRebase =
    asked(step, 'rebase') ||
    (asked(step, 'squash') && !isLinear) ||
    (asked(step, 'change-base') && !(await isAncestor(checkout, commits[0]?.parents[0] ?? tip, tip))) ||
    (current.isConflicting && prefersRebase && !asked(step, 'merge-in-base'));
  if (!needsRebase && !current.isConflicting && !asked(step, 'merge-in-base')) return true;
  current.pathsBeforeMerge ??= touchedPaths(await publishedChange(step));
  if (!needsRebase) return mergeIn(step, tip, 'base');
  merging.set(step, 'base');
  return rebase(step, { onto: tip, without: [trackingRef(earlier)] });
}

/** Other people's commits keep their author and message, and are never folded into the person's. */
async function foldAndReword(step: Step): Promise<void> {
  const person = await personOf(step);
  const commits = await commitsAt(step, 'HEAD', baseOf(step).branch);
  const isOwn = (commit: Commit | undefined): boolean => commit !== undefined && isBy(commit, person);
  const wordings = await newWordings(step);
  const squash = asked(step, 'squash');
  let series: Commit[] = [];
  let seriesCount = 0;
  const editOf = (commit: Commit): CommitEdit => {
    if (!isOwn(commit)) {
      series = [];
      return {};
    }
    const isFolded = squash !== undefined && series.length > 0;
    if (!isFolded) seriesCount++;
    series = isFolded ? [...series, commit] : [commit];
    const wording = wordings.get(commit.message) ?? (seriesCount === 1 ? squash?.message : undefined);
    const message = wording === undefined && !isFolded ? commit.message : reworded(step, series, person, wording);
    return { isFolded, message: asked(step, 'sign-off') ? addTrailers(message, [signOffOf(person)]) : message };
  };
  const ids = await rewriteCommits(checkoutOf(step), commits, person, editOf);
  const head = await commitOf(checkoutOf(step));
  await replaceHead(step, ids.get(head) ?? head);
  const names = [...new Set(commits.filter((commit) => !isOwn(commit)).map(({ author }) => codeSpan(author.name)))];
  if (squash && names.length > 0) addCaution(step, `The commits of ${names.join(' and ')} are kept apart, as theirs.`);
}

/** By the message that each replaces, since a rebase changes the ids. */
async function newWordings(step: Step): Promise<Map<string, string>> {
  const wordings = new Map<string, string>();
  for (const operation of operationsOf(step)) {
    const commit = operation.do === 'reword' && (await toReword(step, operation));
    if (commit && operation.message) wordings.set(commit.message, operation.message);
  }
  return wordings;
}

/** The message of one commit that stands for these. Their trailers credit people, so they stay. */
function reworded(step: Step, commits: Commit[], person: Identity, wording = commits[0]?.message ?? ''): string {
  const trailers = commits.flatMap(({ message }) => trailersOf(message));
  return withTrailers(step, person, addTrailers(wording.trim(), trailers));
}

async function replaceHead(step: Step, commit: string): Promise<void> {
  const checkout = checkoutOf(step);
  const head = await commitOf(checkout);
  if (commit === head) return;
  await keepBackup(checkout, head);
  await moveHead(checkout, commit);
  await anchorAtHead(step);
}
