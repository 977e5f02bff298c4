// What the pull request holds before a round's push, and what that push adds.
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { forkPointOf, startOf } from '../delivery/base.ts';
import { type Change, describeSpan, patchOf, touchedPaths } from '../git/change.ts';
import { commitOf, isAncestor } from '../git/git.ts';
import type { Step } from '../runtime/hook.ts';
import { round } from './round.ts';

/** Where the published commits leave the base that they were made on, which may have dropped that commit since. */
export async function publishedStart(step: Step): Promise<string> {
  const checkout = checkoutOf(step);
  const current = round.of(step);
  if (current.publishedStart) return current.publishedStart;
  let start = await startOf(step, current.published);
  // A rebase in this round has moved the present fork point, and the published commits still stand on the earlier one.
  for (const point of [current.forkPoint, forkPointOf(step)]) {
    if (!point || point === start || !(await isAncestor(checkout, point, current.published))) continue;
    if (!start || !(await isAncestor(checkout, point, start))) start = point;
  }
  current.publishedStart = start;
  return start ?? current.published;
}

export async function publishedChange(step: Step): Promise<Change> {
  return describeSpan(checkoutOf(step), { base: await publishedStart(step), head: round.of(step).published });
}

/** What the push would add to the pull request, less the files that only the base's own commits change. */
export async function additionOf(step: Step): Promise<Change & { patch: string }> {
  const checkout = checkoutOf(step);
  const { published, pathsBeforeMerge } = round.of(step);
  const change = await describeSpan(checkout, { base: published, head: await commitOf(checkout) });
  if (!pathsBeforeMerge) return { ...change, patch: await patchOf(checkout, change) };
  const paths = new Set([...pathsBeforeMerge, ...touchedPaths(await changeOf(step))]);
  const files = change.files.filter(({ path }) => paths.has(path));
  return { ...change, files, patch: await patchOf(checkout, change, [...paths]) };
}
