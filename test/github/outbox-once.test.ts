import { expect, test } from 'vitest';
import { GitHubUnavailable } from '../../scripts/github/errors.ts';
import { postedIds } from '../../scripts/github/outbox/journal.ts';
import { isOurs } from '../../scripts/github/outbox/marker.ts';
import { clonedRepo, REPO } from '../support/checkout.ts';
import { commitFiles } from '../support/files.ts';
import { standIn } from '../support/github.ts';
import { action, open, push, RUN, send } from './outbox.ts';

const FORK = 'POST /repos/{owner}/{name}/forks';
const LABELS = '/repos/{owner}/{name}/issues/{number}/labels';

/** Our draft pull request with a review thread, and one of each action that it can take. */
async function inReview(permission = 'TRIAGE') {
  const hub = await standIn();
  const collaborators = { maintainer: 'ADMIN', contributor: permission };
  const repo = hub.createRepo(REPO, { files: { 'a.txt': 'a\n' }, collaborators });
  const ours = { title: 'Fix', author: 'contributor', files: { 'a.txt': 'b\n' }, isDraft: true, labels: ['old'] };
  const pullRequest = hub.openPullRequest(repo, ours);
  hub.review(pullRequest, { comments: [{ path: 'a.txt', line: 1, body: 'Why?' }] });
  const threadId = pullRequest.reviewThreads[0].id;
  const actions = {
    EditPullRequest: action('edit-pull-request', { number: 1, body: 'Better' }),
    MarkReady: action('mark-ready', { number: 1 }),
    Comment: action('comment', { number: 1, body: 'Done.' }),
    Reply: action('reply', { threadId, body: 'Because.' }),
    [`POST ${LABELS}`]: action('set-label', { number: 1, label: 'needs review/ui' }),
    [`DELETE ${LABELS}/{label}`]: action('remove-label', { number: 1, label: 'OLD' }),
  };
  return { hub, repo, pullRequest, actions, github: await hub.connect() };
}

/** Delivers as a run does: again after each outage. */
async function persist(context, ...actions) {
  for (let attempt = 0; attempt < 20; attempt++) {
    try {
      return await send(context, ...actions);
    } catch (error) {
      if (!(error instanceof GitHubUnavailable)) throw error;
    }
  }
}

const isWrite = ({ kind, name }) => kind === 'write' || name === 'git push';

const MISHAPS = {
  'every response is lost': (hub) => hub.inject({ on: isWrite, loseResponse: true, times: 99 }),
  'every response is lost and GitHub is then down for a while': (hub) => {
    const meanwhile = () => hub.inject({ on: 'read', status: 502, times: 3 });
    hub.inject({ on: isWrite, loseResponse: true, times: 99, meanwhile });
  },
};

test.each(Object.keys(MISHAPS))('the fork, the push and the pull request go out once when %s', async (mishap) => {
  const context = await clonedRepo();
  const commit = commitFiles(context.checkout, { 'a.txt': 'fixed\n' });
  MISHAPS[mishap](context.hub);

  const delivery = await persist(context, push(commit), open());

  expect(delivery.results).toMatchObject([
    { repo: 'contributor/widget', commit },
    { number: 1, head: commit, isDraft: true },
  ]);
  // Git itself repeats a request that got no answer, so a push is counted by how it begins.
  const begun = context.hub.requests.filter(
    ({ kind, name, login, variables }) => kind === 'write' || (name === 'git refs' && variables.isPushing && login),
  );
  expect(begun.map(({ name }) => name)).toEqual([FORK, 'git refs', 'OpenPullRequest']);
});

test.each(Object.keys(MISHAPS))('each follow-up goes out once when %s', async (mishap) => {
  const context = await inReview();
  MISHAPS[mishap](context.hub);

  expect((await persist(context, ...Object.values(context.actions))).stopped).toBeUndefined();

  expect(context.hub.writes()).toEqual(Object.keys(context.actions));
  expect(context.pullRequest).toMatchObject({
    body: 'Better',
    isDraft: false,
    labels: ['needs review/ui'],
    comments: [{ author: 'contributor' }],
    reviewThreads: [{ comments: [{ body: 'Why?' }, { author: 'contributor' }] }],
  });
});

test('a write that never arrived is sent by the next delivery, and a finished delivery makes no request', async () => {
  const context = await inReview();
  const { hub, actions, pullRequest } = context;
  hub.inject({ on: 'write', status: 502 });
  await expect(send(context, actions.Comment)).rejects.toBeInstanceOf(GitHubUnavailable);

  const delivery = await send(context, actions.Comment);
  const requests = hub.requests.length;

  expect(await send(context, actions.Comment)).toEqual(delivery);
  expect(hub.requests).toHaveLength(requests);
  expect(pullRequest.comments).toHaveLength(1);
  expect(postedIds(RUN)).toEqual(new Set([pullRequest.comments[0].id]));
  expect(isOurs(pullRequest.comments[0], new Set())).toBe(true);
});

test('a comment in doubt is found behind 150 later ones', async () => {
  const context = await inReview();
  const { hub, actions, pullRequest } = context;
  MISHAPS['every response is lost and GitHub is then down for a while'](hub);
  await expect(send(context, actions.Comment)).rejects.toBeInstanceOf(GitHubUnavailable);
  for (let index = 0; index < 150; index++) hub.comment(pullRequest, { body: pullRequest.comments[0].body });

  expect((await send(context, actions.Comment)).results).toMatchObject([{ id: pullRequest.comments[0].id }]);
  expect(hub.writes()).toEqual(['Comment']);
});

test('a text that GitHub would refuse stops the whole delivery before it starts', async () => {
  const context = await inReview();
  const tooLong = action('comment', { number: 1, body: 'x'.repeat(65_001) });
  await expect(send(context, context.actions.MarkReady, tooLong)).rejects.toThrow('its body is over');
  expect(context.hub.requests).toEqual([]);
});

test('a label that the person may not set is no failure', async () => {
  const context = await inReview('READ');
  expect((await send(context, context.actions[`POST ${LABELS}`])).results).toEqual([{ applied: false }]);
});

test('a reply goes only to a thread of the repo that was approved', async () => {
  const context = await inReview();
  context.hub.createRepo('acme/other');
  await expect(send(context, { ...context.actions.Reply, repo: 'acme/other' })).rejects.toThrow('has no review thread');
  expect(context.hub.writes()).toEqual([]);
});

test('a pull request that has been closed is neither edited nor opened again', async () => {
  const context = await inReview();
  context.hub.close(context.pullRequest);
  for (const attempt of [context.actions.MarkReady, open({ branch: context.pullRequest.headRefName })]) {
    expect((await send(context, attempt)).stopped.obstacle).toMatchObject({
      is: 'pull-request-ended',
      state: 'closed',
    });
  }
  expect(context.hub.writes()).toEqual([]);
});

test('a reply is held back while the person has an unsubmitted review, in which GitHub would hide it', async () => {
  const context = await inReview();
  const { hub, pullRequest, actions } = context;
  hub.review(pullRequest, { author: 'maintainer', state: 'PENDING' });
  const begun = hub.review(pullRequest, { author: 'contributor', state: 'PENDING' });
  await expect(send(context, actions.Reply)).rejects.toThrow('Submit or discard that review');
  expect(begun.comments).toEqual([]);

  begun.state = 'COMMENTED';
  await send(context, actions.Reply);
  expect(pullRequest.reviewThreads[0].comments[1].pullRequestReview.state).toBe('COMMENTED');
});
