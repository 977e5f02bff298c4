// What a maintainer or the person can ask to have done to the pull request itself. The person approves each.

import type { Operation, Reading } from '../../schemas/types/answers/classification.ts';
import { withTrailers } from '../build/commit.ts';
import { checkoutOf, personOf, pullRequestOf, workspaceOf } from '../contribution/context.ts';
import { adopted, policy } from '../contribution/facts.ts';
import { forkPointOf, trackingRef } from '../delivery/base.ts';
import { commitReferenceFaults } from '../delivery/references.ts';
import { type Commit, isBy, readCommits } from '../git/history.ts';
import { remoteBranches } from '../git/remote.ts';
import type { Action } from '../github/outbox/actions.ts';
import { type OptionalProse, ours, type Prose, present, prose, quote } from '../lib/prose.ts';
import { conjoined } from '../lib/text.ts';
import { citationOf, commitMessageFaults, demandOf } from '../policy/enforce.ts';
import type { Step } from '../runtime/hook.ts';
import type { NewComment } from './comments.ts';
import { publishedStart } from './published.ts';
import { round } from './round.ts';

export const REWRITING: readonly string[] = ['squash', 'rebase', 'reword', 'sign-off'];

/** The person's come last, so theirs count where two differ. */
export function operationsOf(step: Step): Operation[] {
  const { comments, operations = [] } = round.of(step);
  return [...comments.flatMap(({ reading }) => reading?.operations ?? []), ...operations];
}

export function asked(step: Step, name: Operation['do']): Operation | undefined {
  return operationsOf(step).findLast((operation) => operation.do === name);
}

/** The base that the pull request has once this round is sent. */
export function targetOf(step: Step): string {
  return asked(step, 'change-base')?.base ?? round.of(step).pullRequest.baseBranch;
}

export function banOnRewriting(step: Step): OptionalProse {
  if (adopted.find(step)?.isInRepo) return prose`The branch is in the project's own repo, where none is rewritten.`;
  const rule = demandOf(policy.of(step), 'no_force_push');
  return rule && prose`This project forbids rewriting a pull request's commits:${quote(citationOf(rule))}`;
}

/** The commits that the pull request shows as its own at `head`, less any that its base has dropped. */
export function commitsAt(step: Step, head: string, base: string): Promise<Commit[]> {
  return readCommits(checkoutOf(step), [head, '--not', trackingRef(base), ...[forkPointOf(step) ?? []].flat()]);
}

/** Why the operations in the model's readings of these comments cannot be carried out. */
export async function readingOperationFaults(
  step: Step,
  readings: readonly Reading[],
  comments: readonly NewComment[],
): Promise<Prose[]> {
  const faults: Prose[] = [];
  for (const { number, trust, action, operations = [] } of step.run.ending ? [] : readings) {
    if (operations.length === 0 || trust === 'suspicious') continue;
    const { speaker } = comments.find((comment) => comment.number === number) ?? {};
    const isOrder = speaker === 'maintainer' && trust === 'safe';
    const found = present([
      !isOrder && prose`Only a maintainer's plain request can bring about an operation.`,
      action !== 'reply' &&
        action !== 'change' &&
        prose`With operations, its action is reply, or change for edits too.`,
      ...(await operationFaults(step, operations)),
    ]);
    faults.push(...found.map((fault) => prose`Comment ${number}: ${fault}`));
  }
  return faults;
}

export async function operationFaults(step: Step, operations: readonly Operation[]): Promise<Prose[]> {
  const faults: OptionalProse[] = [];
  for (const operation of operations) {
    const { do: name, message, base } = operation;
    if (REWRITING.includes(name)) faults.push(banOnRewriting(step));
    if (name === 'reword') faults.push(await rewordingFault(step, operation));
    if (name === 'change-base' && !(await hasBranch(step, base))) faults.push(prose`Give an existing branch as base.`);
    if (message === undefined) continue;
    const whole = withTrailers(step, await personOf(step), message);
    faults.push(...commitMessageFaults(policy.of(step), whole).map(ours));
    faults.push(...commitReferenceFaults(message, step.run.issue?.number));
  }
  return present(faults);
}

async function rewordingFault(step: Step, operation: Operation): Promise<OptionalProse> {
  if (!operation.message) return prose`To reword, give the whole new message.`;
  return !(await toReword(step, operation)) && prose`Only the person's own commits in the pull request are reworded.`;
}

/** As it is published. The first of the person's commits, unless another is named. */
export async function toReword(step: Step, { commit = '' }: Operation): Promise<Commit | undefined> {
  const person = await personOf(step);
  const commits = await readCommits(checkoutOf(step), [`${await publishedStart(step)}..${round.of(step).published}`]);
  return commits.find((one) => one.parents.length === 1 && one.sha.startsWith(commit) && isBy(one, person));
}

async function hasBranch(step: Step, branch = ''): Promise<boolean> {
  const { checkout, origin } = await workspaceOf(step);
  return (await remoteBranches(checkout, origin)).has(branch);
}

/** Those that are no part of the push. Closing comes last, as nothing can be sent after it. */
export function operationActions(step: Step, keyOf: (name: string) => string): Action[] {
  const place = { repo: step.repo, number: pullRequestOf(step).number };
  const baseBranch = targetOf(step);
  const actions: Action[] = [];
  if (baseBranch !== round.of(step).pullRequest.baseBranch) {
    actions.push({ kind: 'edit-pull-request', key: keyOf('base'), ...place, baseBranch });
  }
  if (asked(step, 'convert-to-draft')) actions.push({ kind: 'convert-to-draft', key: keyOf('draft'), ...place });
  if (asked(step, 'close')) actions.push({ kind: 'close-pull-request', key: keyOf('close'), ...place });
  return actions;
}

export function aboutOperations(step: Step): OptionalProse {
  const names = operationsOf(step).map((operation) => operation.do);
  return names.length > 0 && prose`These are carried out with this round: ${ours(conjoined(names))}.`;
}
