// Reads commits, and makes them again under other parents, authors or messages. No file changes, so none can conflict.
import { splitLines } from '../lib/text.ts';
import { git, splitNul, tryGit } from './git.ts';
import { type Identity, identityEnv } from './identity.ts';
import { gitWrite } from './locks.ts';
import { type Remote, remoteGit } from './remote.ts';

export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  author: Identity;
  date: string;
  committerEmail: string;
  message: string;
}

export interface CommitEdit extends Partial<Pick<Commit, 'author' | 'message'>> {
  /** It becomes one commit with its parent, under the parent's author and date. */
  isFolded?: boolean;
}

/** The commits that `git log` selects, parents first. */
export async function readCommits(checkout: string, selection: string[]): Promise<Commit[]> {
  const format = ['-z', '--no-show-signature', '--encoding=UTF-8', '--format=%H%n%T%n%P%n%an%n%ae%n%aI%n%ce%n%B'];
  const log = await git(checkout, ['log', '--reverse', '--topo-order', ...format, ...selection, '--']);
  return splitNul(log).map((record) => {
    const [sha = '', tree = '', ids = '', name = '', email = '', date = '', committerEmail = '', ...lines] =
      record.split('\n');
    const parents = ids.split(' ').filter(Boolean);
    return { sha, tree, parents, author: { name, email }, date, committerEmail, message: lines.join('\n').trimEnd() };
  });
}

/** People commit under more than one address, as from work or from GitHub's pages. */
export function isBy({ author }: Pick<Commit, 'author'>, { name, email }: Identity): boolean {
  return author.email.toLowerCase() === email.toLowerCase() || author.name === name;
}

/** Gives the new id of each commit. One that stays as it is, on the same parents, keeps its id. Moves no ref. */
export async function rewriteCommits(
  checkout: string,
  commits: readonly Commit[],
  committer: Identity,
  editOf: (commit: Commit) => CommitEdit,
): Promise<Map<string, string>> {
  const made = new Map<string, Commit>();
  for (const commit of commits) {
    const { isFolded, ...edits } = editOf(commit);
    const parent = isFolded && made.get(commit.parents[0] ?? '');
    const parents = commit.parents.map((sha) => made.get(sha)?.sha ?? sha);
    const wanted = { ...(parent || { ...commit, parents }), ...edits, tree: commit.tree };
    const isSame = JSON.stringify(wanted) === JSON.stringify(commit);
    made.set(commit.sha, isSame ? commit : { ...wanted, sha: await writeCommit(checkout, wanted, committer) });
  }
  return new Map([...made].map(([old, { sha }]) => [old, sha]));
}

/** Moves no ref. Without an author it is the committer's, and made now. */
export async function writeCommit(
  checkout: string,
  { tree, parents, message, author, date }: Pick<Commit, 'tree' | 'parents' | 'message'> & Partial<Commit>,
  committer: Identity,
): Promise<string> {
  // Unlike `git commit`, this does not look at the setting itself.
  const signs = (await tryGit(checkout, ['config', '--bool', 'commit.gpgSign'])).stdout === 'true';
  const authorship = author && { GIT_AUTHOR_NAME: author.name, GIT_AUTHOR_EMAIL: author.email, GIT_AUTHOR_DATE: date };
  return git(checkout, ['commit-tree', ...(signs ? ['-S'] : []), ...parents.flatMap((sha) => ['-p', sha]), tree], {
    env: { ...identityEnv(committer), ...authorship },
    input: `${message}\n`,
  });
}

/** For a commit with the same files as HEAD. */
export async function moveHead(checkout: string, commit: string): Promise<void> {
  await gitWrite(checkout, ['reset', '--quiet', '--soft', commit]);
}

export function backupOf(commit: string): string {
  return `backup/${commit.slice(0, 10)}`;
}

export async function keepBackup(checkout: string, commit: string): Promise<void> {
  await gitWrite(checkout, ['update-ref', `refs/heads/${backupOf(commit)}`, commit]);
}

/** How one series of commits differs from another, each given as `base..head`. */
export function rangeDiff(checkout: string, origin: Remote, before: string, after: string): Promise<string> {
  // A squash changes a commit too much for git's default to pair it with its earlier self.
  return remoteGit(checkout, origin, [
    'range-diff',
    '--no-color',
    '--no-notes',
    '--creation-factor=999',
    before,
    after,
  ]);
}

/** Those that the message lacks join its last paragraph if that holds trailers, since git reads no other. */
export function addTrailers(message: string, trailers: readonly string[]): string {
  const missing = [...new Set(trailers)].filter((trailer) => !splitLines(message).includes(trailer));
  return missing.length === 0
    ? message
    : [message, missing.join('\n')].join(trailersOf(message).length > 0 ? '\n' : '\n\n');
}

export function trailersOf(message: string): string[] {
  const [, ...paragraphs] = message.trim().split(/\n\s*\n/);
  const lines = splitLines(paragraphs.at(-1) ?? '');
  return lines.every((line) => /^[A-Za-z][\w-]*: \S/.test(line)) ? lines : [];
}
