import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The path of a socket is limited to about 100 bytes, and the folder must leave room for its name. */
const MAX_TEMP_PATH = 40;

/** Lends a private temporary folder. */
export async function withScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
  const parent = tmpdir().length > MAX_TEMP_PATH ? '/tmp' : tmpdir();
  const scratch = realpathSync(mkdtempSync(join(parent, 'superhuman-')));
  try {
    return await work(scratch);
  } finally {
    try {
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A test left a folder that is not writable. That is no reason to lose its result.
    }
  }
}
