// What can happen to a change between its commit and its pull request.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INVITATION, JOIN_SCRIPT } from '../../playground/demo/join-script.ts';
import { CHANGE, MINUTE_TEST, TRUE_FIX } from '../../playground/demo/script.ts';
import { emailOf } from '../../playground/github/world/bare.ts';
import { block, unblock } from '../../scripts/state/blocklist.ts';
import { readRun } from '../../scripts/state/runs.ts';
import { filesOf, invited, SHORT } from '../invite/support.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn } from '../support/files.ts';
import { previewOf, SOURCE, says } from '../support/follow.ts';
import { answers, playersOf, REPO, sample } from '../support/run.ts';

const FIX = [SOURCE, 'test/format.test.js'];

function commitAs(checkout, author, message) {
  appendFileSync(join(checkout, 'README.md'), `\nA line by ${author}.\n`);
  gitIn(checkout, 'commit', '-qam', message, `--author=${author} <${emailOf(author)}>`);
}

test("other people's commits stay theirs, and a taken name, a private address and a renamed base are got round", async () => {
  const body = 'Thanks to @someone. This does not fix #5.';
  const build = says(
    { edits: [MINUTE_TEST, ...TRUE_FIX], answer: { ...CHANGE, body } },
    { answer: { body: 'Rounds once.' } },
  );
  const { hub, repo, players, playTo, next, ourPullRequests } = await sample({ script: { build } });
  hub.push(hub.fork(repo, hub.login), { branch: 'fix', files: { 'earlier.txt': 'An earlier try.' } });
  hub.world.privateEmails = [emailOf(hub.login)];

  const building = await playTo('build');
  commitAs(building.checkout, 'earlier', 'docs: begin, as @maintainer asked');
  const refused = await players.answer(building);
  expect(refused.faults).toEqual([expect.stringMatching(/@someone\s+fix #5/)]);
  await players.play(refused);
  commitAs(building.checkout, hub.login, 'docs: my own words');
  let gate = await players.play(await next(building));
  expect(gate.question.summary).toMatch(/is by `earlier`, and keeps their name[\s\S]*says `@maintainer`/);

  hub.renameBranch(repo, 'main', 'trunk');
  for (const news of ['against `trunk`. `main` is gone', '', 'noreply address']) {
    gate = await players.approve(gate);
    expect(gate.question.summary).toContain(news);
    expect(ourPullRequests()).toEqual([]);
  }
  await players.approve(gate);

  const [{ baseRefName, headRefName, headRefOid }] = ourPullRequests();
  expect([baseRefName, headRefName]).toEqual(['trunk', expect.stringMatching(/^fix-4-/)]);
  expect(gitIn(repo.dir, 'log', '--reverse', '--format=%an|%ae|%s', `trunk..${headRefOid}`).split('\n')).toEqual([
    `earlier|${emailOf('earlier')}|docs: begin, as @maintainer asked`,
    expect.stringMatching(/^contributor\|\d+\+contributor@users\.noreply\..*\|fix: carry/),
    expect.stringMatching(/^contributor\|\d+\+contributor@users\.noreply\..*\|docs: my own words$/),
  ]);
});

test('a commit that the project takes off its base is not published as ours, even where the rebase conflicts', async () => {
  const { hub, repo, players, playTo, ourPullRequests } = await sample({ files: { 'purged.txt': 'A secret.\n' } });
  const gate = await playTo();
  const theirs = `${gitIn(repo.dir, 'show', `main:${SOURCE}`).replace('/ 1000;', '/ 1e3;')}\n`;
  const resolved = `${gitIn(gate.checkout, 'show', `HEAD:${SOURCE}`).replace('/ 1000)', '/ 1e3)')}\n`;
  hub.forcePush(repo, { files: { [SOURCE]: theirs } });
  players.script['resolve-rebase'] = says(
    { answer: {} },
    { edits: [{ path: SOURCE, from: '', to: resolved }], answer: {} },
  );

  const marked = await players.answer(await players.approve(gate));
  expect(marked.faults[0]).toContain('Conflict markers remain');
  const again = await players.play(marked);
  expect(again.question.summary).toContain('so the change was rebased');
  expect(hub.writes()).toEqual([]);

  await players.approve(again);
  expect(filesOf(ourPullRequests()[0])).toEqual(FIX);
});

test("the invited loop shows the person its first comment, targets the project's usual base, and follows its rewrite", async () => {
  const { hub, repo, thread, tell, delivered } = await invited();
  hub.push(repo, { branch: 'develop', files: { 'next.txt': 'next\n' } });
  for (const title of ['fix: one', 'fix: two']) hub.merge(hub.openPullRequest(repo, { title, base: 'develop' }));
  for (const merged of hub.world.pullRequests()) merged.baseRefName = 'develop';
  hub.push(repo, { branch: 'develop', files: { 'purged.txt': 'A secret.\n' } });
  hub.comment(thread, { body: INVITATION });
  const players = playersOf(JOIN_SCRIPT);

  const gate = await players.play(await players.call(['join', thread.url]));
  expect(gate.question.summary).toMatch(/as contributor, with this comment\?[\s\S]*To start, comment/);
  expect(hub.writes()).toEqual([]);
  await players.approve(gate);
  expect(hub.writes()).toEqual(['Comment', 'React']);

  await tell(SHORT);
  hub.forcePush(repo, { branch: 'develop' });
  await tell('Approved');
  expect([delivered().baseRefName, filesOf(delivered())]).toEqual(['develop', FIX]);
});

test('a blocked repo under a new name, and a token that cannot open the pull request, are refused at the start', async () => {
  const { hub, repo } = await sample();
  const start = () => superhuman(['start', 'elsewhere/timespan#4']);
  block(REPO, hub.clock.now());
  hub.rename(repo, 'elsewhere/timespan');
  expect(await start()).toMatchObject({ exitCode: 3, stderr: expect.stringContaining(`former name ${REPO}`) });

  unblock(REPO);
  hub.world.scopes = undefined;
  expect(await start()).toMatchObject({ exitCode: 4, stderr: expect.stringContaining('is fine-grained') });
  expect(hub.counts().git).toBe(0);
});

test("the base is the person's, else a maintainer's, else the guide's, and the preview says why", async () => {
  const rule = {
    kind: 'base_branch',
    path: '.github/CONTRIBUTING.md',
    quote: 'Open every pull request against `develop`.',
  };
  const reading = { ai: 'none', base_branch: 'develop', demands: [rule], doubts: [] };
  const { hub, repo, issue, players, playTo, target, ourPullRequests } = await sample({
    files: { [rule.path]: `${rule.quote}\n`, 'CONTRIBUTING.md': 'Be kind.\n' },
    script: { 'read-policy': answers(reading) },
  });
  for (const branch of ['develop', 'trunk', 'release/1.x'])
    hub.push(repo, { branch, files: { 'branch.txt': `${branch}\n` } });
  const baseAt = async ({ run_id }) => {
    const { base } = readRun(run_id).facts;
    await players.call(['abort', '--run', run_id]);
    return base;
  };
  const startOn = async (branch) => players.play(await players.call(['start', target, '--base', branch]), 'plan');

  expect(await baseAt(await playTo('find-commands'))).toEqual({
    branch: 'develop',
    reason: expect.stringContaining('Open every pull request'),
  });

  hub.comment(issue, { body: 'Send it to develop or trunk, please.', author: 'passer-by' });
  const { url } = hub.comment(issue, { body: 'This one should target release/1.x.' });
  await expect(startOn('devel')).rejects.toThrow(/exited with 2: .*no branch "devel".*develop/);
  expect(await baseAt(await startOn('main'))).toEqual({ branch: 'main', reason: 'You named it.' });

  players.script['choose-base'] = says({ answer: { branch: 'trunk' } }, { answer: { branch: 'release/1.x' } });
  const gate = await playTo();
  expect(previewOf(gate)).toContain(`against \`release/1.x\`. \`maintainer\` asks for that: ${url}`);
  await players.approve(gate);
  expect([ourPullRequests()[0].baseRefName, filesOf(ourPullRequests()[0])]).toEqual(['release/1.x', FIX]);
});

test('a base that the guide only describes is chosen from the branches that exist', async () => {
  const rule = { kind: 'base_branch', path: 'CONTRIBUTING.md', quote: 'Fixes go to the latest ".x" branch.' };
  const { hub, repo, playTo } = await sample({
    files: { [rule.path]: `${rule.quote}\n` },
    script: {
      'read-policy': answers({ ai: 'none', demands: [rule], doubts: [] }),
      'choose-base': says({ answer: { branch: '3.x' } }, { answer: { branch: '2.x' } }),
    },
  });
  for (const branch of ['1.x', '2.x']) hub.push(repo, { branch, files: { 'branch.txt': `${branch}\n` } });

  const { run_id } = await playTo('find-commands');

  expect(readRun(run_id).facts.base).toEqual({ branch: '2.x', reason: expect.stringContaining('The guide') });
});

test("the first yes covers putting the pull request's number into its changelog entry, and nothing else", async () => {
  const edits = [
    MINUTE_TEST,
    ...TRUE_FIX,
    { path: 'CHANGELOG.md', from: '- Old', to: '- Carry seconds (#9999999).\r\n- Old' },
    { path: 'changes/9999999.bugfix.md', from: '', to: 'Carry seconds.\n' },
  ];
  const { hub, repo, players, playTo, ourPullRequests } = await sample({
    files: { 'CHANGELOG.md': '- Old: parse 9999999 days.\r\n', 'changes/1.bugfix.md': 'Old.\n' },
    script: { build: answers(CHANGE, edits) },
  });
  const gate = await playTo();
  expect(gate.question.summary).toContain('replaces 9999999 in `CHANGELOG.md`, `changes/9999999.bugfix.md`');
  hub.inject({ on: 'git push', after: 1, loseResponse: true });

  expect((await players.approve(gate)).waiting.on).toBe('maintainer');

  const [pullRequest] = ourPullRequests();
  const { number, headRefOid } = pullRequest;
  expect(filesOf(pullRequest)).toEqual(['CHANGELOG.md', `changes/${number}.bugfix.md`, ...FIX]);
  expect(gitIn(repo.dir, 'show', `${headRefOid}:CHANGELOG.md`)).toContain(`(#${number}).\r\n- Old: parse 9999999`);
  expect(gitIn(repo.dir, 'rev-list', `main..${headRefOid}`)).toBe(gitIn(gate.checkout, 'rev-parse', 'HEAD'));
});
