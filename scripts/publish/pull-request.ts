// The open pull request, as both publishing and following see it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Ending, Run } from '../../schemas/types/run.ts';
import { checkoutOf, pullRequestOf } from '../contribution/context.ts';
import { work } from '../contribution/facts.ts';
import type { Checks } from '../github/checks.ts';
import { fetchPullRequest, type PullRequest } from '../github/pull-request.ts';
import { fetchReplacedCommits } from '../github/timeline.ts';
import { elapsed, MINUTE } from '../lib/time.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, pass, type Step } from '../runtime/hook.ts';
import { withReadings } from './check-readings.ts';

export type Checked = PullRequest & { checks: Checks };

export const pushedAt = fact<string>('pushed_at');

/** The commits that our pushes built on, until the pull request has been seen to leave them. */
export const superseded = fact<string[]>('superseded');

/** A quick status can be green before any workflow has registered. One whose filters do not match never starts. */
const WORKFLOWS_START_MS = 15 * MINUTE;

/** GitHub can show the commit before our push for hours, and its checks say nothing of the new one. */
export async function fetchChecked(step: Step): Promise<Checked> {
  const fetched = await fetchPullRequest(await step.github(), step.repo, pullRequestOf(step).number);
  const pullRequest = { ...fetched, checks: withReadings(step, fetched.checks) };
  const { head, checks } = pullRequest;
  if (superseded.find(step)?.includes(head) && !(await wasPushUndone(step))) {
    return { ...pullRequest, mergeable: 'unknown', checks: unstarted({ ...checks, failed: [], all: [] }) };
  }
  superseded.clear(step);
  const isFresh = elapsed(pushedAt.of(step), step.now()) < WORKFLOWS_START_MS;
  const isEarly = checks.state === 'passed' && !checks.hasWorkflow && isFresh && expectsWorkflows(step);
  return isEarly ? { ...pullRequest, checks: unstarted(checks) } : pullRequest;
}

/** Then the older commit is no sign that GitHub lags. A short lag is usual, and not worth a request. */
async function wasPushUndone(step: Step): Promise<boolean> {
  if (elapsed(pushedAt.of(step), step.now()) < MINUTE) return false;
  const replaced = await fetchReplacedCommits(await step.github(), { repo: step.repo, ...pullRequestOf(step) });
  return replaced.some((commit) => commit === work.find(step)?.anchor);
}

export function unstarted(checks: Checks): Checks {
  const awaited = { name: "The project's workflows", description: 'not started yet', state: 'pending' } as const;
  return { ...checks, state: 'pending', all: [...checks.all, awaited] };
}

export function expectsWorkflows(step: Step): boolean {
  const dir = join(checkoutOf(step), '.github/workflows');
  const files = existsSync(dir) ? readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isFile()) : [];
  return files.some(({ name }) => readFileSync(join(dir, name), 'utf8').includes('pull_request'));
}

export function endAs({ run }: Step, state: 'merged' | 'closed'): HookResult<'stop'> {
  run.ending = plainEnding(run, state);
  return pass('stop');
}

/** What the state alone tells. `settle-ending` looks closer. */
export function plainEnding({ pull_request }: Run, state: 'merged' | 'closed'): Ending {
  return { outcome: state === 'merged' ? 'merged' : 'closed_no_merge', reason: `${pull_request?.url} was ${state}.` };
}
