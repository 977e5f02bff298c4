// A repo has two home folders: one for its checkouts and one for its check trees. So what the model installs or writes
// there, as with `mvn install`, cannot make a check pass. Links let both use the same downloads.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fromLanguages } from '../../languages/languages.ts';
import { tolerating, unlessThrown } from '../../lib/errors.ts';
import { makePrivateDir, removeTree } from '../../state/disk.ts';
import { cacheDir } from '../../state/paths.ts';
import type { Workspace } from '../workspace.ts';

const SHARED = ['.cache', 'Library/Caches', ...fromLanguages(({ toolchain }) => toolchain?.downloads)];

export function homeOf({ repo, cache }: Workspace): string {
  return join(cacheDir(repo), cache ? 'check-home' : 'home');
}

/** Gives the folders that a command must be able to write to for it. */
export function makeHome(workspace: Workspace): string[] {
  const home = homeOf(workspace);
  const downloads = makePrivateDir(join(cacheDir(workspace.repo), 'downloads'));
  if (existsSync(home)) return [home, downloads];
  // A command can plant links in a home that is in use, so this one is furnished out of its reach.
  const draft = mkdtempSync(`${home}-`);
  for (const path of SHARED) {
    const [link, target] = [join(draft, path), join(downloads, path.replaceAll('/', '-'))];
    tolerating(['EEXIST'], () => mkdirSync(target));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(relative(dirname(link), target), link);
  }
  tolerating(['ENOTEMPTY', 'EEXIST'], () => renameSync(draft, home));
  rmSync(draft, { recursive: true, force: true });
  return [home, downloads];
}

/** For the model's probes, which need what set-up has installed in the check tree's home and must add nothing to it. */
export async function withHomeRestored<T>(workspace: Workspace, work: () => Promise<T>): Promise<T> {
  const home = homeOf(workspace);
  makeHome(workspace);
  const before = new Set(pathsBelow(home));
  try {
    return await work();
  } finally {
    for (const path of pathsBelow(home)) if (!before.has(path) && before.has(dirname(path))) removeTree(path);
  }
}

/** The folder itself too. Links are not followed. */
function pathsBelow(folder: string): string[] {
  const entries = unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const below = entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? pathsBelow(path) : path;
  });
  return [folder, ...below];
}
