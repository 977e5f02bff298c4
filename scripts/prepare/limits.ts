// How many pull requests may be open. Our limits count those that we opened, and a project's counts them all.
import type { Policy } from '../../schemas/types/policy.ts';
import type { Run } from '../../schemas/types/run.ts';
import { adopted, finding } from '../contribution/facts.ts';
import type { OwnPullRequest, RepoFacts } from '../github/repo.ts';
import { Failure } from '../lib/errors.ts';
import { plural } from '../lib/text.ts';
import { DEFAULT_LOOP } from '../runtime/graph.ts';
import { readConfig } from '../state/config.ts';
import { allRuns, unfinishedRuns } from '../state/runs.ts';

type Open = Pick<RepoFacts, 'repo' | 'ownOpenPullRequests'>;

/** Each has a pull request open or a place kept for one. A run that is only left to learn has neither. */
export function contributions(): Run[] {
  return unfinishedRuns().filter(
    ({ loop, ending, pull_request }) => loop === DEFAULT_LOOP && !(ending && pull_request),
  );
}

export function isAdopted(run: Run): boolean {
  return adopted.name in run.facts;
}

export function freeSlots(): number {
  const counted = contributions().filter((run) => !isAdopted(run) && !(finding.name in run.facts));
  return Math.max(0, readConfig().maxOpenPullRequests - counted.length);
}

export function capReached(): Failure {
  return new Failure(
    'refused',
    `You have reached your cap of ${readConfig().maxOpenPullRequests} pull requests open or under way.`,
    'See them through with `superhuman inbox`, or raise maxOpenPullRequests in config.json.',
  );
}

/** Why one more cannot be opened in the repo now, if so. */
export function repoLimitReached({ repo, ownOpenPullRequests: open }: Open, policy?: Policy): Failure | undefined {
  const urlsOf = (some: OwnPullRequest[]): string => some.map(({ url }) => url).join(', ');
  const theirs = policy?.max_open_prs ?? Number.POSITIVE_INFINITY;
  if (open.length > 0 && open.length >= theirs) {
    const reason = `${repo} allows you ${plural(theirs, 'open pull request')}, and you have ${urlsOf(open)}.`;
    return new Failure('refused', reason, 'See one through first.');
  }
  const opened = allRuns().filter((run) => run.repo === repo && !isAdopted(run));
  const ours = open.filter(({ number }) => opened.some(({ pull_request }) => pull_request?.number === number));
  if (ours.length < readConfig().maxOpenPerRepo) return undefined;
  return new Failure(
    'refused',
    `You already have a pull request open in ${repo}: ${urlsOf(ours)}.`,
    'See that through first, or raise maxOpenPerRepo in config.json.',
  );
}
