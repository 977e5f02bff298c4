import { Failure } from '../lib/errors.ts';
import { inQuotes } from '../lib/text.ts';
import { commitOf, refExists, tryGit } from './git.ts';
import { keepStoredLineEnds } from './line-ends.ts';
import { type Remote, remoteGit } from './remote.ts';

/** Checks out a new branch at `start`. A branch of that name that exists already is checked out with its work. */
export async function createBranch(checkout: string, origin: Remote, branch: string, start: string): Promise<void> {
  await requireBranchName(checkout, branch);
  const target = (await refExists(checkout, `refs/heads/${branch}`))
    ? [branch]
    : ['--no-track', '--create', branch, await commitOf(checkout, start)];
  const before = await commitOf(checkout);
  await remoteGit(checkout, origin, ['switch', '--quiet', ...target]);
  if ((await commitOf(checkout)) !== before) await keepStoredLineEnds(checkout);
}

/** Moves the branch and its files to a commit. Edits to tracked files are lost. */
export async function resetTo(
  { checkout, origin }: { checkout: string; origin: Remote },
  commit: string,
): Promise<void> {
  await remoteGit(checkout, origin, ['reset', '--quiet', '--hard', commit]);
}

/** A name from outside must not be read as an option or a refspec. */
export async function requireBranchName(dir: string, branch: string): Promise<void> {
  if (!branch.startsWith('-') && (await tryGit(dir, ['check-ref-format', `refs/heads/${branch}`])).ok) return;
  throw new Failure('bad-input', `${inQuotes(branch, 120)} is not a usable branch name.`, 'Rename the branch.');
}
