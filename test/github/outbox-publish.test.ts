import { describe, expect, test } from 'vitest';
import { fetchBranch } from '../../scripts/git/clone.ts';
import { commitAll } from '../../scripts/git/commit.ts';
import { mergeRef } from '../../scripts/git/merge.ts';
import { MINUTE, SECOND } from '../../scripts/lib/time.ts';
import { clonedRepo } from '../support/checkout.ts';
import { commitFiles, gitIn, writeFiles } from '../support/files.ts';
import { open, push, send } from './outbox.ts';

const identity = { name: 'contributor', email: 'contributor@example.com' };

async function withFix(settings = {}) {
  const context = await clonedRepo(settings);
  return { ...context, commit: commitFiles(context.checkout, { 'a.txt': 'fixed\n' }) };
}

describe('the fork', () => {
  test('is waited for while GitHub makes it', async () => {
    const context = await withFix();
    context.hub.world.forkDelay = 10 * SECOND;
    expect((await send(context, push(context.commit))).stopped).toBeUndefined();
  });

  test('that takes minutes stops the delivery, which goes on later without forking again', async () => {
    const context = await withFix();
    const { hub, commit } = context;
    hub.world.forkDelay = 5 * MINUTE;
    expect((await send(context, push(commit), open())).stopped.obstacle).toEqual({ is: 'fork-not-ready' });
    hub.clock.advance(5 * MINUTE);
    expect((await send(context, push(commit), open())).stopped).toBeUndefined();
    expect(hub.writes()).toEqual(['POST /repos/{owner}/{name}/forks', 'git push', 'OpenPullRequest']);
  });

  test('that exists under another name and is far behind is used, also after upstream is renamed', async () => {
    const context = await clonedRepo({ defaultBranch: 'develop' });
    const { hub, repo, checkout, origin } = context;
    hub.fork(repo, 'contributor', 'My-Widget');
    hub.push(repo, { files: { 'b.txt': 'old\n' } });
    hub.push(repo, { files: { 'b.txt': 'new\n' } });
    await mergeRef(checkout, origin, {
      ref: await fetchBranch(checkout, origin, 'develop'),
      message: 'Merge',
      identity,
    });
    hub.rename(repo, 'moved/gadget');

    const { results } = await send(
      context,
      push(commitFiles(checkout, { 'a.txt': 'fixed\n' })),
      open({ baseBranch: 'develop' }),
    );

    expect(results).toMatchObject([{ repo: 'contributor/my-widget' }, { url: `${hub.url}/moved/gadget/pull/1` }]);
    expect(hub.writes()).toEqual(['git push', 'OpenPullRequest']);
  });

  test('is made under the new name of a repo that has been renamed', async () => {
    const context = await withFix();
    context.hub.rename(context.repo, 'moved/gadget');
    expect((await send(context, push(context.commit))).results).toMatchObject([{ repo: 'contributor/gadget' }]);
  });

  test.each([
    ['a fork of a fork', ({ hub, repo }) => hub.fork(hub.fork(repo, 'other'), 'contributor'), 'contributor/widget'],
    ['the repo itself', ({ hub, repo }) => hub.rename(repo, 'contributor/mine'), 'contributor/mine'],
  ])('may be %s', async (_, arrange, repo) => {
    const context = await withFix();
    arrange(context);
    expect((await send(context, push(context.commit), open())).results).toMatchObject([{ repo }, { number: 1 }]);
  });

  test('is not confused with an unrelated repo of the same name', async () => {
    const context = await withFix();
    const namesake = context.hub.createRepo('contributor/widget', { files: { 'mine.txt': 'mine\n' } });
    expect((await send(context, push(context.commit), open())).results[0].repo).toBe('contributor/widget-1');
    expect(gitIn(namesake.dir, 'branch', '--format=%(refname:short)')).toBe('main');
  });
});

