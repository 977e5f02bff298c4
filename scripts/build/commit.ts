// Our code makes every commit: as the person, in the repo's style, and with only the trailers that it asks for.

import { changeOf, checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, policy, statement, work } from '../contribution/facts.ts';
import { listCommits } from '../git/change.ts';
import { commitAll } from '../git/commit.ts';
import type { Identity } from '../git/identity.ts';
import { gitWrite } from '../git/locks.ts';
import { joinBlocks, oneLine } from '../lib/text.ts';
import { trailersFor } from '../policy/enforce.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';

export const hooks = {
  'commit-work': hook(commitWork, { needs: [...PREPARED, statement] }),
};

/** Everything that nobody else has seen becomes one commit. */
export async function commitWork(step: Step): Promise<HookResult> {
  const checkout = checkoutOf(step);
  const floor = work.of(step).anchor ?? (await changeOf(step)).base;
  const unseen = await listCommits(checkout, [`${floor}..HEAD`]);
  if (unseen.length > 1) await gitWrite(checkout, ['reset', '--quiet', '--soft', floor]);
  const identity = await personOf(step);
  await commitAll(checkout, { message: commitMessageOf(step, identity), identity, amend: unseen.length === 1 });
  return pass();
}

export function commitMessageOf(step: Step, identity: Identity): string {
  const { subject, body } = statement.of(step);
  return withTrailers(step, identity, joinBlocks(oneLine(subject), body?.trim()));
}

/** A sign-off stays on this machine until the person, told of it, approves the commit. */
export function withTrailers(step: Step, { name, email }: Identity, message: string): string {
  return joinBlocks(message, trailersFor(policy.of(step), `${name} <${email}>`).join('\n'));
}
