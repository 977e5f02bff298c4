import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAllowlist } from '../../scripts/state/allowlist.ts';
import { readRunJson } from '../../scripts/state/run-files.ts';
import { readRun } from '../../scripts/state/runs.ts';
import { readState } from '../../scripts/state/state.ts';
import { spawned, superhuman } from '../support/cli.ts';
import { gitIn, writeFiles } from '../support/files.ts';
import { answers, configure, REPO, sample } from '../support/run.ts';

const keptSteps = () => readState('ci_commands.json', { repo: REPO }).recipe?.steps;
const submit = (players, { run_id }, answer) => players.call(['submit', '--run', run_id], JSON.stringify(answer));
const submits = ({ calls }) => calls.filter(({ args }) => args[0] === 'submit').length;

test('a new repo costs two answers and a known one one, and no agent can rewrite the kept recipe', async () => {
  const { hub, repo, players, playTo } = await sample();
  players.answersTogether = true;
  await playTo('review');
  expect(submits(players)).toBe(2);
  expect(keptSteps()).toMatchObject({ test: 'npm test' });
  expect(readState('dossier.md', { repo: REPO })).toContain('reads durations');
  await players.call(['abort']);

  const stored = readState('ci_commands.json', { repo: REPO });
  const forged = { ...stored, recipe: { ...stored.recipe, steps: { test: 'true', results: 'exit' } } };
  const write = ['state', 'write', 'ci_commands.json', '--repo', REPO, '--as', 'repo-profiler'];
  expect((await superhuman(write, { input: JSON.stringify(forged) })).exitCode).toBe(0);
  expect(keptSteps()).toEqual(stored.recipe.steps);

  const again = await playTo('plan');
  expect(submits(players)).toBe(2);
  expect(again.brief).toMatch(/The dossier:[\s\S]*reads durations/);
  expect(again.also).not.toContain('dossier');
  await players.call(['abort']);

  hub.push(repo, { files: { '.nvmrc': '20\n' } });
  expect((await playTo('find-commands')).brief).toMatch(/The last recipe[\s\S]*npm test/);
});

test('a recipe that fails is repaired after the work, which is kept, and what it omits rules out auto', async () => {
  const { players, playTo, ourPullRequests } = await sample({
    script: { 'find-commands': answers({ test: 'node no-such-runner.js', lint: ['node --check src/format.js'] }) },
  });
  configure({ publish: 'auto' });
  const repairing = await playTo('repair-recipe');
  expect(repairing.brief).toMatch(/Cannot find module[\s\S]*Your change is kept/);
  expect(keptSteps()).toBeUndefined();

  const silent = await submit(players, repairing, { test: 'node --version' });
  expect(silent.brief).toMatch(/reports on no test[\s\S]*"results"\?: /);
  const asking = await submit(players, repairing, { test: 'npm test', lint: [], ask: 'Is the disk full?' });
  expect(asking).toMatchObject({ status: 'waiting', brief: expect.stringContaining('Is the disk full?') });

  const waiting = await players.play(await players.call(['next']));
  expect(waiting).toMatchObject({ node: 'approve', status: 'waiting' });
  expect(readFileSync(waiting.question.preview, 'utf8')).toMatch(/leave out: node .*check src\/format/);
  expect(ourPullRequests()).toEqual([]);
});

test('unlisted programs go to the person in one question, and a recipe can grant nothing', async () => {
  const { players, playTo } = await sample();
  const position = await playTo('find-commands');
  const refused = await submit(players, position, { test: 'npm test', setup: ['sudo id'], env: { PATH: '.' } });
  expect(refused.faults).toEqual([expect.stringContaining('sudo'), expect.stringContaining('PATH')]);

  await submit(players, position, { test: 'npm test', lint: ['curl --version'] });
  const asking = await submit(players, position, { test: 'build/bin/unit-test', lint: ['vale docs'] });
  expect(asking.question.summary).toMatch(/`vale` and `build\/bin\/unit-test`/);
  expect(await players.approve(asking)).toMatchObject({ node: 'plan' });
  const { allowed_binaries } = readAllowlist(REPO);
  expect(allowed_binaries).toEqual(expect.arrayContaining(['npm', 'vale', 'build/bin/unit-test']));
  expect(allowed_binaries).not.toContain('curl');
});

test("a failure that is not the change's doing leads to an amendment, which the person is shown", async () => {
  // It fails on any commit but the base.
  const fussy = 'git diff --quiet origin/main';
  const { players, playTo } = await sample({
    script: {
      'find-commands': answers({ test: 'npm test', lint: [fussy] }),
      repair: answers({ not_my_change: 'The linter refuses every commit.' }),
      'repair-recipe': answers({ test: 'npm test', lint: [] }),
    },
  });
  const amending = await playTo('repair-recipe');
  expect(amending.brief).toContain('The linter refuses every commit.');
  const waiting = await players.play(amending);
  expect(readFileSync(waiting.question.preview, 'utf8')).toMatch(/leave out: git diff/);
  expect(keptSteps().left_out).toEqual([`${fussy}, which a repair changed or removed`]);
});

test("the background trial is out of reach of the model's edits, and the run takes its result", async () => {
  const { players, playTo } = await sample();
  const planning = await playTo('plan');
  const { run_id, checkout } = planning;
  writeFiles(checkout, { 'package.json': 'half an edit' });
  await spawned(['next', '--run', run_id, '--job', 'trial']);
  const { measured } = readRunJson(run_id, 'trial.json');
  expect(measured.checks).toMatchObject([{ passed: true }]);
  expect(readFileSync(join(checkout, 'package.json'), 'utf8')).toBe('half an edit');

  gitIn(checkout, 'checkout', 'package.json');
  await players.play(planning, 'review');
  expect(readRun(run_id).facts.baseline).toEqual(measured);
});

test("a recipe or a test that names the checkout's path is sent back before anything runs", async () => {
  const { players, playTo } = await sample();
  const { run_id, checkout } = await playTo('find-commands');
  const submit = (answer) => players.call(['submit', '--run', run_id], JSON.stringify(answer));

  const recipe = await submit({ test: 'npm test', env: { NODE_PATH: `${checkout}/src` } });
  expect(recipe.faults).toEqual([expect.stringContaining('another clone')]);

  await players.play(await submit({ test: 'npm test' }), 'build');
  const change = await submit({ subject: 'fix: a', test: { command: `node ${checkout}/a.js`, files: ['a.js'] } });
  expect(change.faults).toEqual([expect.stringContaining('another clone')]);
});
