import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { pushCommit } from '../../scripts/git/push.ts';
import { DAY, MINUTE } from '../../scripts/lib/time.ts';
import { clonedRepo, REPO } from '../support/checkout.ts';
import { commitFiles, gitIn, tempDir, tempRepo } from '../support/files.ts';
import { standIn } from '../support/github.ts';

const inRepo = (fields) => `query Test { repository(owner: "acme", name: "widget") { ${fields} } }`;
const PLACE = { owner: 'acme', name: 'widget' };

async function start() {
  const hub = await standIn();
  const repo = hub.createRepo(REPO, { files: { 'a.txt': 'one\ntwo\n', 'old.txt': 'kept\n' } });
  return { hub, repo, github: await hub.connect() };
}

describe('GraphQL', () => {
  test.each([
    ['stars', 'Cannot query field "stars"'],
    ['diskUsage', 'does not model Repository.diskUsage'],
    ['issues(first: 1, filterBy: { assignee: "x" }) { totalCount }', 'does not model the argument filterBy'],
    ['issues { nodes { id } }', 'needs a `first` or `last`'],
    ['issues(first: 101) { nodes { id } }', 'takes 1 to 100 records'],
    ['issues(first: 100) { nodes { assignees(first: 100) { nodes { issues(first: 50) { totalCount } } } } }', '500000'],
  ])('refuses %s', async (fields, mistake) => {
    const { hub, github } = await start();
    await expect(github.query(inRepo(fields))).rejects.toThrow(mistake);
    expect(hub.mistakes.splice(0)).toEqual([expect.stringContaining(mistake)]);
  });

  test('prices a query by its page sizes, through fragments', async () => {
    const { hub, github } = await start();
    const labels = 'fragment Labels on Issue { comments(first: 50) { nodes { reactions(first: 60) { totalCount } } } }';
    await github.query(`${inRepo('issues(first: 100) { nodes { ...Labels } }')} ${labels}`);
    expect(hub.requests).toMatchObject([{ nodes: 100 + 5_000 + 300_000, points: 51 }]);
  });

  test('searches with OR for languages and AND for topics', async () => {
    const { hub, github } = await start();
    hub.createRepo('a/go', { language: 'Go', topics: ['cli', 'git'], stargazerCount: 20 });
    hub.createRepo('a/rust', { language: 'Rust', topics: ['cli'], stargazerCount: 30 });
    const search =
      'query S($q: String!) { search(type: REPOSITORY, query: $q, first: 9) { nodes { ... on Repository { name } } } }';
    const names = async (q) => (await github.query(search, { q })).search.nodes.map(({ name }) => name);
    expect(await names('language:go language:rust')).toEqual(['rust', 'go']);
    expect(await names('topic:cli topic:git')).toEqual(['go']);
    expect(await names('stars:>20 archived:false')).toEqual(['rust']);
  });

  test('shows a merged pull request with its commits, files and reviews, and merges it in git', async () => {
    const { hub, repo, github } = await start();
    const issue = hub.openIssue(repo, { title: 'Bug' });
    const files = { 'a.txt': 'one\n2\n', 'old.txt': null, 'new.txt': 'kept\n' };
    const pullRequest = hub.openPullRequest(repo, { title: 'Fix', body: 'Closes #1', files });
    hub.review(pullRequest, { state: 'APPROVED', comments: [{ path: 'a.txt', line: 2, body: 'Spell it' }] });
    expect(() => hub.review(pullRequest, { comments: [{ path: 'a.txt', line: 9, body: '?' }] })).toThrow('not part of');
    hub.push(pullRequest.headRepository, {
      branch: pullRequest.headRefName,
      files: { 'a.txt': 'one\nTwo\n' },
      message: 'Spell',
    });
    hub.push(repo, { files: { 'b.txt': 'b\n' } });
    hub.merge(pullRequest);

    const { repository } = await github.query(
      inRepo(`pullRequest(number: 2) {
        state authorAssociation
        commits(first: 9) { nodes { commit { message } } }
        files(first: 9) { nodes { path changeType } }
        reviewThreads(first: 9) { nodes { line } }
      }`),
    );

    expect(repository.pullRequest).toEqual({
      state: 'MERGED',
      authorAssociation: 'CONTRIBUTOR',
      commits: { nodes: [{ commit: { message: 'Fix' } }, { commit: { message: 'Spell' } }] },
      files: {
        nodes: [
          { path: 'a.txt', changeType: 'MODIFIED' },
          { path: 'new.txt', changeType: 'RENAMED' },
        ],
      },
      reviewThreads: { nodes: [{ line: null }] },
    });
    expect(gitIn(repo.dir, 'ls-tree', '--name-only', 'main')).toBe('a.txt\nb.txt\nnew.txt');
    expect(issue.state).toBe('CLOSED');
  });
});

