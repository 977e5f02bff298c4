// On a runner the state comes from elsewhere at each job. Going on without it would drop a command in silence, and
// going on from an old copy could deliver what has since been turned down.
import { isSameLogin } from '../../github/actor.ts';
import { fetchDiscussion } from '../../github/discussion.ts';
import { fetchIdentity } from '../../github/identity.ts';
import { markersOf } from '../../github/outbox/journal.ts';
import { hasOurMarker } from '../../github/outbox/marker.ts';
import type { Address } from '../../github/queries.ts';
import { Failure } from '../../lib/errors.ts';
import type { Runtime } from '../../runtime/walk.ts';
import { readConfig } from '../../state/config.ts';
import { commandIn } from '../comments/keywords.ts';
import { INVITED_LOOP, isEngaged, isResumable, itemKey, readControl } from '../control.ts';
import { keyword } from '../thread.ts';

/** Throws where the comment, or what we have posted on its thread, speaks of more than the state folder knows. */
export async function requireState(item: Address, body: string, runtime: Runtime): Promise<void> {
  const command = commandIn(body, readConfig().keywords);
  const control = readControl(item);
  const isArming = command === 'contribute' || command === 'start';
  if (control?.invitation) {
    const goesOn = isEngaged(control) || (isResumable(control) && !isArming);
    if (!goesOn || command === 'stop' || control.loop !== INVITED_LOOP) return;
  } else if (isArming) return;
  const unknown = await unknownComment(item, runtime);
  const isOrphan = !control?.invitation && command !== undefined && command !== 'ambiguous';
  if (!unknown && !isOrphan) return;
  const sign = unknown ? `${unknown} was posted by a run that it does not know` : `it has no run to ${command}`;
  const afresh = `${control?.invitation ? `${keyword('stop')} and then ` : ''}${keyword('contribute')}`;
  throw new Failure(
    'bad-input',
    `The state for ${itemKey(item)} is lost or out of date: ${sign}.`,
    `See that the last job saved it and this one restored it, or comment ${afresh} to start afresh.`,
  );
}

/** Anybody can type our marker, so only the account's own comments are looked at. */
async function unknownComment(item: Address, runtime: Runtime): Promise<string | undefined> {
  const github = await runtime.github();
  const { invitation, run_id } = readControl(item) ?? {};
  const { comments } = await fetchDiscussion(github, item.repo, item.number);
  const known = run_id ? markersOf(run_id) : [];
  const since = comments.slice(comments.findIndex(({ id }) => id === invitation?.id) + 1);
  const unknown = since.filter(
    ({ body, createdAt }) =>
      createdAt >= (invitation?.at ?? '') && hasOurMarker(body) && !known.some((marker) => body.includes(marker)),
  );
  if (unknown.length === 0) return undefined;
  const { login } = await fetchIdentity(github, item.repo);
  return unknown.find(({ author }) => isSameLogin(author.login, login))?.url;
}
