import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessThrown } from '../../lib/errors.ts';
import { removeTree } from '../../state/disk.ts';

/** The path of a socket is limited to about 100 bytes, and the folder must leave room for its name. */
const MAX_TEMP_PATH = 40;

/** Lends a private temporary folder. */
export async function withScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
  const parent = tmpdir().length > MAX_TEMP_PATH ? '/tmp' : tmpdir();
  const scratch = realpathSync(mkdtempSync(join(parent, 'superhuman-')));
  try {
    return await work(scratch);
  } finally {
    // What a test has left is no reason to lose its result.
    unlessThrown(() => removeTree(scratch));
  }
}
