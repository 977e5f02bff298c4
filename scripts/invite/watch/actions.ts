// The watcher as one job of GitHub Actions: the event that it is given, and the state that it must have been given.
import { readFileSync } from 'node:fs';
import { isSameLogin } from '../../github/actor.ts';
import { fetchDiscussion } from '../../github/discussion.ts';
import { fetchIdentity } from '../../github/identity.ts';
import { markersOf } from '../../github/outbox/journal.ts';
import { hasOurMarker } from '../../github/outbox/marker.ts';
import type { Address } from '../../github/queries.ts';
import { Failure, messageOf } from '../../lib/errors.ts';
import { type Repo, tryParseRepo } from '../../lib/repo.ts';
import { asClause, decodeText } from '../../lib/text.ts';
import type { Runtime } from '../../runtime/walk.ts';
import { readConfig } from '../../state/config.ts';
import { commandIn } from '../comments/keywords.ts';
import { INVITED_LOOP, isEngaged, isResumable, itemKey, readControl } from '../control.ts';
import { keyword } from '../thread.ts';
import type { FeedComment, News } from './feed.ts';

const FIX = 'Give the file that GITHUB_EVENT_PATH names in a workflow that runs on issue_comment.';

interface Payload {
  action?: string;
  repository?: { full_name?: unknown };
  issue?: { number?: unknown };
  comment?: FeedComment;
}

/** The comment that a GitHub Actions event is about. As with the feed, its words are read again from GitHub. */
export function readEvent(path: string): { repo: Repo; news: News } {
  const { action, repository, issue, comment } = parse(path) ?? {};
  const repo = tryParseRepo(String(repository?.full_name));
  if (!repo || !Number.isSafeInteger(issue?.number) || typeof comment?.node_id !== 'string') {
    throw new Failure('bad-input', `${path} is no event about a comment on an issue or pull request.`, FIX);
  }
  return { repo, news: { number: Number(issue?.number), comment, isOld: action !== 'created' } };
}

function parse(path: string): Payload | null {
  try {
    return JSON.parse(decodeText(readFileSync(path), 'It'));
  } catch (error) {
    throw new Failure('bad-input', `${path} cannot be read as JSON: ${asClause(messageOf(error))}.`, FIX);
  }
}

/**
 * Throws where the comment, or what we have posted on its thread, speaks of more than the state folder knows. Going on
 * without state would drop a command in silence, and an old copy could deliver what has since been turned down.
 */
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
