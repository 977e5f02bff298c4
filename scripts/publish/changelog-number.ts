// A changelog entry that needs the pull request's number is approved with a stand-in, which code then replaces.

import { existsSync } from 'node:fs';
import { NUMBER_TO_COME } from '../build/background.ts';
import { withTrailers } from '../build/commit.ts';
import { ownCommit } from '../contribution/commits.ts';
import { checkoutOf, personOf, pullRequestOf } from '../contribution/context.ts';
import { PREPARED, policy, profile, work } from '../contribution/facts.ts';
import { deliverImplied } from '../delivery/outbox.ts';
import { type Change, changeTo, patchOf } from '../git/change.ts';
import { commitOf } from '../git/git.ts';
import { readCommits, writeCommit } from '../git/history.ts';
import { tryGitWrite } from '../git/locks.ts';
import { treeWithReplacement } from '../git/overlay.ts';
import { isChangelog, isChangelogFragment } from '../languages/changelog.ts';
import { isFinal } from '../lib/errors.ts';
import { codeSpan } from '../lib/markdown.ts';
import { demandOf } from '../policy/enforce.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { pushedAt, superseded } from './pull-request.ts';

const numbered = fact<string>('numbered_commit');

export const hooks = { 'number-changelog': hook(numberChangelog, { needs: PREPARED }) };

/** For the preview, so that the first yes covers it. */
export async function aboutNumbering(step: Step, change: Change): Promise<string | undefined> {
  const paths = await pathsToNumber(step, change);
  if (paths.length === 0) return undefined;
  const how = mayAmend(step, change.head) ? 'the same commit' : `a further commit, ${codeSpan(subjectOf(step))}`;
  return `Its number then replaces ${NUMBER_TO_COME} in ${paths.map(codeSpan).join(', ')}, in ${how}.`;
}

async function pathsToNumber(step: Step, change: Change): Promise<string[]> {
  const paths: string[] = [];
  for (const { path, status } of change.files) {
    if (!['added', 'modified'].includes(status) || !(isChangelog(path) || isChangelogFragment(path))) continue;
    const lines = (await patchOf(checkoutOf(step), change, [path])).split('\n');
    if (lines.some((line) => line.startsWith('+') && line.includes(NUMBER_TO_COME))) paths.push(path);
  }
  return paths;
}

/** Nobody has had time to look at the commit, and projects prefer one. */
function mayAmend(step: Step, commit: string): boolean {
  return commit === ownCommit.find(step) && !demandOf(policy.of(step), 'no_force_push');
}

function subjectOf(step: Step): string {
  const verb = profile.of(step).commit_convention === 'conventional' ? 'docs: add' : 'Add';
  return `${verb} the pull request's number to the changelog`;
}

async function numberChangelog(step: Step): Promise<HookResult> {
  if (!existsSync(checkoutOf(step))) {
    step.progress(`The clone is gone, so any ${NUMBER_TO_COME} in the changelog is left for you to replace.`);
    return pass();
  }
  const { branch, anchor: from } = work.of(step);
  const commit = from && (numbered.find(step) ?? (await commitNumber(step, from)));
  if (!from || !commit) return pass();
  numbered.set(step, commit);
  step.save();
  const push = { kind: 'push', key: 'number', repo: step.repo, branch, commit, from } as const;
  try {
    await deliverImplied(step, [{ ...push, rewrite: mayAmend(step, from) }]);
  } catch (error) {
    // The pull request is open, and must be followed whatever becomes of its number.
    if (!isFinal(error)) throw error;
    step.progress(`The changelog still says ${NUMBER_TO_COME}. ${error.reason}`);
    return pass();
  }
  const checkout = checkoutOf(step);
  if ((await commitOf(checkout)) === from) await tryGitWrite(checkout, ['reset', '--quiet', '--keep', commit]);
  work.of(step).anchor = commit;
  superseded.set(step, [from]);
  pushedAt.set(step, step.now().toISOString());
  return pass();
}

/** It is made from the approved commit alone, so nothing that has happened in the checkout since can get into it. */
async function commitNumber(step: Step, approved: string): Promise<string | undefined> {
  const checkout = checkoutOf(step);
  const change = await changeTo(checkout, work.of(step).baseRef, approved);
  const paths = await pathsToNumber(step, change);
  const [last] = paths.length > 0 ? await readCommits(checkout, ['--max-count=1', approved]) : [];
  if (!last) return undefined;
  const number = String(pullRequestOf(step).number);
  const tree = await treeWithReplacement(checkout, change, paths, { from: NUMBER_TO_COME, to: number });
  const person = await personOf(step);
  const further = { parents: [approved], message: withTrailers(step, person, subjectOf(step)) };
  return writeCommit(checkout, { ...(mayAmend(step, approved) ? last : further), tree }, person);
}
