import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sendOrder } from '../../playground/control.ts';
import { describeLocalRepo, readIssueFile } from '../../playground/own-repo.ts';
import { createBranch } from '../../scripts/git/branch.ts';
import { cloneRepo } from '../../scripts/git/clone.ts';
import { connect } from '../../scripts/github/client.ts';
import { fetchIssue } from '../../scripts/github/issue.ts';
import { deliver } from '../../scripts/github/outbox/deliver.ts';
import { fetchPullRequest } from '../../scripts/github/pull-request.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { commitFiles, gitIn, tempDir, tempRepo } from '../support/files.ts';

const playground = (...args) =>
  execa('node', ['--import', 'tsx', 'playground/main.ts', ...args], { cwd: pluginPath(), reject: false });

/** Starts one, and takes on the environment that it prints. */
async function serve(...args) {
  const server = playground(...args);
  onTestFinished(async () => {
    server.kill();
    vi.unstubAllEnvs();
    await server;
  });
  let printed = '';
  for await (const line of createInterface({ input: server.stdout })) {
    printed += `${line}\n`;
    const [, name, value] = /^export (\w+)='?(.*?)'?$/m.exec(line) ?? [];
    if (name) vi.stubEnv(name, value);
    if (line.includes('Ctrl-C')) return { server, printed };
  }
  throw new Error((await server).stderr);
}

test('a local repo is served up to a commit, and a person can play its maintainer', async () => {
  const source = tempRepo({ 'a.txt': 'one\n' }, 'trunk');
  gitIn(source, 'tag', '-a', 'v1', '-m', 'v1');
  const served = commitFiles(source, { 'b.txt': 'two\n' });
  const future = commitFiles(source, { 'a.txt': 'the real fix\n' });
  gitIn(source, 'tag', 'v2');
  const dir = tempDir({ 'issue.md': '# It breaks\n\nOften.\n' });
  const keep = join(dir, 'kept');
  const issueFile = join(dir, 'issue.md');
  const { printed } = await serve(
    '--repo',
    source,
    '--ref',
    served,
    '--issue',
    issueFile,
    '--number',
    '41',
    '--keep',
    keep,
  );
  const repo = /\/contribute (\S+)#41/.exec(printed)[1];

  const bare = join(keep, 'github', `${repo}.git`);
  const objects = gitIn(bare, 'cat-file', '--batch-all-objects', '--batch-check');
  expect(objects).not.toContain(future);
  expect(objects).not.toContain(gitIn(source, 'rev-parse', 'HEAD:a.txt'));
  expect(gitIn(bare, 'for-each-ref', '--format=%(refname)')).toBe('refs/heads/trunk\nrefs/tags/v1');
  expect(process.env.SUPERHUMAN_HOME).toBe(join(keep, 'home'));

  const github = await connect({ now: () => new Date(), sleep: async () => {} });
  const checkout = join(dir, 'checkout');
  await cloneRepo(github.remote(repo), checkout);
  await createBranch(checkout, github.remote(repo), 'fix', 'origin/trunk');
  const commit = commitFiles(checkout, { 'a.txt': 'fixed\n' }, 'Fix it');
  const common = { key: 'first', repo, branch: 'fix' };
  const actions = [
    { ...common, kind: 'push', commit },
    { ...common, kind: 'open-pull-request', baseBranch: 'trunk', title: 'Fix it', body: 'Fixes #41', draft: false },
  ];
  await deliver({ github, run: 'run', checkout }, actions, 'person');

  const [refused, ...done] = await Promise.all([
    playground('merge', '42', '--as', 'stranger'),
    playground('comment', '41', 'Same here', '--as', 'stranger'),
    playground('assign', '41', 'contributor'),
    playground('review', '42', 'Nearly', '--request-changes', '--on', 'a.txt:1:Why: this word?'),
    playground('checks', '42', 'fail', '--name', 'lint'),
  ]);
  expect(done.map(({ stderr }) => stderr).join('')).toBe('');
  expect(refused).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('stranger does not have') });
  const { url, checks } = await fetchPullRequest(github, repo, 42);
  expect(checks).toMatchObject({ state: 'failed', failed: [{ name: 'lint' }] });
  const { stdout: shown } = await playground('show', '42');
  for (const part of ['#42 Fix it', 'changes requested', 'on a.txt:1\n  Why: this word?', 'lint: failure', '+fixed']) {
    expect(shown).toContain(part);
  }
  expect(await (await fetch(url)).text()).toBe(shown);

  await playground('merge', '42');
  expect(gitIn(bare, 'show', 'trunk:a.txt')).toBe('fixed');
  expect(await fetchIssue(github, repo, 41)).toMatchObject({
    title: 'It breaks',
    state: 'closed',
    assignees: ['contributor'],
    comments: [{ body: 'Same here', author: { login: 'stranger' } }],
  });
});

test('with no option it serves the sample, and leaves nothing behind when it stops', async () => {
  const { server, printed } = await serve();
  expect(printed).toContain('/contribute playground/timespan#4');
  const dir = join(process.env.SUPERHUMAN_HOME, '..');
  expect(readdirSync(dir)).toContain('env.sh');
  const order = (act, number, given) => sendOrder({ act, number, given: { as: 'maintainer', ...given } });
  expect((await playground('open', 'By hand', '--file', 'a.txt:one')).stdout).toMatch(/\/pull\/5$/);
  await order('push', undefined, { value: '5', message: 'Dropped' });
  await order('force-push', undefined, { value: '5', message: 'Kept', file: { 'b.txt': 'two\n' } });
  await order('status', 5, { value: 'pending', name: 'license/cla', description: 'Not signed' });
  await order('close', 5);
  await order('reopen', 5);
  const shown = await order('show', 5);
  expect(shown).toMatch(/open, by contributor[\s\S]*Kept[\s\S]*license\/cla: pending \(Not signed\)[\s\S]*\+one/);
  expect(shown).not.toContain('Dropped');

  server.kill('SIGINT');

  expect((await server).exitCode).toBe(0);
  expect(existsSync(dir)).toBe(false);
  expect(await playground('show', '4')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no running') });
});

test('a path that is no repo and a commit that is not there are named', async () => {
  await expect(describeLocalRepo(tempDir(), 'HEAD')).rejects.toThrow('is not a git repo');
  await expect(describeLocalRepo(tempRepo(), 'v9')).rejects.toThrow('has no commit v9');
});

test('an issue file reads the same however it was saved, and an empty or missing one is refused', () => {
  const dir = tempDir({
    windows: '\uFEFF# Title\r\n\r\n    code\r\nText\r\n',
    plain: 'Title\n    code\nText',
    empty: '\n',
  });
  for (const name of ['windows', 'plain']) {
    expect(readIssueFile(join(dir, name))).toEqual({ title: 'Title', body: '    code\nText' });
  }
  expect(() => readIssueFile(join(dir, 'empty'))).toThrow('is empty');
  expect(() => readIssueFile(join(dir, 'missing'))).toThrow('cannot be read');
});
