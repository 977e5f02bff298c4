// `start` may be given a pull request in place of an issue.
import type { Adopted } from '../contribution/facts.ts';
import { canPush } from '../github/access.ts';
import { isSameLogin } from '../github/actor.ts';
import type { GitHub } from '../github/client.ts';
import { fetchOverviews, type Overview } from '../github/own-pull-requests.ts';
import { fetchRepo, type RepoFacts } from '../github/repo.ts';
import { Failure } from '../lib/errors.ts';
import { splitRepo, type Target } from '../lib/repo.ts';

/** Issues and pull requests share their numbers, so one that is no issue's is tried as a pull request's. */
export async function fetchTarget(github: GitHub, { repo, number }: Target): Promise<RepoFacts & { own?: Adopted }> {
  try {
    return await fetchRepo(github, repo, number);
  } catch (error) {
    if (number === undefined || !(error instanceof Failure) || error.kind !== 'bad-input') throw error;
    const [pullRequest] = await fetchOverviews(github, [{ repo, number }]);
    if (!pullRequest) throw error;
    const facts = await fetchRepo(github, repo);
    const isInRepo = pullRequest.headRepo === facts.repo && canPush(facts.viewerPermission);
    requireAdoptable(pullRequest, facts.viewer.login, isInRepo);
    const { url, title, branch, baseBranch, committedAt } = pullRequest;
    return { ...facts, own: { number, url, title, branch, baseBranch, committedAt, isInRepo } };
  }
}

function requireAdoptable({ url, state, author, headRepo }: Overview, viewer: string, isInRepo: boolean): void {
  if (!isSameLogin(author.login, viewer)) {
    const reason = `${url} is a pull request by ${author.login}, and only your own can be adopted.`;
    throw new Failure('bad-input', reason, 'Name an issue, or use /contribute-to where you have been invited.');
  }
  if (state !== 'open')
    throw new Failure('refused', `${url} is ${state}.`, 'Only an open pull request can be adopted.');
  if (isInRepo || (headRepo && isSameLogin(splitRepo(headRepo).owner, viewer))) return;
  throw new Failure(
    'refused',
    `${url} comes from neither your fork nor the repo itself, and a run pushes nowhere else.`,
    `The inbox still shows it, and \`/contribute-to ${url}\` can work on its branch.`,
  );
}
