import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REVIEW_COMMENTS, REVIEW_SCRIPT } from '../../bench/inputs/review.ts';
import { BAN } from '../../playground/demo/policy-script.ts';
import { CHANGE, MINUTE_TEST, TRUE_FIX } from '../../playground/demo/script.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { gitIn, tempDir, tempRepo, writeFiles } from '../support/files.ts';
import { previewOf, ROUNDING, SOURCE, says } from '../support/follow.ts';
import { answers, configure, REPO, sample } from '../support/run.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';
import { cloneOf, HANDS_OFF, submit } from './support.ts';

async function declaring(stage, clone, target = REPO, ...flags) {
  return stage.players.play(await stage.players.call(['start', target, '--from', clone.path, ...flags]));
}

test('own work with no issue keeps its commits, says who wrote what after each edit of ours, and is merged', async () => {
  const stage = await sample({ script: HANDS_OFF });
  const { hub, repo, players, next, ourPullRequests } = stage;
  const clone = cloneOf(stage);
  clone.edit(TRUE_FIX);
  const theirs = clone.commit('Rounded it');
  clone.edit([MINUTE_TEST]);
  writeFiles(clone.path, { 'test/cases.txt': '119600\n', 'notes.txt': 'Mine alone.\n' });
  hub.push(repo, { files: { 'README.md': 'The project has moved on.\n' } });
  const before = clone.state();
  configure({ publish: 'auto' });

  const asked = await declaring(stage, clone);
  expect([asked.node, asked.question]).toEqual(['declare-work', undefined]);
  expect(asked.brief).toMatch(/Never answer for them[\s\S]*notes\.txt/);
  expect((await submit(stage, asked, { ai: 'none', untracked: ['../x'] })).faults[0]).toContain('not untracked');
  // The model's answer alone takes nothing.
  const question = await submit(stage, asked, { ai: 'none', untracked: ['test'] });
  expect(question.question.summary).toMatch(/without AI[\s\S]*included: test\/cases.txt\n- Left behind: notes.txt/);
  expect((await next(asked)).node).toBe('declare-work');

  players.script.build = says(
    { answer: { ...CHANGE, subject: 'Rounded it' } },
    { answer: { subject: 'test: cover the carry' } },
  );
  const gate = await players.play(await players.approve(question));
  expect(players.calls.some(({ position }) => /goes on top of the person's/.test(position.faults))).toBe(true);
  expect([gate.node, hub.writes()]).toEqual(['approve', []]);
  expect(previewOf(gate)).toMatch(/The code is as you wrote it. .* in your own clone[\s\S]*changed none of its code/);
  expect(gate.question.summary).toMatch(/follow Conventional Commits.*: `Rounded it`\.$/m);

  appendFileSync(gate.question.draft, '\nA word of my own.\n');
  players.script.revise = answers({}, [{ path: SOURCE, from: '/ 1000);', to: '/ 1e3);' }]);
  const revised = await players.play(await submit(stage, gate, { about: 'code', note: 'Write 1e3.' }));
  const [, diff] = /as `(.*)` shows/.exec(previewOf(revised));
  expect(readFileSync(diff, 'utf8').match(/^[+-] .*/gm)).toEqual([`-${ROUNDING}`, expect.stringContaining('1e3')]);
  const parked = await players.play(await players.approve(revised));

  const [pr] = ourPullRequests();
  expect([pr.headRefName, gitIn(repo.dir, 'rev-parse', `${pr.headRefOid}^`)]).toEqual([
    expect.stringMatching(/^my-fix-\w{6}$/),
    theirs,
  ]);
  expect(gitIn(repo.dir, 'diff', '--name-only', `main...${pr.headRefOid}`).split('\n')).toEqual([
    SOURCE,
    'test/cases.txt',
    'test/format.test.js',
  ]);
  expect(pr.body).toMatch(
    /I wrote this change without AI\. .* may have written the later edits to `src\/format.js`\. I approved/,
  );
  expect(pr.body).toContain('A word of my own.');
  expect(pr.body).not.toMatch(/changed none|Fixes|undefined/);
  expect(clone.state()).toEqual(before);

  Object.assign(players.script, REVIEW_SCRIPT, {
    address: answers({ subject: 'docs: say why' }, [{ path: SOURCE, from: '1e3);', to: '1e3); // Once.' }]),
    'distil-round': answers({ lessons: [] }),
  });
  for (const body of REVIEW_COMMENTS) hub.comment(pr, { body });
  await players.approve(await players.play(await next(parked)));
  expect(pr.body).toMatch(/^Since I opened this, an AI agent[\s\S]*I wrote this change without AI/);
  hub.merge(pr);
  expect((await superhuman(['sync', '--json'])).json.ended).toMatchObject([{ state: 'merged' }]);
});

test("a yes is for the files as they were, a sign-off is agreed to, and another's commit stays theirs", async () => {
  const stage = await sample({ files: { 'CONTRIBUTING.md': 'All commits must be signed off under the DCO.\n' } });
  const { players, target, next } = stage;
  const clone = cloneOf(stage);
  clone.edit([MINUTE_TEST]);
  const friends = clone.commit('test: show the bug', 'friend');
  clone.edit(TRUE_FIX);
  clone.commit('fix: round once\n\nCo-authored-by: Claude <noreply@anthropic.com>');
  // The file is saved with CRLF, which this clone's git would take off. Its filter must never run.
  const mark = join(tempDir(), 'ran');
  gitIn(clone.path, 'config', 'core.autocrlf', 'true');
  gitIn(clone.path, 'config', 'filter.a=b.clean', `touch ${mark}; cat`);
  const same = readFileSync(join(clone.path, 'package.json'), 'utf8');
  writeFiles(clone.path, { '.git/info/attributes': '*.json filter=a=b\n', 'package.json': same, 'a.txt': 'one\r\n' });

  const { url } = stage.hub.openPullRequest(stage.repo, { title: 'Mine', author: stage.hub.login, branch: 'my-fix' });
  const asked = await declaring(stage, clone, target);
  const first = await submit(stage, asked, { ai: 'none', untracked: ['a.txt'] });
  expect(first.question.summary).toMatch(
    /The authors of its commits[\s\S]*Yet one .* Claude[\s\S]*to 1 commit: Signed/,
  );
  expect(first.question.summary).toContain(`has ${url} open`);
  const second = await submit(stage, asked, { ai: 'some', detail: 'Claude, for the fix', untracked: ['a.txt'] });
  writeFiles(clone.path, { 'a.txt': 'two\r\n' });
  expect((await players.approve(second)).node).toBe('declare-work');
  const { checkout } = await players.play(await players.approve(await next(asked)), 'find-commands');

  expect([readFileSync(join(checkout, 'a.txt'), 'utf8'), existsSync(mark)]).toEqual(['two\n', false]);
  expect(gitIn(checkout, 'rev-parse', 'HEAD^')).toBe(friends);
  expect(gitIn(checkout, 'log', '-1', '--format=%an %B')).toMatch(
    /^contributor fix[\s\S]*>\nSigned-off-by: contributor/,
  );
});

test('edits on the default branch, with no commit, become one commit for the issue', async () => {
  const stage = await sample({ script: HANDS_OFF });
  const { players, issue, target } = stage;
  const clone = cloneOf(stage);
  gitIn(clone.path, 'switch', '--quiet', 'main');
  clone.edit([MINUTE_TEST, ...TRUE_FIX]);
  gitIn(clone.path, 'mv', 'README.md', 'READ ME é.md');
  const asked = await declaring(stage, { path: join(clone.path, 'src') }, target);
  const gate = await players.play(await players.approve(await submit(stage, asked, { ai: 'all', detail: 'Cursor' })));
  expect(gitIn(gate.checkout, 'log', '--format=%s', '--shortstat', 'origin/main..')).toMatch(
    /^fix: .*\s+3 files changed/,
  );
  expect(previewOf(gate)).toMatch(
    new RegExp(`#${issue.number}[^]*I wrote this change with AI \\(Cursor\\).*changed none`),
  );
});

test('a ban holds for work by hand too', async () => {
  const stage = await sample({ files: { 'CONTRIBUTING.md': BAN } });
  expect((await declaring(stage, cloneOf(stage))).ending.outcome).toBe('policy_refused');
});

test('what cannot be taken is named', async () => {
  const stage = await sample();
  const clone = cloneOf(stage);
  for (const [args, words] of [
    [['--from', clone.path], 'needs a repo'],
    [[REPO, '--from', join(clone.path, 'nowhere')], 'is not a clone'],
    [[REPO, '--from', clone.path, '--branch', 'other'], 'has no branch "other"'],
    [[REPO, '--about', ' '], 'Give from 1 to'],
    [[stage.target, '--about', 'It rounds.'], 'use --hint'],
  ]) {
    expect(await superhuman(['start', ...args])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(words) });
  }
  expect((await declaring(stage, { path: tempRepo({ a: 'b' }) })).ending.reason).toContain('no history in common');
  expect((await declaring(stage, clone)).ending.reason).toContain('holds nothing');

  writeFiles(clone.path, { 'README.md': `${process.env.GH_TOKEN}\n` });
  clone.commit('Add a token');
  gitIn(clone.path, 'switch', '--quiet', 'main');
  const held = await declaring(stage, clone, REPO, '--branch', 'my-fix');
  expect(held.waiting.why).toMatch(/Your commits would publish .* in README.md:1/);
  expect((await superhuman(['start', REPO, '--about', 'Another bug.'])).stderr).toContain('already at work');
});

test.skipIf(!HAS_TMUX)('the person answers in their own terminal', async () => {
  const stage = await sample();
  const clone = cloneOf(stage);
  clone.edit(TRUE_FIX);
  writeFiles(clone.path, { 'a.txt': 'a\n', 'b c.txt': 'b\n' });
  const { run_id } = await declaring(stage, clone);
  const command = ['sh', '-c', '"$@"; read end', 'sh', LAUNCHER, 'approve', '--run', run_id];
  const terminal = await inTerminal(command, { env: process.env });
  for (const [question, answer] of [
    ['Did AI write', 'some'],
    ['Which tool', 'Ask @octocat'],
    ['may mention nobody', 'Copilot'],
    ['Include these uncommitted edits', 'no'],
    ['Which untracked', 'n'],
    ['nothing to send', 'maybe'],
    ['Answer none, some or all', 'some'],
    [/Answer none[\s\S]*Which tool/, 'Copilot'],
    [/Answer none[\s\S]*Include these/, 'yes'],
    [/Answer none[\s\S]*Which untracked/, '2 7'],
    ['Not among the untracked files: 7', '2'],
    ['[y] approve', 'y'],
  ]) {
    await terminal.shows(question);
    await terminal.say(answer);
  }
  expect(await terminal.shows('go on')).toMatch(/partly with AI \(Copilot\)[\s\S]*files included\s+. b c\.txt/);
});
