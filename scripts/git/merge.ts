import { commitAll } from './commit.ts';
import { commitOf, refExists } from './git.ts';
import { type Identity, identityEnv } from './identity.ts';
import { gitWrite, tryGitWrite } from './locks.ts';
import { accessTo, type Remote, remoteFailure } from './remote.ts';
import { conflictedPaths } from './status.ts';

export interface MergeOptions {
  ref: string;
  message: string;
  identity: Identity;
}

export type Merge = { merged: true; head: string } | { merged: false; conflicts: string[] };

/** Conflicts stay marked in the files. `commitAll` ends the merge once they are resolved. */
export async function mergeRef(checkout: string, origin: Remote, { ref, ...commit }: MergeOptions): Promise<Merge> {
  const theirs = await commitOf(checkout, ref);
  const isUnderWay = (await refExists(checkout, 'MERGE_HEAD')) && (await commitOf(checkout, 'MERGE_HEAD')) === theirs;
  const args = ['merge', '--quiet', '--no-commit', '--ff', '--no-autostash', '--no-verify-signatures', theirs];
  if (!isUnderWay) await combine(checkout, origin, args, commit.identity);
  const conflicts = await conflictedPaths(checkout);
  if (conflicts.length > 0) return { merged: false, conflicts };
  const needsCommit = await refExists(checkout, 'MERGE_HEAD');
  return { merged: true, head: needsCommit ? await commitAll(checkout, commit) : await commitOf(checkout) };
}

/** Applies a commit's change without committing it. False if it has left conflicts marked in the files. */
export async function pickCommit(
  checkout: string,
  origin: Remote,
  commit: string,
  identity: Identity,
): Promise<boolean> {
  return combine(checkout, origin, ['cherry-pick', '--no-commit', commit], identity);
}

export async function abortMerge(checkout: string): Promise<void> {
  if (await refExists(checkout, 'MERGE_HEAD')) await gitWrite(checkout, ['merge', '--abort']);
}

async function combine(checkout: string, origin: Remote, args: string[], identity: Identity): Promise<boolean> {
  const { config, env } = accessTo(origin);
  // A refresh names a stale index.lock, where a merge would only say that it cannot write the index.
  await tryGitWrite(checkout, ['update-index', '--ignore-submodules', '--refresh', '--force-write-index']);
  const result = await tryGitWrite(checkout, args, { config, env: { ...env, ...identityEnv(identity) } });
  if (!result.ok && !/^CONFLICT /m.test(result.stdout)) throw remoteFailure(origin, args, result);
  return result.ok;
}
