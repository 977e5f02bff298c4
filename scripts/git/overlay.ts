import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { git } from './git.ts';
import { writeCommit } from './history.ts';
import type { Identity } from './identity.ts';

export interface Overlay {
  parent: string;
  /** Files in the working tree. They may be ignored ones. */
  paths: string[];
  message: string;
  identity: Identity;
}

/** Makes a commit that adds files to `parent`. HEAD and the index stay as they are, and so do receipts. */
export async function commitOverlay(checkout: string, { parent, paths, message, identity }: Overlay): Promise<string> {
  const index = resolve(checkout, await git(checkout, ['rev-parse', '--git-path', `overlay-${process.pid}`]));
  const env = { GIT_INDEX_FILE: index };
  try {
    await git(checkout, ['read-tree', parent], { env });
    await git(checkout, ['update-index', '--add', '--', ...paths], { env });
    const tree = await git(checkout, ['write-tree', '--missing-ok'], { env });
    return await writeCommit(checkout, { tree, parents: [parent], message }, identity);
  } finally {
    rmSync(index, { force: true });
  }
}
