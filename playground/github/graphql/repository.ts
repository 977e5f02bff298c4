import { found, Unmodelled } from '../errors.ts';
import { commitIn, tipOf } from '../world/bare.ts';
import type { Repository as Repo, Thread } from '../world/model.ts';
import { forksOf } from '../world/repos.ts';
import { isPullRequest, nameOf, ownerOf, permissionOf, threadOf } from '../world/world.ts';
import { type Fields, selected } from './fields.ts';
import { objectAt } from './git-objects.ts';

export const Repository: Fields<Repo> = {
  name: nameOf,
  owner: ownerOf,
  url: ({ nameWithOwner }, _, { world }) => `${world.url}/${nameWithOwner}`,
  isEmpty: (repo) => !tipOf(repo, repo.defaultBranch),
  viewerPermission: (repo, _, { viewer }) => permissionOf(repo, viewer),
  primaryLanguage: ({ language }) => language && { name: language },
  repositoryTopics: ({ topics }) => topics.map((name) => ({ topic: { name } })),
  defaultBranchRef: (repo) => refOf(repo, repo.defaultBranch),
  ref: (repo, { qualifiedName }) => refOf(repo, qualifiedName.replace(/^refs\/heads\//, '')),
  object: (repo, { expression, oid }) => objectAt(repo, expression ?? oid),
  forks: (repo, { affiliations }, { world, viewer }) => {
    if (affiliations && String(affiliations) !== 'OWNER') throw new Unmodelled(`forks of ${affiliations}`);
    return forksOf(world, repo).filter((fork) => !affiliations || ownerOf(fork) === viewer);
  },
  issue: (repo, { number }) => numbered(repo, number, 'Issue'),
  pullRequest: (repo, { number }) => numbered(repo, number, 'PullRequest'),
  issueOrPullRequest: (repo, { number }) => threadOf(repo, number),
  issues: ({ threads }, args) =>
    selected(
      threads.filter((thread) => !isPullRequest(thread)),
      args,
    ),
  pullRequests: ({ threads }, args) => selected(threads.filter(isPullRequest), args),
};

function refOf(repo: Repo, name: string): object | null {
  const tip = tipOf(repo, name);
  return tip ? { name, target: commitIn(repo, tip) } : null;
}

function numbered({ threads }: Repo, number: number, type: Thread['__typename']): Thread {
  return found(
    threads.find((thread) => thread.number === number && thread.__typename === type),
    `Could not resolve to ${type === 'Issue' ? 'an' : 'a'} ${type} with the number of ${number}.`,
  );
}
