import { readFileSync, writeFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { applyEdits } from '../../playground/demo/players.ts';
import { CHANGE, MINUTE_TEST, PLAN, TRUE_FIX } from '../../playground/demo/script.ts';
import { setUpCheckout } from '../../scripts/checks/checkout.ts';
import { unwrap } from '../../scripts/lib/delim.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { readState, statePath } from '../../scripts/state/state.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn } from '../support/files.ts';
import { opened } from '../support/follow.ts';
import { answers, configure, REPO, sample } from '../support/run.ts';

const CLOCK = "import { format } from './format.js';\n\nexport function show(time) {\n  return format(time);\n}\n";

const taskOf = ({ brief }) => readFileSync(/Read (\S+task-review\.md)/.exec(brief)[1], 'utf8');
const verdicts = (brief, effect, reason) =>
  brief.match(/^\d+\. .* calls?\)$/gm).map((_, index) => ({ id: index + 1, context: 'any', effect, reason }));

const submitter =
  (players, { run_id }) =>
  (answer) =>
    players.call(['submit', '--run', run_id], typeof answer === 'string' ? answer : JSON.stringify(answer));

test('a refused answer gets its exact faults and a bounded number of tries', async () => {
  const { players, playTo } = await sample();
  const planning = await playTo('plan');
  const submit = submitter(players, planning);
  const lastExit = () => players.calls.at(-1).exitCode;

  expect((await superhuman(['submit', '--node', 'build'], { input: '{}' })).stderr).toContain('at plan, not build');
  expect((await submit('{ plan')).brief).toContain('not JSON');
  expect(lastExit()).toBe(2);
  expect((await submit({ plan: { ...PLAN, goal: undefined } })).brief).toContain("required property 'goal'");
  const files = ['src/missing.js', '../outside.js'].map((path) => ({ path, why: 'It is needed.' }));
  const refused = await submit({ plan: { ...PLAN, files } });
  expect(refused).toMatchObject({
    node: 'plan',
    brief: expect.stringMatching(/outside\.js[\s\S]*missing\.js[\s\S]*Tries left: 1/),
  });
  expect(lastExit()).toBe(3);

  expect(await submit({})).toMatchObject({ node: 'plan', status: 'waiting', waiting: { on: 'person' } });
  expect(readState('current_contribution.json', { repo: REPO }).lease).toBeNull();
});

test('an edit to an LFS file holds the run until the file is put back', async () => {
  const files = { '.gitattributes': '*.bin filter=lfs\n', 'a.bin': 'oid sha256:abc\n' };
  const { playTo, next } = await sample({ files });
  const building = await playTo('build');
  const checkout = checkoutDir(building.run_id);
  gitIn(checkout, 'update-index', '--skip-worktree', 'a.bin');
  applyEdits(checkout, [...TRUE_FIX, MINUTE_TEST, { path: 'a.bin', from: '', to: 'edited' }]);

  const refused = await superhuman(['submit', '--run', building.run_id], { input: JSON.stringify(CHANGE) });
  expect(refused.stderr).toMatch(/Git LFS cannot be sent.*a\.bin/);

  applyEdits(checkout, [{ path: 'a.bin', from: '', to: files['a.bin'] }]);
  expect((await next(building)).node).toBe('review');
});

test('an issue that is already fixed ends the run with nothing sent', async () => {
  const { hub, playTo } = await sample({
    script: {
      plan: answers({ stop: { why: 'already_fixed', reason: 'It gives 2m.' } }),
      'draft-finding': answers({ kind: 'nothing', vulnerability: false }),
    },
  });
  expect(await playTo()).toMatchObject({ status: 'ended', ending: { outcome: 'already_fixed' } });
  expect(readState('merge_outcomes.jsonl')).toMatchObject([
    { outcome: 'already_fixed', pr_url: null, issue_number: 4 },
  ]);
  expect((await superhuman(['eligible', REPO])).exitCode).toBe(0);
  expect(hub.writes()).toEqual([]);
});

