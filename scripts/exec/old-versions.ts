import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { refExists, tryGit } from '../git/git.ts';
import { accessTo } from '../git/remote.ts';
import { isWithin } from '../state/disk.ts';
import type { Workspace } from './workspace.ts';

const READS_OLD_FILES = /^(?:blame|log|show|diff)$/;
const MAX_COMMITS = 1000;
const MAX_BLOBS = 2000;
/** Submodules have another mode, and no blob. */
const BLOB_IN_RAW_DIFF = /^:(?!160000|\d+ 160000)\d+ \d+ (\w+) (\w+)/gm;

/**
 * The clone is blobless, and git in the sandbox can neither fetch nor store. So this fetches the old versions that a
 * command such as `git blame FILE` or `git show COMMIT` will read. If it cannot, that command says what it lacks.
 */
export async function fetchHistoryFor(workspace: Workspace, argv: string[], cwd: string): Promise<void> {
  const { checkout, origin } = workspace;
  if (argv[0] !== 'git' || !argv.some((word) => READS_OLD_FILES.test(word))) return;
  if (argv[1] === '-C') return fetchHistoryFor(workspace, ['git', ...argv.slice(3)], resolve(cwd, argv[2] ?? '.'));
  if (!existsSync(cwd) || !isWithin(realpathSync(cwd), realpathSync(checkout))) return;
  if (!(await tryGit(checkout, ['config', 'remote.origin.promisor'])).ok) return;
  const words = argv.slice(2).flatMap((word) => word.split(/:|\.{2,3}(?!\/)/).filter((part) => /^[^-]/.test(part)));
  const paths = words.map((word) => resolve(cwd, word)).filter(existsSync);
  const commits: string[] = [];
  for (const word of words) if (await refExists(checkout, `${word}^{commit}`)) commits.push(word);

  const selection = paths.length > 0 ? [`--max-count=${MAX_COMMITS}`] : ['--no-walk'];
  const pathspecs = paths.map((path) => relative(cwd, path) || '.');
  const raw = ['log', '--raw', '--no-abbrev', '--no-renames', '--format=', ...selection, 'HEAD', ...commits, '--'];
  const { stdout } = await tryGit(cwd, [
    '--git-dir',
    resolve(checkout, '.git'),
    '--work-tree',
    checkout,
    ...raw,
    ...pathspecs,
  ]);
  const named = [...stdout.matchAll(BLOB_IN_RAW_DIFF)].flatMap((match) => match.slice(1));
  const blobs = [...new Set(named)].filter((blob) => /[^0]/.test(blob)).slice(0, MAX_BLOBS);
  if (blobs.length === 0) return;
  const { config = [], env } = accessTo(origin);
  await tryGit(checkout, ['fetch', 'origin', '--no-tags', '--no-write-fetch-head', '--filter=blob:none', '--stdin'], {
    config: [...config, 'fetch.negotiationAlgorithm=noop'],
    env,
    input: blobs.join('\n'),
  });
}
