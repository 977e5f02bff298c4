// What other people, and the person away from the product, do while a run waits or works.
import { rmSync } from 'node:fs';
import { git } from '../../playground/github/world/bare.ts';
import type { PullRequest, Repository } from '../../playground/github/world/model.ts';
import { followBranches } from '../../playground/github/world/pull-requests.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { block, unblock } from '../../scripts/state/blocklist.ts';
import { FIX, noteOf, README, type Wish, wordsOf } from './model.ts';
import { pullRequestOf, REPO, type Scene } from './scene.ts';

export const OTHER_ACCOUNT = 'somebody-else';
const BOT = 'gatekeeper[bot]';

export interface Event {
  name: string;
  weight: number;
  /** No client can guard against it between its last look and its write, so it comes only between commands. */
  isBetweenCommands?: boolean;
  /** False if it cannot happen now. */
  happen(scene: Scene): unknown;
}

type OnPullRequest = (scene: Scene, pullRequest: PullRequest, fork: Repository) => unknown;

function when(state: PullRequest['state'], happen: OnPullRequest): Event['happen'] {
  return (scene) => {
    const pullRequest = pullRequestOf(scene);
    if (pullRequest?.state !== state || !pullRequest.headRepository) return false;
    return happen(scene, pullRequest, pullRequest.headRepository);
  };
}

function addNote(scene: Scene, repo: Repository, branch: string): void {
  const { path, line } = noteOf(++scene.lastId);
  scene.hub.push(repo, { branch, message: `docs: add note ${scene.lastId}`, files: { [path]: `${line}\n` } });
}

/** Only a commit that holds nothing but notes is dropped, so the fix itself always stays. */
function dropLastCommit(scene: Scene, repo: Repository, branch: string): boolean {
  const patch = git(repo.dir, ['diff-tree', '-p', '--format=', `refs/heads/${branch}`]);
  const lines = patch.match(/(?<=^\+)[^+].*/gm) ?? [];
  if (lines.length === 0 || !lines.every((line) => /^Note [1-9]/.test(line))) return false;
  for (const line of lines) scene.dropped.add(line);
  scene.hub.forcePush(repo, { branch });
  return true;
}

function asking(wish: Wish): Event['happen'] {
  return when('OPEN', (scene, pullRequest) => {
    scene.wishes.set(++scene.lastId, wish);
    scene.hub.comment(pullRequest, { body: wordsOf(scene.lastId, wish) });
  });
}

const askOnALine = when('OPEN', (scene, pullRequest) => {
  const lines = git(scene.repo.dir, ['show', `${pullRequest.headRefOid}:${README}`]).split('\n');
  scene.wishes.set(++scene.lastId, 'question');
  const comment = { path: README, line: lines.indexOf(FIX) + 1, body: wordsOf(scene.lastId, 'question') };
  scene.hub.review(pullRequest, { comments: [comment] });
});

function editReadme(scene: Scene): void {
  const text = git(scene.repo.dir, ['show', `${scene.repo.defaultBranch}:${README}`]);
  scene.hub.push(scene.repo, { files: { [README]: `${text}\nNote ${++scene.lastId}.\n` } });
}

const report = when('OPEN', (scene, pullRequest) => {
  const body = `Coverage is ${++scene.lastId}%.`;
  const earlier = pullRequest.comments.find(({ author }) => author === 'codecov-commenter');
  if (earlier) scene.hub.edit(earlier, { body });
  else scene.hub.comment(pullRequest, { author: 'codecov-commenter', body });
});

const closeByBot = when('OPEN', ({ hub }, pullRequest) => {
  hub.comment(pullRequest, { author: BOT, body: 'Closed until its author is assigned.' });
  hub.close(pullRequest, { by: BOT });
});

export const close = when('OPEN', ({ hub }, pullRequest) => hub.close(pullRequest));

export const reopen = when('CLOSED', ({ hub, repo }, pullRequest, fork) => {
  hub.reopen(pullRequest);
  pullRequest.baseRefName = repo.defaultBranch;
  for (const moved of [repo, fork]) followBranches(hub.world, moved);
});

export function restoreAccount({ hub }: Scene): boolean {
  const wasChanged = process.env.GH_TOKEN !== hub.env.GH_TOKEN;
  process.env.GH_TOKEN = hub.env.GH_TOKEN;
  return wasChanged;
}

const OF_MAINTAINERS: Event[] = [
  { name: 'a maintainer asks for a note', weight: 8, happen: asking('note') },
  { name: 'a maintainer asks a question', weight: 3, happen: asking('question') },
  { name: 'a maintainer asks about a line', weight: 3, happen: askOnALine },
  { name: 'a maintainer asks for a squash', weight: 2, happen: asking('squash') },
  { name: 'a maintainer asks for a rebase', weight: 2, happen: asking('rebase') },
  { name: 'a maintainer closes it', weight: 1, happen: close },
  { name: 'it is reopened', weight: 30, happen: reopen },
  {
    name: 'a maintainer pushes to our branch',
    weight: 5,
    happen: when('OPEN', (scene, { headRefName }, fork) => addNote(scene, fork, headRefName)),
  },
  {
    name: "a maintainer drops our branch's last commit",
    weight: 10,
    happen: when('OPEN', (scene, { headRefName }, fork) => dropLastCommit(scene, fork, headRefName)),
  },
  {
    name: 'the base gains a commit',
    weight: 2,
    happen: (scene) => addNote(scene, scene.repo, scene.repo.defaultBranch),
  },
  { name: 'the base gains a conflicting commit', weight: 1, happen: editReadme },
  { name: 'a bot posts or edits its report', weight: 2, happen: report },
  { name: 'a bot closes it', weight: 2, happen: closeByBot },
];

const BETWEEN_COMMANDS: Event[] = [
  {
    name: "the base's last commit is dropped",
    weight: 2,
    happen: (scene) => dropLastCommit(scene, scene.repo, scene.repo.defaultBranch),
  },
  {
    name: 'the default branch is renamed',
    weight: 1,
    happen: (scene) => scene.hub.renameBranch(scene.repo, scene.repo.defaultBranch, `trunk-${++scene.lastId}`),
  },
  {
    name: 'the repo is transferred',
    weight: 1,
    happen: (scene) => scene.hub.rename(scene.repo, `owner-${++scene.lastId}/timespan`),
  },
  {
    name: 'the token changes to another account',
    weight: 1,
    happen: ({ hub }) => (process.env.GH_TOKEN = hub.world.tokenOf(OTHER_ACCOUNT)),
  },
  { name: 'the token changes back', weight: 8, happen: restoreAccount },
  { name: 'the person blocks the repo', weight: 1, happen: ({ hub }) => block(REPO, hub.clock.now()) },
  { name: 'the person unblocks the repo', weight: 8, happen: () => unblock(REPO) },
  {
    name: 'the clone is deleted',
    weight: 1,
    happen: when('OPEN', ({ gate }) => rmSync(gate.checkout, { recursive: true, force: true })),
  },
  { name: 'a day passes', weight: 1, happen: ({ hub }) => hub.clock.advance(DAY) },
];

export const EVENTS: Event[] = [
  ...OF_MAINTAINERS,
  ...BETWEEN_COMMANDS.map((event) => ({ ...event, isBetweenCommands: true })),
];
