import { Failure } from '../lib/errors.ts';
import { asClause } from '../lib/text.ts';
import { commitOf, git, outputOf, refExists, splitNul, tryGit } from './git.ts';
import { type Identity, identityEnv } from './identity.ts';
import { gitWrite, tryGitWrite } from './locks.ts';
import { conflictedPaths, statusOf } from './status.ts';

export interface CommitOptions {
  message: string;
  identity: Identity;
  /** Replace the last commit. A merge, or a commit that came from a remote, gets a new one on top instead. */
  amend?: boolean;
}

/** Commits the whole working tree and returns HEAD. When that would change nothing, HEAD stays, and so do receipts. */
export async function commitAll(checkout: string, options: CommitOptions): Promise<string> {
  const isMerging = await refExists(checkout, 'MERGE_HEAD');
  if (isMerging) await requireResolved(checkout);
  await stageAll(checkout);
  const amend = Boolean(options.amend) && !isMerging && (await isOwnPlainCommit(checkout));
  if ((await hasStagedChanges(checkout)) || isMerging || (amend && !(await hasMessage(checkout, options.message)))) {
    await commit(checkout, ['--file=-', ...(amend ? ['--amend', '--allow-empty'] : [])], options);
  }
  return commitOf(checkout);
}

/** Commits the whole working tree under another commit's author, date and message, unless that changes nothing. */
export async function commitAs(checkout: string, original: string, identity: Identity): Promise<void> {
  await requireResolved(checkout);
  await stageAll(checkout);
  if (await hasStagedChanges(checkout))
    await commit(checkout, [`--reuse-message=${original}`], { identity, message: '' });
}

async function hasStagedChanges(checkout: string): Promise<boolean> {
  return !(await tryGit(checkout, ['diff-index', '--cached', '--quiet', 'HEAD', '--'])).ok;
}

async function commit(checkout: string, flags: string[], { message, identity }: CommitOptions): Promise<void> {
  const args = ['commit', '--quiet', '--no-verify', '--cleanup=whitespace', ...flags];
  const result = await tryGitWrite(checkout, args, { input: message, env: identityEnv(identity) });
  if (!result.ok && /failed to write commit object|signingkey/i.test(result.stderr)) {
    throw new Failure(
      'refused',
      `Your git settings ask for signed commits, and signing failed: ${asClause(result.stderr)}.`,
      'Unlock your signing key, for example by signing a commit in your own terminal, and try again.',
    );
  }
  outputOf(result, checkout, args);
}

/** `git add --all` would run git inside nested repos. Removals go first, so that a file can replace a folder. */
async function stageAll(checkout: string): Promise<void> {
  const entries = (await statusOf(checkout)).filter(({ unstaged }) => unstaged !== ' ');
  const removed = entries.filter(({ unstaged }) => unstaged === 'D');
  const written = entries.filter(({ unstaged }) => unstaged !== 'D');
  const update = async (flags: string[], files: { path: string }[]): Promise<void> => {
    const input = files.map(({ path }) => `${path}\0`).join('');
    if (input !== '') await gitWrite(checkout, ['update-index', ...flags, '-z', '--stdin'], { input });
  };
  await update(['--force-remove'], removed);
  await update(['--add', '--remove', '--replace'], written);
}

async function requireResolved(checkout: string): Promise<void> {
  const conflicted = await conflictedPaths(checkout);
  if (conflicted.length === 0) return;
  const search = ['grep', '--files-with-matches', '-z', '-E', '^(<{7}|>{7}) ', '--', ...conflicted];
  const marked = new Set(splitNul((await tryGit(checkout, search, { env: { GIT_LITERAL_PATHSPECS: '1' } })).stdout));
  if (marked.size === 0) return;
  throw new Failure('refused', `Conflict markers remain in ${[...marked].join(', ')}.`, 'Resolve them and try again.');
}

async function isOwnPlainCommit(checkout: string): Promise<boolean> {
  const newest = await git(checkout, ['rev-list', '--max-count=1', '--no-merges', 'HEAD', '--not', '--remotes', '--']);
  return newest === (await commitOf(checkout));
}

export async function hasMessage(checkout: string, message: string): Promise<boolean> {
  const current = await git(checkout, ['log', '--max-count=1', '--no-show-signature', '--format=%B']);
  // Git tidies blank lines and line ends, so those cannot be compared.
  const lines = (text: string): string =>
    text
      .split('\n')
      .flatMap((line) => line.trimEnd() || [])
      .join('\n');
  return lines(current) === lines(message);
}
