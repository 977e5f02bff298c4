import { commitOf, git } from './git.ts';
import { identityEnv } from './identity.ts';
import { editTree } from './overlay.ts';
import { statusOf } from './status.ts';

const NOBODY = { name: 'superhuman', email: 'superhuman@localhost' };

/** A commit of the working tree that no branch holds, or HEAD if nothing is edited. The index stays as it is. */
export async function snapshotOf(checkout: string): Promise<string> {
  const edited = await statusOf(checkout);
  if (edited.length === 0) return commitOf(checkout);
  const input = edited.map(({ path }) => `${path}\0`).join('');
  const update = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  return snapshotCommit(checkout, await editTree(checkout, 'HEAD', (run) => run(update, input)), 'HEAD');
}

export function snapshotCommit(checkout: string, tree: string, parent: string): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', '-p', parent, '-m', 'Snapshot', tree];
  return git(checkout, args, { env: identityEnv(NOBODY) });
}

/** What a commit holds, whatever its message and parents. */
export function treeOf(checkout: string, commit: string): Promise<string> {
  return git(checkout, ['rev-parse', '--verify', '--end-of-options', `${commit}^{tree}`]);
}
