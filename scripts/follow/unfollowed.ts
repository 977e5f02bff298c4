// The person's pull requests that no run follows. Nothing is cloned and no model reads them, so whoever wrote after
// their last move is taken to want an answer.
import type { Unfollowed } from '../../schemas/types/following.ts';
import { isSameLogin } from '../github/actor.ts';
import type { GitHub } from '../github/client.ts';
import type { Feedback } from '../github/feedback.ts';
import { fetchOverviews, type Listed, type Overview } from '../github/own-pull-requests.ts';
import { distinctBy } from '../lib/collections.ts';
import { parseRepo } from '../lib/repo.ts';
import { elapsed } from '../lib/time.ts';
import { isCourtesy } from './closing.ts';
import { callsForRound, isInForce } from './comments.ts';
import { ANNOUNCED_FOR, readFollowing } from './following.ts';
import { speakers } from './speakers.ts';
import { type Need, type Turn, turnOf } from './turn.ts';

/** Reads those that are open, and those that were at the last sync. `followed` holds the ids of the runs' own. */
export async function readUnfollowed(
  github: GitHub,
  { open, followed, now }: { open: readonly Listed[]; followed: ReadonlySet<string>; now: Date },
): Promise<Unfollowed[]> {
  const known = new Map(readFollowing().unfollowed.map((one) => [one.id, one]));
  const wereOpen = [...known.values()].filter(({ ended_at }) => !ended_at);
  const wanted = distinctBy(
    [
      ...open.filter(({ isContribution }) => isContribution),
      ...wereOpen.map((one) => ({ ...one, repo: parseRepo(one.repo) })),
    ],
    ({ id }) => id,
  ).filter(({ id }) => !followed.has(id));
  const overviews = await fetchOverviews(github, wanted);
  const read = wanted.flatMap(({ id, repo }, index) => {
    const overview = overviews[index];
    if (overview) return entryOf(repo, overview, known.get(id)?.dismissed ?? [], now);
    return (open.some((listed) => listed.id === id) && known.get(id)) || [];
  });
  const stillNews = [...known.values()].filter(
    ({ id, ended_at }) => ended_at && elapsed(ended_at, now) < ANNOUNCED_FOR && !followed.has(id),
  );
  return distinctBy([...read, ...stillNews], ({ id }) => id);
}

function entryOf(repo: string, overview: Overview, dismissed: string[], now: Date): Unfollowed {
  const { id, number, url, title, state, isDraft, hasLanded } = overview;
  const entry = { id, repo, number, url, title, dismissed };
  if (state === 'open') return { ...entry, state: isDraft ? 'draft' : 'open', ...turnOn(overview, dismissed, now) };
  const why = hasLanded ? 'It was merged.' : 'It was closed without being merged.';
  return { ...entry, state: hasLanded ? 'merged' : 'closed', why, needs: [], ended_at: now.toISOString() };
}

function turnOn(overview: Overview, dismissed: string[], now: Date): Turn {
  if (overview.isArchived) return { on: 'maintainer', why: 'Its repo is archived.', needs: [] };
  return turnOf({
    pullRequest: overview,
    feedback: overview.feedback,
    failed: overview.checks.failed.map((check) => ({ ...check, cause: 'unread' })),
    asked: unanswered(overview),
    dismissed,
    pushedAt: overview.committedAt,
    now,
  });
}

/** The last word of each who has written since the author's last comment or commit, unless it is an approval. */
function unanswered({ feedback, author, committedAt, createdAt }: Overview): Need[] {
  const speakerOf = speakers(feedback);
  const since = feedback
    .slice(feedback.findLastIndex((post) => isSameLogin(post.author.login, author.login)) + 1)
    .filter((post) => post.createdAt >= committedAt && isInForce(post) && (post.review || !isCourtesy(post.body)))
    .filter((post) => callsForRound({ ...post, speaker: speakerOf(post) }, { author, createdAt }));
  const lastWords = distinctBy(since.toReversed(), (post) => post.author.login).toReversed();
  return lastWords.flatMap((post) => (post.review?.state === 'APPROVED' ? [] : needOfPost(post)));
}

function needOfPost({ id, url, author, review }: Feedback): Need {
  const deed = review?.state === 'CHANGES_REQUESTED' ? 'asked for changes' : 'wrote after your last move';
  return { key: `comment ${id}`, text: `${author.login} ${deed}: ${url}` };
}
