// The open pull request, as both publishing and following see it.
import type { Ending, Run } from '../../schemas/types/run.ts';
import { pullRequestOf } from '../contribution/context.ts';
import type { Checks } from '../github/checks.ts';
import { fetchPullRequest, type PullRequest } from '../github/pull-request.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, pass, type Step } from '../runtime/hook.ts';

export type Checked = PullRequest & { checks: Checks };

export const pushedAt = fact<string>('pushed_at');

/** The commits that our pushes built on, until the pull request has been seen to leave them. */
export const superseded = fact<string[]>('superseded');

/** GitHub can show the commit before our push for hours, and its checks say nothing of the new one. */
export async function fetchChecked(step: Step): Promise<Checked> {
  const pullRequest = await fetchPullRequest(await step.github(), step.repo, pullRequestOf(step).number);
  const isStale = superseded.find(step)?.includes(pullRequest.head);
  if (isStale) return { ...pullRequest, checks: { state: 'pending', failed: [] } };
  superseded.clear(step);
  return pullRequest;
}

export function endAs({ run }: Step, state: 'merged' | 'closed'): HookResult<'stop'> {
  run.ending = plainEnding(run, state);
  return pass('stop');
}

/** What the state alone tells. `settle-ending` looks closer. */
export function plainEnding({ pull_request }: Run, state: 'merged' | 'closed'): Ending {
  return { outcome: state === 'merged' ? 'merged' : 'closed_no_merge', reason: `${pull_request?.url} was ${state}.` };
}
