// A recipe says how a repo is set up and checked. The model writes it, and code runs it.
import type { CommandsAnswer } from '../../../schemas/types/answers/commands.ts';
import type { CiCommand } from '../../../schemas/types/ci_commands.ts';
import { distinctBy } from '../../lib/collections.ts';
import { fact } from '../../runtime/fact.ts';
import type { Config } from '../../state/config.ts';

export type Recipe = Omit<CommandsAnswer, 'ask'>;

export interface RecipeInUse {
  steps: Recipe;
  /** Tests have passed under it or under an earlier version, so a change to its checks is an amendment. */
  hasWorked: boolean;
  /** What code has seen it lose, whatever the model declared. */
  dropped: string[];
}

export const recipe = fact<RecipeInUse>('recipe');

/** Why the recipe must be looked at again. It can quote a log. */
export const obstacle = fact<string>('obstacle_to_tests');

const RETUNED = 'possibly some tests, since the model changed how they are built, run or read after they first ran';
const PER_PACKAGE = /\{(?:dir|name)\}/;

function testsOf({ test, more_tests = [] }: Recipe): string[] {
  return [...(test ? [test] : []), ...more_tests];
}

/** Every line of Bash in it. */
export function linesOf(steps: Recipe): string[] {
  const { setup = [], build = [], lint = [], services = [] } = steps;
  return [...setup, ...build, ...lint, ...testsOf(steps), ...services.map(({ start }) => start)];
}

export function commandsOf(steps: Recipe, limits: Config['timeLimits']): CiCommand[] {
  const { setup = [], build = [], lint = [], report, results, packages } = steps;
  const entry = (cmd: string, category: CiCommand['category'], timeout_s: number): CiCommand => ({
    name: cmd,
    cmd,
    stage: category === 'install' ? 'setup' : 'check',
    category,
    timeout_s,
    allowlisted: true,
    ...(packages && PER_PACKAGE.test(cmd) && { packages }),
  });
  const checks = [
    ...testsOf(steps).map((cmd) => ({
      ...entry(cmd, 'unit', limits.unit),
      report,
      results: results as CiCommand['results'],
    })),
    ...build.map((cmd) => entry(cmd, 'build', limits.other)),
    ...lint.map((cmd) => entry(cmd, 'lint', limits.lint)),
  ];
  const once = distinctBy(checks, ({ cmd }) => cmd);
  return [
    ...setup.map((cmd) => entry(cmd, 'install', limits.setup)),
    ...['build', 'lint', 'unit'].flatMap((kind) => once.filter(({ category }) => category === kind)),
  ];
}

/**
 * The checks that `next` gives up. While no recipe has worked, a changed command is a repair, and only the
 * loss of all linters or of a suite counts, unless the model declares something itself.
 */
export function droppedBetween({ steps: earlier, hasWorked }: Omit<RecipeInUse, 'dropped'>, next: Recipe): string[] {
  const checksOf = (steps: Recipe): string[] => [...(steps.lint ?? []), ...testsOf(steps)];
  const gone = (some: string[]): string[] => some.filter((cmd) => !checksOf(next).includes(cmd));
  if (hasWorked) {
    const settingsOf = ({ env, report, results, packages, build }: Recipe): string =>
      JSON.stringify([env, report, results, packages, build]);
    const isRetuned = settingsOf(earlier) !== settingsOf(next);
    const undeclared = (earlier.left_out ?? []).filter((omission) => !next.left_out?.includes(omission));
    const replaced = gone(checksOf(earlier)).map((cmd) => `${cmd}, which a repair changed or removed`);
    return [...undeclared, ...replaced, ...(isRetuned ? [RETUNED] : [])];
  }
  if ((next.left_out ?? []).length > (earlier.left_out ?? []).length) return [];
  return [
    ...(next.lint?.length ? [] : gone(earlier.lint ?? [])),
    ...(testsOf(next).length < testsOf(earlier).length ? gone(testsOf(earlier)) : []),
  ];
}
