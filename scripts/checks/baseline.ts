import { borrowCheckout, excludeUntracked } from '../exec/borrow.ts';
import type { Workspace } from '../exec/workspace.ts';
import { plural } from '../lib/text.ts';
import { type Attempt, attempt, type Check, isTest, namesNoTest } from './attempt.ts';
import type { SetUp, SetUpStep } from './set-up.ts';
import { excerptOf, reportsOnTests } from './test-log.ts';

export interface BaseResult extends Omit<Attempt, 'output'>, Pick<Check, 'name' | 'category'> {
  /** Given when it failed. */
  excerpt?: string;
}

/** How the checks fare on the untouched base, so that gates count only new failures. */
export interface Baseline {
  commit: string;
  setUp: SetUp;
  checks: BaseResult[];
}

export function takeBaseline(workspace: Workspace, commands: readonly Check[], setUp: SetUp): Promise<Baseline> {
  return borrowCheckout(workspace, async (commit) => {
    const checks: BaseResult[] = [];
    for (const check of commands.filter(({ stage }) => stage !== 'setup')) {
      const { output, ...result } = await attempt(workspace, check);
      const excerpt = result.passed ? undefined : excerptOf(output, result.failing[0]);
      // A red suite may report in a format that we do not know. After a failed step, that is the less likely.
      const isSilent =
        namesNoTest(check, { ...result, output }) && (failedStep(setUp, checks) || !reportsOnTests(output));
      const obstacle = result.obstacle ?? (isSilent ? 'it reports on no test' : undefined);
      checks.push({ name: check.name, category: check.category, ...result, obstacle, excerpt });
    }
    await excludeUntracked(workspace);
    return { commit, setUp, checks };
  });
}

/** A sentence on what is missing, if the repo has test commands and none of them runs here. Outside text. */
export function whyTestsCannotRun({ checks, setUp }: Baseline): string | undefined {
  const tests = checks.filter(isTest);
  const [first] = tests;
  if (!first || tests.some(({ obstacle }) => !obstacle)) return undefined;
  const failed = failedStep(setUp, checks);
  const before = failed ? `, after \`${failed.command}\` failed` : '';
  const { log } = failed ?? first;
  return `\`${first.command}\` cannot run on this machine: ${first.obstacle}${before}${log ? ` (see ${log})` : ''}.`;
}

/** One line for each check and each failed set-up step. Outside text. */
export function describeBaseline({ checks, setUp }: Baseline): string {
  const resultOf = ({ passed, obstacle, failing, seconds, log }: BaseResult): string => {
    if (obstacle) return `cannot run here, as ${obstacle}`;
    return passed
      ? `passes in ${Math.ceil(seconds)} s`
      : `fails already${failing.length > 0 ? ` (${plural(failing.length, 'test')})` : ''}, see ${log}`;
  };
  return [
    ...setUp.steps.flatMap(({ command, passed, log }) =>
      passed ? [] : `${command}: failed in set-up${log ? `, see ${log}` : ''}`,
    ),
    ...checks.map((check) => `${check.command}: ${resultOf(check)}`),
  ].join('\n');
}

function failedStep({ steps }: SetUp, checks: BaseResult[]): SetUpStep | undefined {
  return [...steps, ...checks.filter(({ category }) => category === 'build')].find(({ passed }) => !passed);
}
