import { type Files, tipOf, writeCommit } from './bare.ts';
import { awaitApproval, setCheck, setStatus } from './checks.ts';
import type { PullRequest, Repository } from './model.ts';
import { createPullRequest, merge, type NewPullRequest } from './pull-requests.ts';
import { createRepo, deleteRepo, forcePush, fork, push, rename, renameBranch } from './repos.ts';
import { reply, resolveThread, review } from './reviews.ts';
import { assign, close, comment, edit, label, openIssue, reopen, unlabel } from './threads.ts';
import { mayPush, type World } from './world.ts';

/** What other people do on GitHub. Each becomes a method of the stand-in, less its first parameter. */
const ACTIONS = {
  ...{ createRepo, deleteRepo, fork, push, forcePush, rename, renameBranch },
  ...{ openIssue, comment, edit, assign, label, unlabel, close, reopen },
  ...{ openPullRequest, createPullRequest, review, reply, resolveThread, merge },
  ...{ setCheck, setStatus, awaitApproval },
};

type Bound<Action> = Action extends (world: World, ...rest: infer Rest) => infer Result
  ? (...rest: Rest) => Result
  : never;

export type Actions = { [Name in keyof typeof ACTIONS]: Bound<(typeof ACTIONS)[Name]> };

export function actionsOn(world: World): Actions {
  const all = Object.entries<(world: World, ...rest: never[]) => unknown>(ACTIONS);
  return Object.fromEntries(all.map(([name, action]) => [name, action.bind(null, world)])) as unknown as Actions;
}

export interface Contribution extends Partial<Omit<NewPullRequest, 'headRepository'>> {
  title: string;
  files?: Files;
  /** The commit's message, if it is not the title. */
  message?: string;
}

/** Does all that a pull request takes: a fork for an outsider, a branch, a commit. */
export function openPullRequest(world: World, repo: Repository, contribution: Contribution): PullRequest {
  const serial = repo.threads.length + 1;
  const { title, author = 'other-contributor', branch = `change-${serial}`, message = title } = contribution;
  const { files = { [`change-${serial}.txt`]: `${title}\n` }, base = repo.defaultBranch } = contribution;
  const headRepository = mayPush(repo, author) ? repo : fork(world, repo, author.replace('[bot]', ''));
  const parent = tipOf(headRepository, branch) ?? tipOf(repo, base);
  writeCommit(headRepository, { branch, parent, files, message, author, at: world.clock.now() });
  return createPullRequest(world, repo, { ...contribution, author, branch, headRepository });
}
