// Makes trees and commits beside the checkout. HEAD and the index stay as they are, and so do receipts.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DIFF_TREE, type Span } from './change.ts';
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

/** A commit that adds files to `parent`. */
export async function commitOverlay(checkout: string, { parent, paths, message, identity }: Overlay): Promise<string> {
  const tree = await editTree(checkout, parent, (run) => run(['update-index', '--add', '--', ...paths]));
  return writeCommit(checkout, { tree, parents: [parent], message }, identity);
}

/** The head's tree, with a word replaced in the lines that the span adds to these files, and in their names. */
export function treeWithReplacement(
  checkout: string,
  { base, head }: Span,
  paths: string[],
  word: { from: string; to: string },
): Promise<string> {
  return editTree(checkout, head, async (run, scratch) => {
    const file = join(scratch, 'patch');
    const apply = ['apply', '--cached', '--unidiff-zero', '--whitespace=nowarn', file];
    await run([...DIFF_TREE, '--patch', '--text', '--unified=0', `--output=${file}`, base, head, '--', ...paths]);
    await run([...apply, '--reverse']);
    // Latin-1 keeps every byte, whatever the file's encoding and line ends.
    const patch = readFileSync(file, 'latin1');
    const replaced = patch.replace(/^(?:\+|diff --git ).*/gm, (line) => line.replaceAll(word.from, word.to));
    writeFileSync(file, replaced, 'latin1');
    await run(apply);
  });
}

/** The tree of a commit, once `edit` has run git on an index of its own. */
export async function editTree(
  checkout: string,
  commit: string,
  edit: (run: (args: string[], input?: string) => Promise<string>, scratch: string) => Promise<unknown>,
): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), 'superhuman-index-'));
  const env = { GIT_INDEX_FILE: join(scratch, 'index'), GIT_LITERAL_PATHSPECS: '1' };
  const run = (args: string[], input?: string): Promise<string> => git(checkout, args, { env, input });
  try {
    await run(['read-tree', commit]);
    await edit(run, scratch);
    return await run(['write-tree', '--missing-ok']);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
