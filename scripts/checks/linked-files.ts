// Submodules and LFS files. A stranger chooses their addresses, so the sandbox fetches them, with no credentials.
import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { confine } from '../exec/sandbox/confine.ts';
import { runtimePath } from '../exec/sandbox/environment.ts';
import type { Workspace } from '../exec/workspace.ts';
import { git, splitNul, tryGit } from '../git/git.ts';
import { pointersIn } from '../git/large-files.ts';
import { gitWrite } from '../git/locks.ts';
import { clipStart } from '../lib/text.ts';
import { SECOND } from '../lib/time.ts';
import { readConfig } from '../state/config.ts';
import type { SetUpStep } from './set-up.ts';

const MAX_EXCERPT_LENGTH = 1500;
const OVER_SSH = /^(?:ssh:\/\/)?git@([^:/]+)[:/]/;

/** Arguments: the folder, the address and the commit. It has a .git of its own, since the checkout's is read-only. */
const FETCH_SUBMODULE = `
mkdir -p "./$1" && cd "./$1"
git init --quiet
git config remote.origin.url "$2"
git cat-file -e "$3" 2>/dev/null || git fetch --quiet --depth 1 origin "$3" ||
  git fetch --quiet --tags origin '+refs/heads/*:refs/remotes/origin/*'
git checkout --quiet --force --detach "$3"
git -c url.https://github.com/.insteadOf=git@github.com: submodule --quiet update --init --recursive --depth 1
`;

/** Argument: the repo's address. git-lfs writes to .git, so it works in a repo that borrows the checkout's objects. */
const FETCH_LARGE_FILES = `
commit=$(git rev-parse HEAD)
git init --quiet "$TMPDIR/lfs"
export GIT_DIR="$TMPDIR/lfs/.git" GIT_WORK_TREE="$PWD"
echo "$PWD/.git/objects" > "$GIT_DIR/objects/info/alternates"
git config remote.origin.url "$1"
git config lfs.storage "$HOME/lfs"
git update-ref HEAD "$commit"
git read-tree HEAD
git lfs install --local --skip-repo
git lfs pull
`;

/** Returns the steps that failed. */
export async function fetchLinkedFiles(workspace: Workspace): Promise<SetUpStep[]> {
  const failures: SetUpStep[] = [];
  for (const { path, url, commit } of await submodulesOf(workspace)) {
    failures.push(...(await fetchWith(workspace, `fetch the submodule ${path}`, FETCH_SUBMODULE, [path, url, commit])));
  }
  return [...failures, ...(await fetchLargeFiles(workspace))];
}

async function submodulesOf({ checkout, origin }: Workspace): Promise<{ path: string; url: string; commit: string }[]> {
  if (!lstatSync(join(checkout, '.gitmodules'), { throwIfNoEntry: false })) return [];
  const { stdout } = await tryGit(checkout, ['config', '--no-includes', '--blob=HEAD:.gitmodules', '--list', '-z']);
  const settings = new Map(splitNul(stdout).map((record) => record.split('\n') as [string, string]));
  const index = splitNul(await git(checkout, ['ls-files', '--stage', '-z']));
  return index.flatMap((record) => {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)$/s.exec(record) ?? [];
    const key = path && [...settings].find(([name, value]) => name.endsWith('.path') && value === path)?.[0];
    const url = key && settings.get(key.replace(/path$/, 'url'));
    if (!commit || !path || !url) return [];
    const isRelative = /^\.\.?\//.test(url);
    return {
      path,
      commit,
      url: isRelative ? new URL(url, `${origin.url}/`).href : url.replace(OVER_SSH, 'https://$1/'),
    };
  });
}

async function fetchLargeFiles(workspace: Workspace): Promise<SetUpStep[]> {
  const { checkout, origin } = workspace;
  if (!runtimePath(workspace).some((folder) => existsSync(join(folder, 'git-lfs')))) return [];
  const input = [...(await pointersIn(checkout)).keys()].map((path) => `${path}\0`).join('');
  if (input === '') return [];
  // The index holds their pointers, so once they are fetched they would look changed.
  await gitWrite(checkout, ['update-index', '--skip-worktree', '-z', '--stdin'], { input });
  return fetchWith(workspace, 'fetch the LFS files', FETCH_LARGE_FILES, [origin.url]);
}

async function fetchWith(workspace: Workspace, command: string, script: string, args: string[]): Promise<SetUpStep[]> {
  const began = performance.now();
  const { exitCode, output } = await confine(workspace, {
    argv: ['sh', '-e', '-c', script, 'sh', ...args],
    cwd: workspace.checkout,
    env: { GIT_ALLOW_PROTOCOL: 'https:http' },
    network: true,
    reachable: [workspace.origin.url],
    timeoutSeconds: readConfig().timeLimits.setup,
  });
  const seconds = Math.round((performance.now() - began) / SECOND);
  return exitCode === 0 ? [] : [{ command, passed: false, seconds, excerpt: clipStart(output, MAX_EXCERPT_LENGTH) }];
}
