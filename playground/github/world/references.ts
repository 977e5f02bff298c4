import type { Issue, PullRequest, Thread } from './model.ts';
import { isPullRequest } from './world.ts';

const CLOSING_WORD = /(\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)?/;
const TARGET = /(?:https?:\/\/[^/\s]+\/)?([\w-]+\/[\w.-]+)?(?:#|\/(?:issues|pull)\/)(\d+)\b/;
const REFERENCE = new RegExp(CLOSING_WORD.source + TARGET.source, 'gi');

export function mentions(source: Thread, target: Thread): boolean {
  const posts = [source, ...source.comments];
  return source !== target && posts.some(({ body }) => referencesTo(target, source, body).length > 0);
}

/** A closing keyword counts only in the body, and only against the default branch. */
export function closes(source: Thread, target: Thread): boolean {
  if (!isPullRequest(source) || source.baseRefName !== source.repository.defaultBranch) return false;
  return referencesTo(target, source, source.body).some(([, keyword]) => keyword);
}

export function issuesClosedBy(pullRequest: PullRequest): Issue[] {
  return pullRequest.repository.threads.filter(
    (thread): thread is Issue => !isPullRequest(thread) && closes(pullRequest, thread),
  );
}

function referencesTo(target: Thread, source: Thread, text: string): RegExpExecArray[] {
  if (!text.includes(String(target.number))) return [];
  return [...text.matchAll(REFERENCE)].filter(
    ([, , repo = source.repository.nameWithOwner, number]) =>
      Number(number) === target.number && repo.toLowerCase() === target.repository.nameWithOwner.toLowerCase(),
  );
}