describe('a pull request', () => {
  const refusing = (message) => ({ on: 'OpenPullRequest', error: { type: 'UNPROCESSABLE', message } });

  test('is opened once GitHub has learned of the pushed branch, and refused if it never does', async () => {
    const context = await withFix();
    context.hub.inject({ ...refusing("Head sha can't be blank, Head ref must be a branch"), times: 7 });
    await expect(send(context, push(context.commit), open())).rejects.toThrow('Head ref must be a branch');
    expect((await send(context, push(context.commit), open())).results[1].number).toBe(1);
  });

  test('that GitHub has and did not list a moment ago is taken as ours', async () => {
    const context = await withFix();
    const { hub, repo, commit } = context;
    await send(context, push(commit));
    const ours = {
      title: 'Fix it',
      author: 'contributor',
      headRepository: hub.fork(repo, 'contributor'),
      branch: 'fix',
    };
    hub.inject({ on: 'OpenPullRequest', meanwhile: () => hub.createPullRequest(repo, ours) });
    expect((await send(context, open())).results).toMatchObject([{ number: 1 }]);
  });

  test('is not opened ready in place of a draft that the repo does not offer', async () => {
    const context = await withFix({ hasDrafts: false });
    expect((await send(context, push(context.commit), open())).stopped.obstacle).toEqual({ is: 'drafts-unsupported' });
    expect(context.hub.world.pullRequests()).toEqual([]);
    expect((await send(context, open({ draft: false }))).results).toMatchObject([{ number: 1, isDraft: false }]);
  });

  test("that the repo's cap keeps out is an obstacle", async () => {
    const context = await withFix({ pullRequestCap: 0 });
    expect((await send(context, push(context.commit), open())).stopped.obstacle).toEqual({
      is: 'pull-request-refused',
    });
  });

  test("from someone else's branch of the same name is not taken for ours", async () => {
    const context = await withFix();
    context.hub.openPullRequest(context.repo, { title: 'Theirs', branch: 'fix' });
    expect((await send(context, push(context.commit), open())).results[1].number).toBe(2);
  });
});

describe('a push', () => {
  test.each([
    'refusing to allow an OAuth App to create or update workflow `ci.yml` without `workflow` scope',
    'Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required.',
  ])('that is rejected fails with the remedy, opens nothing, and can be tried again: %s', async (rejectPush) => {
    const context = await withFix();
    const { hub, commit } = context;
    hub.inject({ on: 'git push', rejectPush });
    await expect(send(context, push(commit), open())).rejects.toThrow(/push was rejected.*gh auth refresh -s workflow/);
    expect(hub.world.pullRequests()).toEqual([]);
    expect((await send(context, push(commit), open())).stopped).toBeUndefined();
  });

  test('never goes to the default branch, nor onto a branch that has no pull request', async () => {
    const context = await withFix({ collaborators: { contributor: 'WRITE' } });
    await expect(send(context, push(context.commit, { branch: 'main' }))).rejects.toThrow('is the default branch');
    await expect(send(context, push(context.commit, { onto: 'acme/widget' }))).rejects.toThrow('were not invited');
    expect(context.hub.writes()).toEqual([]);
  });

  test('replaces our own commit only when told to rewrite', async () => {
    const context = await withFix();
    const { checkout, commit } = context;
    await send(context, push(commit));
    const amended = await commitAll(checkout, { message: 'Reworded', identity, amend: true });
    expect((await send(context, push(amended))).stopped.obstacle.is).toBe('diverged');
    expect((await send(context, push(amended, { rewrite: true }))).stopped).toBeUndefined();
    expect(gitIn(context.hub.world.repo('contributor/widget').dir, 'rev-list', 'main..fix')).toBe(amended);
  });

  test("keeps a maintainer's commits, even when told to rewrite", async () => {
    const context = await withFix();
    const { hub, checkout, origin, commit } = context;
    await send(context, push(commit), open());
    const [pullRequest] = hub.world.pullRequests();
    const theirs = hub.push(pullRequest.headRepository, { branch: 'fix', files: { 'b.txt': 'polish\n' } });
    writeFiles(checkout, { 'c.txt': 'more\n' });
    const ours = await commitAll(checkout, { message: 'More', identity });

    const { obstacle } = (await send(context, push(ours, { rewrite: true }))).stopped;
    expect(obstacle).toMatchObject({ is: 'diverged', tip: theirs, commits: [{ author: { name: 'maintainer' } }] });

    const { head } = await mergeRef(checkout, origin, { ref: obstacle.tip, message: 'Merge', identity });
    await send(context, push(head));
    expect(gitIn(context.repo.dir, 'ls-tree', '--name-only', pullRequest.headRefOid)).toBe('a.txt\nb.txt\nc.txt');
    await send(context, push(ours, { rewrite: true, key: 'again' }));
    expect(pullRequest.headRefOid).toBe(head);
  });

  test('does not overwrite a commit that arrives while it is under way', async () => {
    const context = await withFix();
    const { hub, checkout, commit } = context;
    await send(context, push(commit));
    const fork = hub.world.repo('contributor/widget');
    hub.inject({ on: 'git push', meanwhile: () => hub.push(fork, { branch: 'fix', files: {}, message: 'Theirs' }) });
    expect(await send(context, push(commitFiles(checkout, { 'b.txt': 'b\n' })))).toMatchObject({
      stopped: { obstacle: { is: 'diverged', commits: [{ message: 'Theirs' }] } },
    });
    expect(gitIn(fork.dir, 'log', '-1', '--format=%s', 'fix')).toBe('Theirs');
  });
});
