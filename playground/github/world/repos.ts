import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isSameLogin } from '../../../scripts/github/actor.ts';
import { Refusal } from '../errors.ts';
import { commitIn, copyHistory, type Files, git, tipOf, writeCommit } from './bare.ts';
import type { Login, RepoSettings, Repository } from './model.ts';
import { followBranches, openIn } from './pull-requests.ts';
import { addEvent, MAINTAINER } from './threads.ts';
import { nameOf, ownerOf, type World } from './world.ts';

export interface NewRepo extends Partial<RepoSettings> {
  /** A local git repo. Only `ref`, its ancestors and their tags are copied. */
  from?: string;
  ref?: string;
  /** The first commit, where there is no `from`. With neither the repo is empty. */
  files?: Files;
  defaultBranch?: string;
}

export interface Pushing {
  files: Files;
  /** The default branch unless given. A new branch starts from that. */
  branch?: string;
  message?: string;
  author?: Login;
}

export function createRepo(world: World, name: string, options: NewRepo = {}): Repository {
  const { from, ref = 'HEAD', files, defaultBranch = 'main', ...settings } = options;
  const repo = register(world, name, { defaultBranch, collaborators: { [MAINTAINER]: 'ADMIN' }, ...settings });
  git(world.dir, ['init', '--quiet', '--bare', '--template=', `--initial-branch=${defaultBranch}`, repo.dir]);
  if (from) copyHistory(repo, from, ref);
  if (files) writeCommit(repo, { branch: defaultBranch, files, message: 'Start', ...by(world, MAINTAINER) });
  return repo;
}

/** Gives back any repo that `owner` has in the network already. A name that is taken gets a number. */
export function fork(world: World, parent: Repository, owner: Login, name = nameOf(parent)): Repository {
  const existing = networkOf(world, parent).find((repo) => isSameLogin(ownerOf(repo), owner));
  if (existing) return existing;
  if (!parent.forkingAllowed) throw new Refusal('FORBIDDEN', 'The repository exists, but forking is disabled.');
  const wanted = `${owner}/${name}`;
  const repo = register(world, world.findRepo(wanted) ? `${wanted}-1` : wanted, {
    parent,
    defaultBranch: parent.defaultBranch,
    isPrivate: parent.isPrivate,
    readyAt: world.clock.now().getTime() + world.forkDelay,
  });
  git(world.dir, ['clone', '--quiet', '--bare', '--template=', parent.dir, repo.dir]);
  shareObjects(repo);
  return repo;
}

export function forksOf(world: World, repo: Repository): Repository[] {
  return world.repos.filter(({ parent }) => parent === repo);
}

/** The repo itself first, then all that descend from the same original. */
export function networkOf(world: World, repo: Repository): Repository[] {
  const originalOf = (one: Repository): Repository => (one.parent ? originalOf(one.parent) : one);
  return [repo, ...world.repos.filter((other) => other !== repo && originalOf(other) === originalOf(repo))];
}

/** Adds a commit to a branch, and returns it. */
export function push(world: World, repo: Repository, pushing: Pushing): string {
  const { files, branch = repo.defaultBranch, message = 'Change files', author = MAINTAINER } = pushing;
  const parent = tipOf(repo, branch) ?? tipOf(repo, repo.defaultBranch);
  const commit = writeCommit(repo, { branch, parent, files, message, ...by(world, author) });
  followBranches(world, repo);
  return commit;
}

