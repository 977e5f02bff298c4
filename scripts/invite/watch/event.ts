import { readFileSync } from 'node:fs';
import { Failure, messageOf } from '../../lib/errors.ts';
import { type Repo, tryParseRepo } from '../../lib/repo.ts';
import { asClause, decodeText } from '../../lib/text.ts';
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
