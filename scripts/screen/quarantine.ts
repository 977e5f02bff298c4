import type { Post } from '../github/comments.ts';
import type { Repo } from '../lib/repo.ts';
import { recordMistake } from '../state/mistakes.ts';
import { appendState, readState } from '../state/state.ts';

/** Logs the post by its address alone, since briefs show the log of mistakes. */
export function quarantine(
  { id, url }: Pick<Post, 'id' | 'url'>,
  reason: string,
  { repo, run, now }: { repo: Repo; run: string; now: Date },
): void {
  const writer = { repo, run, now, role: 'resolve-comments' } as const;
  appendState('quarantine.jsonl', { ts: now.toISOString(), id, url, reason, run_id: run }, writer);
  recordMistake({ tag: 'resolve-comments:suspicious', message: `${reason} See ${url}` }, writer);
}

export function quarantinedIds(repo: Repo): Set<string> {
  return new Set(readState('quarantine.jsonl', { repo }).map(({ id }) => id));
}
