import { execa } from 'execa';
import { Failure, isDiskFull, toFailure } from '../lib/errors.ts';
import { clip, oneLine } from '../lib/text.ts';

const SAFE_CONFIG = [
  // A checkout must not be able to run code through git.
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'submodule.recurse=false',
  // The person's display settings must not change our parsing.
  'core.quotePath=false',
  'color.ui=never',
  // Nothing may outlive a command and hold a lock against the next.
  'gc.auto=0',
  'maintenance.auto=false',
];

/** Git never asks the person or their stored credentials. `remote.ts` supplies the token where one is needed. */
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '' };
const NO_CREDENTIAL_HELPERS = 'credential.helper=';

/** Set by a surrounding git hook or tool, these would point our commands at another repo. */
const NO_INHERITED_REPO = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** A repo chooses where its large files come from, so they are fetched in the sandbox. */
const NO_LARGE_FILES = { GIT_LFS_SKIP_SMUDGE: '1' };

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

const hooksByFolder = new Map<string, string[]>();

export interface GitOptions {
  input?: string;
  /** Settings for this call alone, each `key=value`. */
  config?: string[];
  env?: Record<string, string | undefined>;
}

export interface GitResult {
  ok: boolean;
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

/** Runs git and leaves its exit code to the caller. */
export async function tryGit(dir: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  // Unlike `-c`, this option can spell any name.
  const noHooks = (await hooksIn(dir)).map((name) => `--config-env=hook.${name}.enabled=SUPERHUMAN_FALSE`);
  return start(dir, [...noHooks, ...args], { ...options, env: { ...options.env, SUPERHUMAN_FALSE: 'false' } });
}

/** Since 2.54, git also takes hooks from the person's settings, and those start the checkout's linters and tests. */
async function hooksIn(dir: string): Promise<string[]> {
  const known = hooksByFolder.get(dir);
  if (known) return known;
  const { stdout, stderr } = await start(dir, ['config', '-z', '--name-only', '--get-regexp', '^hook\\..+\\.event$']);
  const names = splitNul(stdout).map((key) => key.slice('hook.'.length, -'.event'.length));
  // The folder may not be there yet.
  if (stderr === '') hooksByFolder.set(dir, names);
  return names;
}

async function start(dir: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { input = '', config = [], env } = options;
  const settings = [...SAFE_CONFIG, NO_CREDENTIAL_HELPERS, ...config].flatMap((setting) => ['-c', setting]);
  const result = await execa('git', ['-C', dir, ...settings, ...args], {
    input,
    env: { ...NO_INHERITED_REPO, ...NO_PROMPTS, ...NO_LARGE_FILES, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...env },
    maxBuffer: MAX_OUTPUT_BYTES,
    reject: false,
  });
  if (result.code === 'ENOENT') throw new Failure('refused', 'git is not installed.', 'Install git 2.31 or newer.');
  if (result.failed && isDiskFull(result.stderr)) throw toFailure(result.stderr);
  return { ok: !result.failed, exitCode: result.exitCode, stdout: result.stdout, stderr: result.stderr };
}

/** Runs git and returns what it printed, less the final newline. */
export async function git(dir: string, args: string[], options?: GitOptions): Promise<string> {
  return outputOf(await tryGit(dir, args, options), dir, args);
}

export function outputOf({ ok, stdout, stderr }: GitResult, dir: string, args: string[]): string {
  if (ok) return stdout;
  throw new Failure(
    'internal',
    `git ${args[0]} failed in ${dir}: ${clip(oneLine(stderr), 400)}`,
    'Fix that and try again.',
  );
}

/** The commit that a ref names. */
export function commitOf(dir: string, ref = 'HEAD'): Promise<string> {
  return git(dir, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]);
}

export async function refExists(dir: string, ref: string): Promise<boolean> {
  return (await tryGit(dir, ['rev-parse', '--verify', '--quiet', '--end-of-options', ref])).ok;
}

/** Every file of a commit, or those in one folder of it. */
export async function pathsAt(dir: string, commit: string, folder?: string): Promise<string[]> {
  return splitNul(await git(dir, ['ls-tree', '-r', '-z', '--name-only', commit, ...(folder ? ['--', folder] : [])]));
}

export async function isAncestor(dir: string, ancestor: string, descendant: string): Promise<boolean> {
  return (await tryGit(dir, ['merge-base', '--is-ancestor', '--end-of-options', ancestor, descendant])).ok;
}

/** The records of a command that was given `-z`. */
export function splitNul(output: string): string[] {
  return output.split('\0').filter((record) => record !== '');
}