/** Drops the last commits of a branch and, given files, puts another in their place. Returns the new tip. */
export function forcePush(world: World, repo: Repository, pushing: Partial<Pushing> & { drop?: number }): string {
  const { files, branch = repo.defaultBranch, drop = 1 } = pushing;
  const kept = tipOf(repo, `${branch}~${drop}`);
  if (!kept) throw new Refusal('UNPROCESSABLE', `${branch} is no branch with more than ${drop} commits.`);
  for (const pullRequest of world.repos.flatMap(openIn)) {
    if (pullRequest.headRepository !== repo || pullRequest.headRefName !== branch) continue;
    const beforeCommit = commitIn(pullRequest.repository, pullRequest.headRefOid);
    addEvent(world, pullRequest, 'HeadRefForcePushedEvent', pushing.author ?? MAINTAINER, { beforeCommit });
  }
  git(repo.dir, ['update-ref', `refs/heads/${branch}`, kept]);
  if (files) return push(world, repo, { ...pushing, files });
  followBranches(world, repo);
  return kept;
}

export function rename(world: World, repo: Repository, name: string): void {
  const dir = placeFor(world, name);
  renameSync(repo.dir, dir);
  const [oldUrl, newUrl] = [`${world.url}/${repo.nameWithOwner}/`, `${world.url}/${name}/`];
  for (const node of world.nodes.values()) {
    if ('url' in node) node.url = String(node.url).replace(oldUrl, newUrl);
  }
  Object.assign(repo, { dir, nameWithOwner: name, formerNames: [...repo.formerNames, repo.nameWithOwner] });
  forksOf(world, repo).forEach(shareObjects);
}

/** Open pull requests follow the branch. Git does not. */
export function renameBranch(world: World, repo: Repository, from: string, to: string): void {
  git(repo.dir, ['branch', '--move', from, to]);
  if (repo.defaultBranch === from) repo.defaultBranch = to;
  for (const pullRequest of openIn(repo).filter(({ baseRefName }) => baseRefName === from)) {
    Object.assign(pullRequest, { baseRefName: to, updatedAt: world.timestamp() });
  }
}

export function deleteRepo(world: World, repo: Repository): void {
  world.repos.splice(world.repos.indexOf(repo), 1);
  rmSync(repo.dir, { recursive: true });
  for (const pullRequest of world.pullRequests()) {
    if (pullRequest.headRepository === repo) pullRequest.headRepository = null;
  }
  followBranches(world, repo);
}

function register(world: World, name: string, given: Partial<Repository> & { defaultBranch: string }): Repository {
  const dir = placeFor(world, name);
  const repo = world.add<Repository>('Repository', () => ({
    nameWithOwner: name,
    formerNames: [],
    dir,
    parent: null,
    description: null,
    language: null,
    topics: [],
    stargazerCount: 0,
    isPrivate: false,
    isArchived: false,
    isDisabled: false,
    isLocked: false,
    isMirror: false,
    isInOrganization: false,
    forkingAllowed: true,
    hasPullRequestsEnabled: true,
    hasDrafts: true,
    pullRequestCreationPolicy: 'ALL',
    pullRequestCap: Number.POSITIVE_INFINITY,
    interactionAbility: null,
    collaborators: {},
    associations: {},
    createdAt: world.timestamp(),
    pushedAt: world.timestamp(),
    readyAt: 0,
    threads: [],
    checks: [],
    workflowRuns: [],
    ...given,
  }));
  world.repos.push(repo);
  return repo;
}

function placeFor(world: World, name: string): string {
  if (!/^[\w-]+\/[\w.-]+$/.test(name) || world.repos.some((repo) => isSameLogin(repo.nameWithOwner, name))) {
    throw new Refusal('UNPROCESSABLE', `The name ${name} is taken, or is not of the form owner/name.`);
  }
  const dir = join(world.dir, `${name}.git`);
  mkdirSync(dirname(dir), { recursive: true });
  return dir;
}

function by(world: World, author: Login): { author: Login; at: Date } {
  return { author, at: world.clock.now() };
}

/** As on GitHub, a fork can reach the commits that its parent gains later. */
function shareObjects({ dir, parent }: Repository): void {
  const objects = join(dir, 'objects');
  if (parent) writeFileSync(join(objects, 'info/alternates'), `${relative(objects, join(parent.dir, 'objects'))}\n`);
}