test('a change is sent back until it is proven, breaks nothing and is truly described', async () => {
  const sizes = (size) => `// @generated. To update it, run \`node tools/sizes.cjs\`.\nexport const SIZE = ${size};\n`;
  const { players, playTo } = await sample({
    files: {
      'src/table.js': '// @generated\nexport const TABLE = 1;\n',
      'src/sizes.js': sizes(1),
      'tools/sizes.cjs': `require('node:fs').writeFileSync('src/sizes.js', ${JSON.stringify(sizes(2))});\n`,
    },
  });
  const building = await playTo('build');
  const submit = submitter(players, building);
  const edit = (...edits) => applyEdits(building.checkout, edits);
  const swap = (path, from, to) => ({ path, from, to });
  expect(readState('plan.md', { repo: REPO })).toMatch(/^# Plan — playground\/timespan #4\n\n## Goal/);

  expect((await submit(CHANGE)).brief).toContain('Nothing has changed');
  edit(...TRUE_FIX, swap('src/table.js', '// @generated\n', ''), swap('src/sizes.js', '= 1', '= 3'));
  writeFileSync(statePath('generated_files.json', { repo: REPO }), '{ "entries": ');
  expect((await submit(CHANGE)).brief).toMatch(/A tool writes these files[\s\S]*src\/table\.js/);
  expect(readState('generated_files.json', { repo: REPO }).entries).toHaveLength(2);

  edit(swap('src/table.js', 'export', '// @generated\nexport'), MINUTE_TEST);
  edit(swap(MINUTE_TEST.path, '119_600', '120_000'));
  expect(await submit(CHANGE)).toMatchObject({ node: 'repair', brief: expect.stringContaining('no proof') });

  edit(swap(MINUTE_TEST.path, '120_000', '119_600'), swap('src/parse.js', '1000', '100'));
  expect(await submit({})).toMatchObject({
    node: 'repair',
    brief: expect.stringMatching(/worse than on the base[\s\S]*npm test/),
  });

  edit(swap('src/parse.js', '100', '1000'));
  const describing = await players.play(await submit({}), 'describe');
  expect(gitIn(building.checkout, 'show', 'HEAD:src/sizes.js')).toContain('SIZE = 2');
  expect(readState('mistakes.md', { repo: REPO })).toMatch(
    /tag=builder:generated_file_blocked[\s\S]*tag=builder:ci_gate/,
  );
  const words = { title: CHANGE.subject, explain: ['Why round first?'] };
  const untrue = await submit({
    ...words,
    summary: 'Rounds first in `src/rounding.js`. I ran `npm run e2e`, which passes.',
  });
  expect(describing.node).toBe('describe');
  expect(untrue).toMatchObject({ node: 'describe', brief: expect.stringMatching(/rounding\.js/) });
  expect(untrue.brief).toContain('npm run e2e');

  await submit({});
  await submit({});
  expect(await submit({})).toMatchObject({ node: 'describe', status: 'waiting', waiting: { on: 'person' } });
  expect(await players.play(await players.call(['next']))).toMatchObject({ node: 'approve' });
});

test('a bug fix without proof is capped, and offered only to the person, as a draft that stays one', async () => {
  configure({ publish: 'auto' });
  const { pr, players, parked } = await opened({
    script: { build: answers({ subject: CHANGE.subject, untestable: 'It shows only on Windows.' }, TRUE_FIX) },
    beforeApproval({ hub, gate }) {
      expect(gate).toMatchObject({ node: 'approve', score: 70 });
      expect(gate.question.summary).toMatch(/not ready[\s\S]*stays a draft[\s\S]*No test proves this fix here/);
      expect(hub.writes()).toEqual([]);
    },
  });
  expect(pr).toMatchObject({ isDraft: true, body: expect.stringContaining('only on Windows') });
  expect(parked.question.summary).toMatch(/mark it ready[\s\S]*No test proved the fix here. Its checks pass/);
  await players.approve(parked);
  expect(pr.isDraft).toBe(false);
});

test('a change that still breaks a check after its repairs is capped at 40', async () => {
  const breakage = { path: 'src/parse.js', from: '1000', to: '100' };
  const { players, playTo } = await sample({
    script: { build: answers(CHANGE, [MINUTE_TEST, ...TRUE_FIX, breakage]), repair: answers({}) },
  });
  expect(await playTo()).toMatchObject({
    score: 40,
    question: { summary: expect.stringContaining('Its checks fail') },
  });
  expect(players.calls.filter(({ args }) => args.includes('repair'))).toHaveLength(3);
});

test('a rename that no test can show says so, and 200 upstream commits are no part of it', async () => {
  const plan = { ...PLAN, kind: 'docs', files: [{ path: 'GUIDE.md', why: 'renamed', new: true }] };
  const subject = 'docs: rename the guide';
  const { hub, repo, players, playTo, ourPullRequests } = await sample({
    script: {
      plan: answers({ plan }),
      build: answers({ subject, untestable: 'It only moves a page' }),
      describe: answers({
        title: subject,
        summary: 'The page now has the name that the site links to.',
        explain: ['Why?'],
      }),
    },
  });
  const { checkout, ...building } = await playTo('build');
  const tip = gitIn(repo.dir, 'rev-parse', 'main');
  const commit = (n) =>
    `commit refs/heads/main\ncommitter M <m@example.com> ${n} +0000\ndata 2\nup\n${n === 1 ? `from ${tip}\n` : ''}M 644 inline up/${n}\ndata 1\nx\n`;
  execaSync('git', ['fast-import', '--quiet'], {
    cwd: repo.dir,
    input: Array.from({ length: 200 }, (_, n) => commit(n + 1)).join(''),
  });
  gitIn(checkout, 'mv', 'README.md', 'GUIDE.md');
  gitIn(checkout, 'commit', '-qm', 'Move it');
  gitIn(checkout, 'fetch', '-q', repo.dir, '+main:refs/remotes/origin/main');
  gitIn(checkout, 'merge', '-q', '--no-edit', 'origin/main');

  const gate = await players.play({ ...building, checkout });
  expect(gate.question.summary).toContain('1 file, +0 -0');
  expect(gate.question.summary).toContain('shown by no test');
  expect(readState('current_contribution.json', { repo: REPO }).max_iterations).toBe(3);
  await players.approve(gate);
  expect(ourPullRequests()[0].body).toContain('No test shows this change: It only moves a page.');
  expect(hub.writes().filter((name) => name === 'git push')).toHaveLength(1);
});

test('a changed signature is audited although the plan did not name it, and a broken caller ends the run', async () => {
  const { hub, players, playTo } = await sample({
    files: { 'src/clock.js': CLOCK },
  });
  const building = await playTo('build');
  applyEdits(building.checkout, [
    { path: 'src/format.js', from: 'format(milliseconds)', to: 'format(milliseconds, unused)' },
  ]);
  const auditing = await players.answer(building);
  expect(auditing).toMatchObject({ node: 'audit-change', brief: expect.stringContaining('src/clock.js') });
  const groups = verdicts(auditing.brief, 'breaks', 'It passes one argument.');
  expect(await submitter(players, auditing)({ groups })).toMatchObject({ ending: { outcome: 'impact_audit_blocked' } });
  expect(readState('caller_graph.json', { repo: REPO })).toMatchObject({ verdict: 'block', target_function: 'format' });
  expect(hub.writes()).toEqual([]);
});

test('a caller that needs care is shown to the reviewer and to the person', async () => {
  const { players, playTo } = await sample({
    files: { 'src/clock.js': CLOCK },
    script: {
      plan: answers({ plan: { ...PLAN, shared_functions: [{ name: 'format', path: 'src/format.js' }] } }),
      'audit-plan': ({ brief }) => ({ answer: { groups: verdicts(brief, 'unsure', 'It may rely on 60s.') } }),
    },
  });
  const reviewing = await playTo('review');
  expect(taskOf(reviewing)).toMatch(/Callers that need care[\s\S]*It may rely on 60s/);
  expect(readFileSync((await players.play(reviewing)).question.preview, 'utf8')).toContain('It may rely on 60s');
});

test('run takes one command through the gate, in the checkout, and exits as it did', async () => {
  const { hub, playTo } = await sample();
  await playTo('plan');
  const run = (...argv) => superhuman(['run', '--', ...argv]);

  const { exitCode, stdout } = await run('node', '-e', 'console.log(require("./package.json").name); process.exit(7)');
  expect([exitCode, unwrap(stdout)]).toEqual([7, 'timespan']);
  expect((await run('git', 'push')).exitCode).toBe(3);
  expect((await run('sh', '-c', 'curl x')).exitCode).toBe(3);

  const { run_id, checkout } = (await superhuman(['next', '--json'])).json;
  const origin = (await hub.connect()).remote(REPO);
  const failing = { name: 'install', cmd: 'node missing.js', category: 'install', stage: 'setup', timeout_s: 60 };
  await setUpCheckout({ repo: REPO, run: run_id, checkout, origin, progress() {} }, [failing]);
  expect((await run('node', 'a.js')).stdout).toMatch(/^The set-up step `node missing.js` failed.* See \S+\.log\n/);
  expect((await run('node', 'a.js')).stdout).not.toContain('set-up');

  await superhuman(['abort']);
  const late = await superhuman(['run', '--run', run_id, '--', 'echo', '<!-- as it is -->']);
  expect(late.stdout).toMatch(/^Run \S+ has ended \(declined\).*\n<<<.*\n<!-- as it is -->\n/);
  const probe = await superhuman(['probe', '--run', run_id, 'ls']);
  expect(probe).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('has ended') });
});

test('submit takes its answer as an argument, and no refusal runs past the size of a brief', async () => {
  const { playTo } = await sample();
  await playTo('plan');
  const answer = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`${index}${'k'.repeat(3000)}`, 1]));

  const { exitCode, stdout } = await superhuman(['submit', JSON.stringify(answer)]);

  expect([exitCode, stdout]).toEqual([2, expect.stringContaining('The last answer was refused')]);
  expect(stdout.length).toBeLessThan(10_000);
  expect((await superhuman(['submit', '--node', 'n'.repeat(50_000), '{}'])).stderr.length).toBeLessThan(10_000);
});
