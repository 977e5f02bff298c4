// Git on the bare repos. It is synchronous, so that no request sees half of a change.
import { execFileSync, type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { unlessThrown } from '../../../scripts/lib/errors.ts';
import type { GitObject, Login, Repository } from './model.ts';

const MAX_OUTPUT_BYTES = 2 ** 28;
const answers = new Map<string, string>();

/** A null content deletes the file. */
export type Files = Record<string, string | null>;

export interface NewCommit {
  branch: string;
  parent?: string;
  files: Files;
  message: string;
  author: Login;
  at: Date;
}

/** The person's git settings must not change what GitHub does. */
export function serverEnv(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C' };
}

export function tryGit(dir: string, args: string[], input = '', env = {}): SpawnSyncReturns<string> {
  const options = { input, env: { ...serverEnv(), ...env }, maxBuffer: MAX_OUTPUT_BYTES };
  return spawnSync('git', ['-C', dir, '-c', 'gc.auto=0', '-c', 'maintenance.auto=false', ...args], {
    ...options,
    encoding: 'utf8',
  });
}

export function git(dir: string, args: string[], input?: string, env?: object): string {
  const { status, stdout, stderr, error } = tryGit(dir, args, input, env);
  if (status !== 0) throw new Error(`git ${args[0]} failed in ${dir}: ${error?.message ?? stderr.trim()}`);
  return stdout.replace(/\n$/, '');
}

/** For a question that names objects only by their ids, whose answer never changes. */
export function gitOnce(dir: string, args: string[], env?: object): string {
  const key = JSON.stringify([dir, args]);
  if (!answers.has(key)) answers.set(key, git(dir, args, '', env));
  return answers.get(key) ?? '';
}

export function tipOf({ dir }: Repository, branch: string): string | undefined {
  // Most refs are loose, and reading one takes no process.
  const loose = unlessThrown(() => readFileSync(join(dir, 'refs/heads', branch), 'utf8').trim());
  if (loose && /^[\da-f]{40}$/.test(loose)) return loose;
  return tryGit(dir, ['rev-parse', '--verify', '--quiet', `refs/heads/${branch}`]).stdout.trim() || undefined;
}

export function commitIn(repository: Repository, oid: string): GitObject {
  return { __typename: 'Commit', repository, oid };
}

export function emailOf(login: Login): string {
  return `${login}@example.com`;
}

/** Copies `ref` of a local repo, with its ancestors and their tags and nothing else, to the default branch. */
export function copyHistory({ dir, defaultBranch }: Repository, from: string, ref: string): void {
  // FETCH_HEAD would tell where the later history is.
  git(dir, [
    'fetch',
    '--quiet',
    '--update-shallow',
    '--no-write-fetch-head',
    resolve(from),
    `${ref}:refs/heads/${defaultBranch}`,
  ]);
  if (!existsSync(join(dir, 'shallow'))) return;
  // No repo on GitHub is shallow, and a blobless clone of one never ends.
  // So its oldest commits become roots, with new ids.
  const options = { cwd: dir, env: serverEnv(), maxBuffer: MAX_OUTPUT_BYTES };
  const input = execFileSync(
    'git',
    ['fast-export', '--all', '--no-data', '--signed-tags=strip', '--reencode=no'],
    options,
  );
  execFileSync('git', ['fast-import', '--quiet', '--force'], { ...options, input });
  rmSync(join(dir, 'shallow'));
  git(dir, ['gc', '--quiet', '--prune=now']);
}

export function writeCommit({ dir }: Repository, { branch, parent, files, message, author, at }: NewCommit): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const script = [
    `commit refs/heads/${branch}`,
    'mark :1',
    `committer ${author} <${emailOf(author)}> ${Math.floor(at.getTime() / 1000)} +0000`,
    data(`${message}\n`),
    ...(parent ? [`from ${parent}`] : []),
    ...Object.entries(files).map(([path, text]) =>
      text === null ? `D ${JSON.stringify(path)}` : `M 100644 inline ${JSON.stringify(path)}\n${data(text)}`,
    ),
    '\nget-mark :1\n',
  ];
  return git(dir, ['fast-import', '--quiet'], script.join('\n'));
}

/** The tree that merging gives, or nothing on a conflict. Where both sides have moved it needs git 2.38. */
export function mergedTree({ dir }: Repository, base: string, head: string): string | undefined {
  if (gitOnce(dir, ['rev-list', '--count', `${head}..${base}`]) === '0') return `${head}^{tree}`;
  const { status, stdout, stderr } = tryGit(dir, ['merge-tree', '--write-tree', base, head]);
  if (status !== 0 && status !== 1) throw new Error(`git merge-tree failed in ${dir}: ${stderr}`);
  return status === 0 ? stdout.trim() : undefined;
}
