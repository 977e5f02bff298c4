import type { Workspace } from '../exec/workspace.ts';
import type { Span } from '../git/change.ts';
import { commitOf } from '../git/git.ts';
import { notRun, outputOf, type Ran } from './attempt.ts';
import { type Check, checksAmong, isBuild, isTest } from './check.ts';
import { excludeFromCommits } from './checkout.ts';
import { dropKept, findKept, keep } from './kept.ts';
import { forPackage, packagesIn } from './packages.ts';
import type { Counts } from './results/results.ts';
import type { SetUp, SetUpStep } from './set-up.ts';
import { excerptOf } from './test-log.ts';
import { type CheckTree, withCheckTree } from './tree/tree.ts';

export const MAX_LISTED = 20;
/** One package that works shows that a workspace's command does. The others are measured when a change affects them. */
const PACKAGES_TRIED = 3;

export interface BaseResult extends Pick<Check, 'name' | 'category'> {
  command: string;
  passed: boolean;
  seconds: number;
  sandboxed: boolean;
  /** Why it says nothing about the code, as a clause. */
  obstacle?: string;
  log?: string;
  failing: string[];
  tests?: Counts;
  /** Given when it failed or could not run. */
  excerpt?: string;
}

/** How the checks fare on the untouched base, so that gates count only new failures. */
export interface Baseline {
  commit: string;
  setUp: SetUp;
  checks: BaseResult[];
}

/** Forgets all earlier results. */
export function takeBaseline(workspace: Workspace, commands: readonly Check[], base = 'HEAD'): Promise<Baseline> {
  return withCheckTree(workspace, commands, async (tree) => {
    const commit = await commitOf(workspace.checkout, base);
    if (dropKept(workspace) && tree.failedSetUp.length > 0) tree.forget();
    const { setUp } = await tree.put(commit);
    await failedSetUpOnBase(tree, commit);
    const checks: BaseResult[] = [];
    for (const check of [...commands.filter(isBuild), ...checksAmong(commands)]) {
      checks.push(await sample(tree, commit, check));
    }
    excludeFromCommits(workspace.checkout, tree.seen);
    return { commit, setUp, checks };
  });
}

/** A check's result on a base, which is measured only once. */
export async function onBase(tree: CheckTree, commit: string, check: Check): Promise<Ran> {
  const { cmd, cwd, env, report, results } = check;
  const key = [commit, { cmd, cwd, env, report, results }];
  const kept = findKept<Ran>(tree.source, key);
  if (kept) return kept;
  const ran = await tree.check(commit, check);
  keep(tree.source, key, ran);
  return ran;
}

/** The commands of set-up that fail on a base. */
async function failedSetUpOnBase(tree: CheckTree, commit: string): Promise<string[]> {
  const key = [commit, 'set-up'];
  const kept = findKept<string[]>(tree.source, key);
  if (kept) return kept;
  await tree.install(commit);
  const failed = tree.failedSetUp.map(({ command }) => command);
  keep(tree.source, key, failed);
  return failed;
}

/** Sets a commit up, and gives the first step that fails there and not on the base. It is tried afresh next time. */
export async function brokenSetUp(tree: CheckTree, { base, head }: Span): Promise<SetUpStep | undefined> {
  const known = await failedSetUpOnBase(tree, base);
  await tree.install(head);
  const broken = tree.failedSetUp.find(({ command }) => !known.includes(command));
  if (broken) tree.forget();
  return broken;
}

async function sample(tree: CheckTree, commit: string, check: Check): Promise<BaseResult> {
  if (!check.packages) return summaryOf(check, await onBase(tree, commit, check));
  const packages = await packagesIn(tree.source.checkout, commit, check.packages);
  const quickestFirst = packages.sort((one, other) => (one.testFiles || Infinity) - (other.testFiles || Infinity) || 0);
  let ran = notRun(check.cmd, `no folder with a manifest matches ${check.packages.join(' ')}`);
  for (const one of quickestFirst.slice(0, PACKAGES_TRIED)) {
    ran = await onBase(tree, commit, forPackage(check, one));
    if (!ran.obstacle) break;
  }
  return summaryOf(check, ran);
}

function summaryOf(check: Check, ran: Ran): BaseResult {
  const { command, passed, seconds, sandboxed, obstacle, log, results } = ran;
  const failing = [...results.failed, ...results.unloaded].slice(0, MAX_LISTED);
  return {
    ...{ name: check.name, category: check.category, command, passed, seconds, sandboxed, obstacle, log, failing },
    ...(isTest(check) && { tests: results.counts }),
    ...((!passed || obstacle) && { excerpt: excerptOf(outputOf(ran), failing[0]) }),
  };
}

/** A sentence on what is missing, if the repo has test commands and no test of theirs passes here. Outside text. */
export function whyTestsCannotRun({ checks, setUp }: Baseline): string | undefined {
  const tests = checks.filter(isTest);
  const [first] = tests;
  if (!first || tests.some(({ obstacle }) => !obstacle)) return undefined;
  const failed = [...setUp.steps, ...checks.filter(({ category }) => category === 'build')].find(
    ({ passed }) => !passed,
  );
  const before = failed ? `, after \`${failed.command}\` failed` : '';
  const { log } = failed ?? first;
  return `\`${first.command}\` gave no result: ${first.obstacle}${before}${log ? ` (see ${log})` : ''}.`;
}
