import { type Change, DIFF_TREE, type Span } from '../git/change.ts';
import { git, splitNul, tryGit } from '../git/git.ts';
import { withoutComments } from '../languages/dialects.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { splitLines } from '../lib/text.ts';

/**
 * Whether the program that `change` makes may do anything else than it did at its earlier commit `before`. Docs, tests,
 * comments and what the base branch brought do not count. In doubt it does.
 */
export async function altersBehaviour(checkout: string, change: Change, before: string): Promise<boolean> {
  if (before === change.head) return false;
  const earlierBase = await git(checkout, ['merge-base', '--end-of-options', change.base, before]);
  const spans = [change, { base: earlierBase, head: before }, { base: before, head: change.head }];
  const [now = [], then = [], since = []] = await Promise.all(spans.map((span) => pathsOf(checkout, span)));
  const own = new Set([...now, ...then]);
  for (const path of since.filter((one) => own.has(one) && !isDocPath(one) && !isTestPath(one))) {
    if ((await codeAt(checkout, before, path)) !== (await codeAt(checkout, change.head, path))) return true;
  }
  return false;
}

async function pathsOf(checkout: string, { base, head }: Span): Promise<string[]> {
  return splitNul(await git(checkout, [...DIFF_TREE, '--no-renames', '--name-only', '-z', base, head, '--']));
}

/** What is missing, or is no file, is like nothing else. */
async function codeAt(checkout: string, commit: string, path: string): Promise<string> {
  const { ok, stdout } = await tryGit(checkout, ['cat-file', 'blob', `${commit}:${path}`]);
  if (!ok) return commit;
  return splitLines(withoutComments(path, stdout))
    .flatMap((line) => line.trimEnd() || [])
    .join('\n');
}
