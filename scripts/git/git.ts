import { execa } from 'execa';
import { Failure, isDiskFull, toFailure } from '../lib/errors.ts';
import { clip, oneLine } from '../lib/text.ts';

/** Those that our commands set off. */
const HOOK_EVENTS = `pre-commit prepare-commit-msg commit-msg post-commit post-rewrite pre-merge-commit post-merge
  post-checkout pre-push reference-transaction post-index-change`.split(/\s+/);

const SAFE_CONFIG = [
  // A checkout must not be able to run code through git.
  'core.hooksPath=/dev/null',
  // Newer git also takes hooks from the person's settings, and those start the checkout's linters and tests.
  ...HOOK_EVENTS.map((event) => `hook.${event}.enabled=false`),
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

export async function isAncestor(dir: string, ancestor: string, descendant: string): Promise<boolean> {
  return (await tryGit(dir, ['merge-base', '--is-ancestor', '--end-of-options', ancestor, descendant])).ok;
}

/** The records of a command that was given `-z`. */
export function splitNul(output: string): string[] {
  return output.split('\0').filter((record) => record !== '');
}
