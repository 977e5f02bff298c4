import { awaitApproval, setCheck, setStatus } from './checks.ts';
import { openPullRequest } from './contribute.ts';
import { createPullRequest, merge } from './pull-requests.ts';
import { createRepo, deleteRepo, forcePush, fork, push, rename, renameBranch } from './repos.ts';
import { reply, resolveThread, review } from './reviews.ts';
import { assign, close, comment, edit, label, openIssue, reopen, unlabel } from './threads.ts';
import type { World } from './world.ts';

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
