import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitOf, git } from './git.ts';
import { identityEnv } from './identity.ts';
import { statusOf } from './status.ts';

const NOBODY = { name: 'superhuman', email: 'superhuman@localhost' };

/** A commit of the working tree that no branch holds, or HEAD if nothing is edited. The index stays as it is. */
export async function snapshotOf(checkout: string): Promise<string> {
  const edited = await statusOf(checkout);
  if (edited.length === 0) return commitOf(checkout);
  const folder = mkdtempSync(join(tmpdir(), 'superhuman-index-'));
  const env = { GIT_INDEX_FILE: join(folder, 'index') };
  try {
    await git(checkout, ['read-tree', 'HEAD'], { env });
    const input = edited.map(({ path }) => `${path}\0`).join('');
    await git(checkout, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { env, input });
    return await snapshotCommit(checkout, await git(checkout, ['write-tree'], { env }), 'HEAD');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function snapshotCommit(checkout: string, tree: string, parent: string): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', '-p', parent, '-m', 'Snapshot', tree];
  return git(checkout, args, { env: identityEnv(NOBODY) });
}

/** What a commit holds, whatever its message and parents. */
export function treeOf(checkout: string, commit: string): Promise<string> {
  return git(checkout, ['rev-parse', '--verify', '--end-of-options', `${commit}^{tree}`]);
}