describe('REST', () => {
  test("lists a repo's comments that were written or edited since a time", async () => {
    const { hub, repo, github } = await start();
    const issue = hub.openIssue(repo, { title: 'Bug' });
    hub.clock.set('2027-01-01');
    const [edited] = ['Edited', 'Old'].map((body) => hub.comment(issue, { body }));
    hub.clock.advance(DAY);
    hub.edit(edited, { body: 'Edited since' });
    hub.comment(issue, { body: 'New' });
    const comments = await github.get('/repos/{owner}/{name}/issues/comments', {
      ...PLACE,
      since: '2027-01-01T12:00:00Z',
    });
    expect(comments.map(({ body }) => body)).toEqual(['Edited since', 'New']);
  });

  test("serves a job's log behind a redirect that lasts a minute", async () => {
    const { hub, repo, github } = await start();
    const job = hub.setCheck(hub.openPullRequest(repo, { title: 'Fix' }), { log: 'It failed' });
    const response = await fetch(`${hub.env.GITHUB_API_URL}/repos/${REPO}/actions/jobs/${job.databaseId}/logs`, {
      headers: { authorization: `token ${github.token}` },
    });
    expect(await response.text()).toBe('It failed');
    hub.clock.advance(2 * MINUTE);
    expect((await fetch(response.url)).status).toBe(403);
  });
});

describe('git', () => {
  test("lets a maintainer push to a pull request's branch and to no other branch of the fork", async () => {
    const { hub, repo, github, checkout } = await clonedRepo({ collaborators: { contributor: 'WRITE' } });
    const pullRequest = hub.openPullRequest(repo, { title: 'Theirs', author: 'other', branch: 'topic' });
    const commit = commitFiles(checkout, { 'a.txt': 'mine\n' });
    const fork = github.remote('other/widget');

    await expect(pushCommit(checkout, fork, { commit, branch: 'another' })).rejects.toThrow('rejected');
    await pushCommit(checkout, fork, { commit, branch: 'topic', tip: pullRequest.headRefOid });

    expect(pullRequest.headRefOid).toBe(commit);
    expect(gitIn(repo.dir, 'rev-parse', 'refs/pull/1/head')).toBe(commit);
  });

  test('takes no push without a token', async () => {
    const { origin, checkout } = await clonedRepo({ collaborators: { contributor: 'WRITE' } });
    const pushing = execa('git', ['push', origin.url, 'fix'], { cwd: checkout, env: { GIT_TERMINAL_PROMPT: '0' } });
    await expect(pushing).rejects.toThrow('could not read Username');
  });

  test('serves a shallow clone, whose fork takes a push', async () => {
    const full = tempRepo({ 'a.txt': 'one\n' });
    commitFiles(full, { 'a.txt': 'two\n' });
    const from = join(tempDir(), 'shallow');
    gitIn(full, 'clone', '--depth=1', `file://${full}`, from);
    const { hub, repo, github, checkout } = await clonedRepo({ from, files: undefined });
    const fork = hub.fork(repo, 'contributor');
    const commit = commitFiles(checkout, { 'a.txt': 'three\n' });
    await pushCommit(checkout, github.remote(fork.nameWithOwner), { commit, branch: 'fix' });
    const pullRequest = hub.createPullRequest(repo, {
      title: 'Fix',
      author: 'contributor',
      headRepository: fork,
      branch: 'fix',
    });
    expect(pullRequest.headRefOid).toBe(commit);
  });
});
