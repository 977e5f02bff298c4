// What in an ended run's clone could not be had again.
import { cpSync, lstatSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ignoredWork } from '../../checks/checkout.ts';
import { among } from '../../checks/tree/files.ts';
import { git, splitNul } from '../../git/git.ts';
import { editedLargeFiles } from '../../git/large-files.ts';
import { Failure } from '../../lib/errors.ts';
import { plural } from '../../lib/text.ts';
import { namesIn } from '../../state/disk.ts';

const REBUILDABLE = /(?:^|\/)(?:node_modules|\.?venv|\.[tn]ox|target|build|\.gradle|\.mypy_cache|__pycache__)\/$/;

export interface Work {
  /** A clause. */
  reason: string;
  /** Ignored folders of packages and build output, which the work can do without. */
  rebuildable: string[];
}

/** `pushed` are the commits that the outbox sent. A clone that cannot be judged counts as holding work. */
export async function workIn(clone: string, pushed: string[]): Promise<Work | undefined> {
  if (!lstatSync(clone).isDirectory()) return { reason: 'it is not a folder of ours', rebuildable: [] };
  // Left to search for its repo, git would pass over a damaged one and answer for a repo further up.
  const env = { GIT_DIR: join(clone, '.git'), GIT_WORK_TREE: clone };
  const inGitDir = (folder: string): boolean => namesIn(join(env.GIT_DIR, folder)).length > 0;
  try {
    const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=normal', '--ignore-submodules=all'];
    const entries = splitNul(await git(clone, ['status', ...flags, '--ignored=matching'], { env }));
    const ignored = entries.flatMap((entry) => (entry.startsWith('!!') ? entry.slice(3) : []));
    // The tags that came with the clone are packed, so a loose one was made here.
    const refs = [...(inGitDir('refs/tags') ? [] : ['--exclude=refs/tags/*']), '--all'];
    const known = pushed.filter((commit) => /^[0-9a-f]{40,64}$/.test(commit));
    const commits = Number(await git(clone, ['rev-list', '--count', ...refs, '--not', '--remotes', ...known], { env }));
    const edits = entries.length - ignored.length + (await editedLargeFiles(clone)).length;
    const reasons = [
      commits > 0 && plural(commits, 'unpushed commit'),
      edits > 0 && plural(edits, 'uncommitted change'),
      inGitDir('worktrees') && 'another worktree',
      inGitDir('modules') && 'submodules, whose work cannot be judged safely',
    ].filter(Boolean);
    if (reasons.length === 0) return undefined;
    const rebuildable = ignored.filter((path) => REBUILDABLE.test(path)).map((path) => resolve(clone, path));
    return { reason: `it has ${reasons.join(' and ')}`, rebuildable };
  } catch (error) {
    if (error instanceof Failure) return { reason: 'git cannot read it', rebuildable: [] };
    throw error;
  }
}

/** Gives the way to copy out what git ignores and no command of the project is known to make, such as a `.env`. */
export async function rescuerOf(clone: string): Promise<(folder: string) => void> {
  const paths = await ignoredWork(clone);
  const isWorthKeeping = (path: string): boolean => {
    const stats = lstatSync(path);
    if (stats.isDirectory()) return !REBUILDABLE.test(`${resolve(path)}/`);
    return stats.isFile() || stats.isSymbolicLink();
  };
  // A folder can be listed together with the files in it.
  const isListed = among(paths);
  const outermost = paths.filter((path) => !isListed(`${dirname(path)}/`));
  return (folder) => {
    for (const path of outermost) {
      cpSync(join(clone, path), join(folder, path), {
        recursive: true,
        verbatimSymlinks: true,
        filter: isWorthKeeping,
      });
    }
  };
}
