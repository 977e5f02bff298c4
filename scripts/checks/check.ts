import type { CiCommand } from '../../schemas/types/ci_commands.ts';

/** One of the project's commands: a set-up step, a build, a linter or tests. */
export type Check = Pick<
  CiCommand,
  'name' | 'cmd' | 'timeout_s' | 'cwd' | 'env' | 'stage' | 'category' | 'report' | 'results' | 'packages'
>;

export function isTest({ category }: Pick<Check, 'category'>): boolean {
  return category === 'unit' || category === 'integration';
}

export function isBuild({ category, stage }: Check): boolean {
  return category === 'build' && stage !== 'setup';
}

const BY_COST: Check['category'][] = ['other', 'lint', 'unit', 'integration'];

/** What is run on a commit once it is set up and built, cheapest first. */
export function checksAmong(commands: readonly Check[]): Check[] {
  return commands
    .filter((check) => check.stage !== 'setup' && !isBuild(check))
    .sort((one, other) => BY_COST.indexOf(one.category) - BY_COST.indexOf(other.category));
}
