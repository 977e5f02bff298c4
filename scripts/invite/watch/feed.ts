// A repo's comments as a feed. It only says where to look: the thread itself is read before anything is done.
import type { Cursor } from '../../../schemas/types/watch.ts';
import type { GitHub } from '../../github/client.ts';
import { type Repo, splitRepo } from '../../lib/repo.ts';
import { MINUTE } from '../../lib/time.ts';

/** An issue comment as REST and webhooks give it. */
export interface FeedComment {
  node_id: string;
  issue_url: string;
  body?: string;
  user: { login: string } | null;
  created_at: string;
  updated_at: string;
}

export interface News {
  number: number;
  comment: FeedComment;
  /** It was written before the first look and edited since, so it is no command. */
  isOld: boolean;
}

const PATH = '/repos/{owner}/{name}/issues/comments';
const EPOCH = new Date(0).toISOString();
/** A comment can show up later than one that was written after it. */
const OVERLAP = MINUTE;

/**
 * Nothing where the repo is as it was, which costs no rate limit. The first look only finds the place to go on from.
 * All times are GitHub's, so this machine's clock plays no part.
 */
export async function readFeed(
  github: GitHub,
  repo: Repo,
  cursor: Cursor | undefined,
  isWanted: (comment: FeedComment) => boolean,
): Promise<{ cursor: Cursor; news: News[] } | undefined> {
  // No `since`, because an ETag holds only for the same address.
  const query = { ...splitRepo(repo), sort: 'updated', direction: 'desc', per_page: 100 };
  const first = await github.getIfChanged<FeedComment[]>(PATH, query, cursor?.etag);
  if (!first.changed) return undefined;
  const since = first.data[0]?.updated_at ?? cursor?.since ?? EPOCH;
  const { began = since, seen = [] } = cursor ?? {};
  const floor = Math.max(Date.parse(began), overlapFrom(cursor?.since ?? since));
  const recent: string[] = [];
  const news: News[] = [];
  for (let page = 1, comments = first.data; ; comments = await github.get(PATH, { ...query, page: ++page })) {
    const fresh = comments.filter(({ updated_at }) => Date.parse(updated_at) >= floor);
    for (const comment of fresh) {
      const { node_id, issue_url, created_at, updated_at } = comment;
      const change = `${node_id} ${updated_at}`;
      if (Date.parse(updated_at) >= overlapFrom(since)) recent.push(change);
      if (!cursor || seen.includes(change) || !isWanted(comment)) continue;
      const isOld = created_at !== updated_at && Date.parse(created_at) <= Date.parse(began);
      news.push({ number: Number(issue_url.split('/').at(-1)), comment, isOld });
    }
    if (fresh.length < query.per_page) return { cursor: { etag: first.etag, began, since, seen: recent }, news };
  }
}

function overlapFrom(time: string): number {
  return Date.parse(time) - OVERLAP;
}
