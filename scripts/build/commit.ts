// Our code commits the builder's edits: as the person, in the repo's style, with only the trailers that it asks for.

import { ownCommit, signsOff } from '../contribution/commits.ts';
import { checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, policy, statement, work } from '../contribution/facts.ts';
import { ownWork } from '../contribution/own.ts';
import { commitAll, hasMessage } from '../git/commit.ts';
import { commitOf } from '../git/git.ts';
import { addTrailers } from '../git/history.ts';
import type { Identity } from '../git/identity.ts';
import { signOffOf } from '../git/identity.ts';
import { editedLargeFiles } from '../git/large-files.ts';
import { Failure } from '../lib/errors.ts';
import { abridged, inQuotes, joinBlocks, oneLine } from '../lib/text.ts';
import { trailersFor } from '../policy/enforce.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { withCheckoutLock } from '../state/run-lock.ts';

export const hooks = {
  'commit-work': hook(commitWork, { needs: [...PREPARED, statement] }),
};

/** Edits join our own commit until it is published. Anybody else's stays as they made it, and ours goes on top. */
export async function commitWork(step: Step): Promise<HookResult> {
  const checkout = checkoutOf(step);
  const identity = await personOf(step);
  const message = commitMessageOf(step, identity);
  const last = await commitOf(checkout);
  // The message tells where a kill came between making the commit and storing its id.
  // Among the person's own commits it tells nothing, since the builder may have repeated theirs.
  const isOurs = last === ownCommit.find(step) || (!ownWork.find(step) && (await hasMessage(checkout, message)));
  const amend = isOurs && last !== work.of(step).anchor;
  const waiter = { run: step.run.id, progress: step.progress };
  // Set-up may still be at work there, and a file that it rewrites is put back only when it ends.
  const head = await withCheckoutLock(waiter, async () => {
    await refuseLargeEdits(checkout);
    return commitAll(checkout, { message, identity, amend });
  });
  if (amend || head !== last) ownCommit.set(step, head);
  return pass();
}

async function refuseLargeEdits(checkout: string): Promise<void> {
  const edited = (await editedLargeFiles(checkout)).map((path) => inQuotes(path, 200));
  if (edited.length === 0) return;
  throw new Failure(
    'refused',
    `A change to a file in Git LFS cannot be sent, and these have changed: ${abridged(edited, 5).join(', ')}.`,
    'Tell the person. To go on without it, keep a copy and put it back with `git show HEAD:FILE > FILE`.',
  );
}

export function commitMessageOf(step: Step, identity: Identity): string {
  const { subject, body } = statement.of(step);
  return withTrailers(step, identity, joinBlocks(oneLine(subject), body?.trim()));
}

/** A sign-off stays on this machine until the person, told of it, approves the commit. */
export function withTrailers(step: Step, person: Identity, message: string): string {
  const wanted = trailersFor(policy.of(step), `${person.name} <${person.email}>`);
  return addTrailers(message, signsOff.find(step) ? [...wanted, signOffOf(person)] : wanted);
}
