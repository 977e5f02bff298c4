import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { throughDialog } from '../../playground/demo/players.ts';
import { CHANGE, PLAN } from '../../playground/demo/script.ts';
import { atApproval } from '../support/approval.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { commitFiles, gitIn, tempDir } from '../support/files.ts';
import { answers, configure, sample } from '../support/run.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

const publishUnattended = () => configure({ publish: 'auto' });

test('only the person approves, and only what they saw', async () => {
  const { hub, players, gate, ourPullRequests } = await atApproval({
    script: { mend: answers({}, [{ path: 'src/format.js', from: 'debugger;', to: '// Rounds once.' }]) },
  });
  const approve = ['approve', '--run', gate.run_id];

  expect(await superhuman(approve, { input: 'y\n' })).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('own terminal'),
  });
  expect((await superhuman([...approve, '--token', 'a'.repeat(32)])).exitCode).toBe(3);

  const beforeEdit = await throughDialog(approve);
  writeFileSync(gate.question.draft, '\uFEFF# fix: round first\r\n\r\nMy own words.\r\n');
  const afterEdit = await players.call(beforeEdit);
  expect(afterEdit).toMatchObject({
    node: 'approve',
    question: { summary: expect.stringContaining('fix: round first') },
  });
  expect((await superhuman(beforeEdit)).exitCode).toBe(3);

  const beforeCommit = await throughDialog(approve);
  appendFileSync(join(gate.checkout, 'src/format.js'), 'debugger;\n');
  commitFiles(gate.checkout, {}, 'A second commit');
  const afterCommit = await players.call(beforeCommit);
  expect(afterCommit).toMatchObject({ node: 'mend', brief: expect.stringContaining('debugger') });
  expect(hub.writes()).toEqual([]);

  const outdated = await players.play(afterCommit);
  expect(outdated.question.summary).toContain('The code has changed since the description was written.');
  await players.approve(outdated);
  const [pullRequest] = ourPullRequests();
  expect(pullRequest.title).toBe('fix: round first');
  expect(pullRequest.body).toMatch(/written by an AI agent[\s\S]*My own words\./);
  const subjects = gitIn(pullRequest.headRepository.dir, 'log', '--format=%s', `main..${pullRequest.headRefName}`);
  expect(subjects.split('\n')).toEqual([CHANGE.subject, 'A second commit', CHANGE.subject]);
});

test('an edit after the approval voids it, even when publishing has begun', async () => {
  const { hub, players, gate, next, ourPullRequests } = await atApproval();
  hub.inject({ on: 'git push', rejectPush: 'protected branch hook declined' });

  await expect(players.approve(gate)).rejects.toThrow(/exited with [13]: [\s\S]*protected branch hook declined/);
  appendFileSync(gate.question.draft, '\nAn afterthought.\n');

  expect(await next(gate)).toMatchObject({ node: 'approve', status: 'waiting' });
  expect(ourPullRequests()).toEqual([]);
});

test('the person can ask for other code or other words, and decline', async () => {
  const { hub, players, ...stage } = await atApproval({
    script: {
      revise: answers({ test: { ...CHANGE.test, command: 'node --test' } }, [
        { path: 'test/format.test.js', from: 'into the next unit', to: 'over' },
      ]),
    },
  });
  const { run_id, question } = stage.gate;
  appendFileSync(question.draft, '\nAn afterthought.\n');
  const ask = (about, note) => players.call(['submit', '--run', run_id], JSON.stringify({ about, note }));

  await ask('code', 'Make it nicer.');
  const stop = { why: 'unclear', reason: 'Nicer how?' };
  const unchanged = await players.call(['submit', '--run', run_id], JSON.stringify({ stop }));
  expect(unchanged.question.summary).toContain('was not made: Nicer how?');

  const revising = await ask('code', 'Shorten the name of the test.');
  expect(revising).toMatchObject({ node: 'revise', brief: expect.stringContaining('Shorten the name') });
  const gate = await players.play(revising);
  expect(readFileSync(gate.question.preview, 'utf8')).toContain("+test('carries a rounded second over'");
  expect(readFileSync(question.draft, 'utf8')).toMatch(/`node --test` fails without[\s\S]*An afterthought/);
  expect(await ask('text', 'Say less.')).toMatchObject({
    node: 'describe',
    brief: expect.stringContaining('Say less.'),
  });

  expect(await players.call(['abort', '--run', run_id])).toMatchObject({
    status: 'ended',
    ending: { outcome: 'declined' },
  });
  expect(hub.writes()).toEqual([]);
});

test('publish: auto sends without a dialog, and says so', async () => {
  const { playTo, ourPullRequests } = await sample();
  publishUnattended();
  expect(await playTo()).toMatchObject({ waiting: { on: 'maintainer' } });
  expect(ourPullRequests()[0].body).toContain('without human review');
});

test('publish: auto does not cover a workflow or a file that the plan does not name', async () => {
  const { hub, players, playTo } = await sample({
    script: { plan: answers({ plan: { ...PLAN, files: PLAN.files.slice(0, 1) } }) },
  });
  publishUnattended();
  const building = await playTo('build');
  appendFileSync(join(building.checkout, '.github/workflows/ci.yml'), '# Runs on every pull request.\n');

  const { question } = await players.play(building);

  expect(question.summary).toMatch(/workflows: `.github\/workflows\/ci.yml`[\s\S]*plan does not name.*format.test.js/);
  expect(hub.writes()).toEqual([]);
});

test.skipIf(!HAS_TMUX)('in their own terminal the person reads the preview, edits the text and approves', async () => {
  const { hub, ourPullRequests } = await atApproval();
  const editor = join(tempDir({ edit: 'printf "\\nThanks for the library.\\n" >> "$1"' }), 'edit');
  const terminal = await inTerminal(['sh', '-c', '"$0" approve; sleep 600', LAUNCHER], {
    env: { ...process.env, VISUAL: `sh ${editor}` },
  });

  expect(await terminal.shows('[y] approve')).toContain('Exactly what will be posted');
  await terminal.say('e');
  await terminal.shows('Thanks for the library.');
  expect(hub.writes()).toEqual([]);

  await terminal.say('yes');
  await expect.poll(() => ourPullRequests()[0]?.isDraft, { timeout: 120_000 }).toBe(false);
  expect(ourPullRequests()[0].body).toContain('Thanks for the library.');
});
