import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { digestOf } from '../lib/digest.ts';
import { Failure } from '../lib/errors.ts';
import { requireBranchName } from './branch.ts';
import { commitOf, git, tryGit } from './git.ts';
import { keepStoredLineEnds } from './line-ends.ts';
import { type Remote, remoteGit } from './remote.ts';

/** Where we keep what was fetched from a repo other than the one we cloned, under names that cannot clash. */
const OTHER_REMOTE = 'refs/remotes/other';

/** CI has none of the person's settings, and these would change the files that tests see or that a commit takes. */
const AS_IN_CI = [
  'core.autocrlf=false',
  'core.safecrlf=false',
  'core.eol=lf',
  'core.excludesFile=/dev/null',
  'core.attributesFile=/dev/null',
].map((setting) => `--config=${setting}`);

/** Makes a blobless clone, which appears whole or not at all. One that is already there is kept as it is. */
export async function cloneRepo(remote: Remote, checkout: string): Promise<void> {
  if (existsSync(join(checkout, '.git'))) return pointAt(remote, checkout);
  if (existsSync(checkout) && readdirSync(checkout).length > 0) {
    throw new Failure('refused', `${checkout} holds files but is not a git checkout.`, 'Move them away and try again.');
  }
  const parent = dirname(resolve(checkout));
  const prefix = `.${basename(checkout)}.cloning-`;
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(parent).filter((name) => name.startsWith(prefix))) remove(join(parent, name));
  const partial = mkdtempSync(join(parent, prefix));
  try {
    const options = ['--quiet', '--no-checkout', '--filter=blob:none', '--origin=origin', ...AS_IN_CI];
    await remoteGit(parent, remote, ['clone', ...options, remote.url, partial]);
    // Only now can we see, and turn off, the hooks that the person's settings include for some repos alone.
    await remoteGit(partial, remote, ['reset', '--quiet', '--hard']);
    await keepStoredLineEnds(partial);
    renameSync(partial, checkout);
  } finally {
    remove(partial);
  }
}

/** Returns the branch's tip. From the repo that was cloned, it also becomes `origin/BRANCH`. */
export async function fetchBranch(checkout: string, remote: Remote, branch: string): Promise<string> {
  await requireBranchName(checkout, branch);
  return fetchRef(checkout, remote, `refs/heads/${branch}`, branch);
}

/** Returns the head of a pull request, given the repo that it was opened against. */
export function fetchPullHead(checkout: string, remote: Remote, number: number): Promise<string> {
  return fetchRef(checkout, remote, `refs/pull/${number}/head`, `pull-request-${number}`);
}

async function fetchRef(checkout: string, remote: Remote, ref: string, localName: string): Promise<string> {
  const isOrigin = (await originUrl(checkout)) === remote.url;
  const local = isOrigin ? `refs/remotes/origin/${localName}` : `${OTHER_REMOTE}/${digestOf([remote.url, ref])}`;
  const source = isOrigin ? 'origin' : remote.url;
  await remoteGit(checkout, remote, [
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-recurse-submodules',
    source,
    `+${ref}:${local}`,
  ]);
  return commitOf(checkout, local);
}

/** The repo may have been renamed since it was cloned. */
async function pointAt({ url }: Remote, checkout: string): Promise<void> {
  if ((await originUrl(checkout)) !== url) await git(checkout, ['config', 'remote.origin.url', url]);
}

async function originUrl(checkout: string): Promise<string> {
  return (await tryGit(checkout, ['config', 'remote.origin.url'])).stdout;
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
