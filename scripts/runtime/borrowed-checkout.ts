// 0.1.0 ran its checks in the checkout. Killed in a proof, it left the base's files there in place of the fix.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gitWrite } from '../git/locks.ts';
import { remoteGit } from '../git/remote.ts';
import { statusOf } from '../git/status.ts';
import { plural } from '../lib/text.ts';
import { checkoutDir, runDir } from '../state/paths.ts';
import { repoOf } from '../state/runs.ts';
import type { Walk } from './walk.ts';

/** Puts the commit's files back. A command's leftovers look like an edit made since, so both are copied first. */
export async function restoreBorrowedCheckout({ run, github, progress }: Walk): Promise<void> {
  const marker = join(runDir(run.id), 'borrowed.json');
  const checkout = checkoutDir(run.id);
  if (!existsSync(marker)) return;
  if (existsSync(join(checkout, '.git'))) {
    const origin = (await github()).remote(repoOf(run));
    const swapped = new Set<string>(JSON.parse(readFileSync(marker, 'utf8')));
    const unexplained = (await statusOf(checkout)).filter(
      ({ path, unstaged }) => existsSync(join(checkout, path)) && (unstaged !== ' ' || !swapped.has(path)),
    );
    if (unexplained.length > 0) {
      const folder = mkdtempSync(join(runDir(run.id), 'rescued-'));
      for (const { path } of unexplained) {
        cpSync(join(checkout, path), join(folder, path), { recursive: true, verbatimSymlinks: true });
      }
      progress(`An interrupted command left ${plural(unexplained.length, 'changed file')}, now in ${folder}.`);
    }
    await remoteGit(checkout, origin, ['read-tree', '--reset', '-u', 'HEAD']);
    await gitWrite(checkout, ['clean', '--quiet', '--force', '-d']);
  }
  rmSync(marker);
}
