// The checkout is the model's and the person's. What commands leave in the check tree tells us what is not theirs.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../exec/workspace.ts';
import { commitOf, git, splitNul } from '../git/git.ts';
import { gitWrite } from '../git/locks.ts';
import { uncommittedPaths } from '../git/status.ts';
import { readRunFile, removeRunFile, writeRunFile } from '../state/run-files.ts';
import { withCheckoutLock } from '../state/run-lock.ts';
import type { Check } from './check.ts';
import { type SetUp, type SetUpStep, setUp } from './set-up.ts';
import { isBuildCache, isInstalled } from './tree/files.ts';
import { withCheckTree } from './tree/tree.ts';

const CURRENT_STEP = 'set-up-step.txt';
const FAILED_STEPS = 'set-up-failures.json';

/** Sets the checkout up, so that tests can be run there by hand. It may be edited meanwhile. */
export function setUpCheckout(given: Workspace, commands: readonly Check[], base = 'HEAD'): Promise<SetUp> {
  const { checkout, run } = given;
  const progress = (message: string): void => {
    writeRunFile(run, CURRENT_STEP, message);
    given.progress(message);
  };
  const workspace = { ...given, progress };
  return withCheckoutLock(given, async () => {
    const inTree = await withCheckTree(workspace, commands, async (tree) => {
      const state = await tree.install(await commitOf(checkout, base));
      excludeFromCommits(checkout, tree.seen);
      return state;
    });
    const edited = new Set(inTree.rewrote.length > 0 ? await uncommittedPaths(checkout) : []);
    const result = await setUp(workspace, commands);
    const input = inTree.rewrote.flatMap((path) => (edited.has(path) ? [] : `${path}\0`)).join('');
    if (input !== '') await gitWrite(checkout, ['checkout-index', '--force', '--quiet', '-z', '--stdin'], { input });
    removeRunFile(run, CURRENT_STEP);
    writeRunFile(run, FAILED_STEPS, JSON.stringify(result.steps.filter(({ passed }) => !passed)));
    return result;
  });
}

/** The latest line of progress of a set-up that is under way in any process. */
export function currentSetUpStep(run: string): string | undefined {
  return readRunFile(run, CURRENT_STEP);
}

/** The steps that failed in the checkout. They are given only once after each set-up. */
export function takeFailedSetUp(run: string): SetUpStep[] {
  const steps = JSON.parse(readRunFile(run, FAILED_STEPS) ?? '[]');
  removeRunFile(run, FAILED_STEPS);
  return steps;
}

/** Keeps what the project's commands install, build or drop out of every later commit. */
export function excludeFromCommits(checkout: string, paths: Iterable<string>): void {
  const known = exclusions(checkout);
  const patterns = [...paths].map(patternOf).filter((pattern) => !known.has(pattern));
  mkdirSync(join(checkout, '.git/info'), { recursive: true });
  if (patterns.length > 0) appendFileSync(excludeFile(checkout), `\n${patterns.join('\n')}\n`);
}

/** What git ignores in the checkout and no command of the project is known to make. A commit silently lacks it. */
export async function ignoredWork(checkout: string): Promise<string[]> {
  const known = exclusions(checkout);
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  return splitNul(await git(checkout, listing)).filter(
    (path) => !known.has(patternOf(path)) && !isInstalled(path) && !isBuildCache(checkout, path),
  );
}

/** Has the next commit take these files, or all in these folders, although git ignores them. */
export async function includeIgnored(checkout: string, paths: readonly string[]): Promise<void> {
  const inside = paths.filter((path) => !/^\/|(?:^|\/)\.\.(?:\/|$)/.test(path));
  if (inside.length === 0) return;
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...inside];
  const ignored = splitNul(await git(checkout, listing, { env: { GIT_LITERAL_PATHSPECS: '1' } }));
  const files = ignored.filter((path) => !path.endsWith('/') && (inside.includes(path) || !isInstalled(path)));
  const input = files.map((path) => `${path}\0`).join('');
  if (input !== '') await gitWrite(checkout, ['update-index', '--add', '-z', '--stdin'], { input });
}

function exclusions(checkout: string): Set<string> {
  return new Set(existsSync(excludeFile(checkout)) ? readFileSync(excludeFile(checkout), 'utf8').split('\n') : []);
}

function patternOf(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, '\\$&').replace(/[\r\n]/g, '?')}`;
}

function excludeFile(checkout: string): string {
  return join(checkout, '.git/info/exclude');
}
