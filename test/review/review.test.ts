import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyEdits } from '../../playground/demo/players.ts';
import {
  CHANGE,
  finding,
  HOUR_PROBE,
  HOUR_REVIEW,
  marks,
  PLAN,
  SAMPLE_SCRIPT,
  TRUE_FIX,
} from '../../playground/demo/script.ts';
import { probeId } from '../../scripts/review/probe.ts';
import { readState } from '../../scripts/state/state.ts';
import { raise } from '../lessons/support.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn } from '../support/files.ts';
import { answers, configure, REPO, sample } from '../support/run.ts';

const SOURCE = 'src/format.js';
const taskOf = ({ brief }) => readFileSync(/Read (\S+task-review\.md)/.exec(brief)[1], 'utf8');
const previewOf = ({ question }) => readFileSync(question.preview, 'utf8');
const submitter =
  (players, { run_id }) =>
  (answer, ...flags) =>
    players.call(['submit', '--run', run_id, ...flags], JSON.stringify(answer));

test('one answer brings plan, change and words, and one subagent reviews and scores, even at full marks', async () => {
  const { players, playTo } = await sample();
  const planning = await playTo('plan');
  players.answersTogether = true;
  const reviewing = await players.answer(planning);
  expect(reviewing).toMatchObject({ node: 'review', also: ['score'] });
  const task = taskOf(reviewing);
  expect(task).toMatch(/## The issue[\s\S]*## The diff[\s\S]*falsy values[\s\S]*superhuman probe[\s\S]*"score"/);
  expect(task).not.toMatch(/"describe"|Carry 60 seconds over/);

  const input = JSON.stringify({ tried: 'A grid of durations.', findings: [], score: marks(10) });
  const { stdout } = await superhuman(['submit', '--hand-back', '--subagent', 'fresh'], { input });
  expect(stdout).toMatch(/word for word[\s\S]*scored 9\d[\s\S]*superhuman approve/);
  expect(stdout).not.toMatch(/self-|No subagent/);
});

test('a description that is refused after the review goes back to its author, not to the reviewer', async () => {
  const words = { title: CHANGE.subject, summary: 'Ask @everyone.', explain: ['Why?'] };
  const { players, playTo } = await sample({ script: { describe: answers(words) } });
  const planning = await playTo('plan');
  players.answersTogether = true;
  await players.play(planning, 'review');
  const input = JSON.stringify({ findings: [], score: marks(10) });
  const { stdout, exitCode } = await superhuman(['submit', '--hand-back', '--subagent', 'fresh'], { input });
  expect(exitCode).toBe(0);
  expect(readFileSync(/next brief in (\S+)/.exec(stdout)[1], 'utf8')).toMatch(/: describe[\s\S]*@everyone/);
});

test('the reviewer reads the description, and a fault in it is fixed without a second review', async () => {
  const words = (summary) => ({ title: CHANGE.subject, summary, explain: ['Why?'] });
  const { players, playTo } = await sample({ script: { describe: answers(words('It rounds down.')) } });
  const planning = await playTo('plan');
  players.answersTogether = true;
  const reviewing = await players.play(planning, 'review');
  expect(taskOf(reviewing)).toContain('It rounds down.');
  const submit = submitter(players, reviewing);
  await submit({ ...finding('description', 'description', 'It rounds to nearest.', 'Say so.'), score: marks(9) });

  const gate = await submit({ describe: words('It rounds to nearest.') });

  expect(previewOf(gate)).toContain('It rounds to nearest.');
  expect(previewOf(gate)).not.toMatch(/It rounds down|Open major/);
});

test('whoever writes the description anew is shown what the review found in the last one', async () => {
  const words = { title: CHANGE.subject, summary: 'It rounds down.', explain: ['Why?'] };
  const { players, playTo } = await sample({ script: { describe: answers(words) } });
  const planning = await playTo('plan');
  players.answersTogether = true;
  const submit = submitter(players, await players.play(planning, 'review'));
  await submit({ ...finding('description', 'description', 'It rounds to nearest.', 'Say so.'), score: marks(9) });
  const { node, brief } = await submit({});
  expect([node, brief.includes('It rounds to nearest.')]).toEqual(['describe', true]);
});

test('a bug needs a failing probe, which is run again after the fix and never reaches the commit', async () => {
  const { players, playTo } = await sample({ script: { build: SAMPLE_SCRIPT.build } });
  const building = await playTo('build');
  const submit = submitter(players, building);
  const { checkout } = building;
  const line = SAMPLE_SCRIPT.build({ visit: 0 });
  applyEdits(checkout, line.edits);
  const { stdout } = await superhuman(['probe'], { input: HOUR_PROBE });
  expect(stdout).toMatch(/base: exit 1.*head: exit 1[\s\S]*\n-1m 60s\n\+2m\n 59m 60s/);
  expect(existsSync(join(checkout, 'probe.mjs'))).toBe(false);

  await submit(CHANGE);
  const unshown = await submit(finding(SOURCE, 'bug', 'The hour is wrong.', 'Round first.'));
  expect(unshown.faults.join()).toContain('with a probe that fails on the head');
  const applying = await submit({ ...HOUR_REVIEW.answer, score: marks(9) });
  expect(applying).toMatchObject({ node: 'apply', brief: expect.stringContaining('59m 60s') });

  applyEdits(checkout, [{ path: SOURCE, from: '3_000_000', to: '3_100_000' }]);
  expect(await submit({})).toMatchObject({ node: 'apply', brief: expect.stringContaining('probe still fails') });
  applyEdits(checkout, TRUE_FIX);
  const again = await submit({});
  expect(taskOf(again)).toContain(`probe ${probeId(HOUR_PROBE)} now passes`);

  const gate = await players.play(await submit({ findings: [], score: marks(10) }));
  expect(previewOf(gate)).toMatch(/## Read this first\n\n- No subagent reviewed.*\n\n[\s\S]*Found and fixed: format/);
  expect(gitIn(checkout, 'ls-files')).not.toContain('probe');
});

test('a declined finding stays open, leads the preview with the known limits, and rules out auto', async () => {
  const { hub, players, playTo } = await sample({
    script: { build: ({ visit }) => ({ ...SAMPLE_SCRIPT.build({ visit }), answer: { ...CHANGE, limits: ['Days.'] } }) },
  });
  configure({ publish: 'auto' });
  const submit = submitter(players, await playTo('review'));
  const { findings } = finding(SOURCE, 'scope', 'It patches the result.', 'Round first.');
  const invented = finding('src/invented.js', 'style', 'It is invented.', 'None.').findings;
  await submit({ findings: [...findings, ...invented], score: marks(9) });

  const disputed = await submit({ declined: ['1: It is shorter.'] });
  expect(taskOf(disputed)).toContain('Declined: 1: It is shorter.');
  expect((await submit({ findings: [], score: marks(9) })).faults).toEqual(['Give a ruling on finding 1.']);
  const upheld = await submit({ findings: [], rulings: [{ id: 1, reason: 'It is longer.', state: 'open' }] });
  expect(upheld).toMatchObject({ node: 'apply', brief: expect.stringContaining('It is longer.') });

  const gate = await players.play(await submit({ stop: { why: 'too_large', reason: 'It needs a redesign.' } }));
  expect(gate).toMatchObject({ node: 'approve', status: 'waiting' });
  expect(previewOf(gate)).toMatch(
    /^# .*\n\n.*\n.*\n\n## .*\n\n- Open major finding.*a redesign\.\n- Known limit: Days/,
  );
  expect(previewOf(gate)).not.toContain('invented');
  expect(hub.writes()).toEqual([]);
});

test('the last iteration is reviewed too, and what that finds goes to the person', async () => {
  const { players, playTo } = await sample({
    script: {
      review: ({ visit }) => ({
        answer: finding(SOURCE, 'style', `Fault ${visit}.`, 'Fix it.', { severity: 'minor' }),
      }),
      score: answers(marks(7)),
      apply: ({ visit }) => ({ answer: { body: `Try ${visit}.` } }),
    },
  });
  const reviewing = await playTo('review');
  expect((await players.call(['next', '--inline'])).brief).toContain('You are the last to look');
  expect(readState('mistakes.md', { repo: REPO })).toContain('tag=dispatcher:fallback-inline');
  const gate = await players.play(reviewing);
  expect(gate).toMatchObject({ node: 'approve', iteration: 3 });
  expect(previewOf(gate)).toMatch(/Marked 7\/10 for correctness[\s\S]*ready from 80[\s\S]*Fault 2/);
  expect(previewOf(gate)).not.toContain('Fault 1');
  expect((await players.call(['abort'])).ending.outcome).toBe('iteration_cap');
});

test('with --plan-first the person approves the plan or asks for another, and the hint is shown', async () => {
  const { players, target } = await sample();
  raise([1], {}, { repo: REPO });
  players.answersTogether = true;
  const started = await players.call(['start', target, '--plan-first', '--hint', 'Look at the rounding.']);
  const planning = await players.play(started, 'plan');
  expect(planning.brief).toContain('Look at the rounding.');
  expect(planning.also ?? []).not.toContain('build');
  const submit = submitter(players, planning);

  expect((await players.answer(planning)).question.summary).toContain(PLAN.root_cause);
  expect(await submit({ note: 'Round first.' })).toMatchObject({
    node: 'plan',
    brief: expect.stringContaining('Round first.'),
  });
  const second = await submit({ plan: { ...PLAN, approach: ['Round before splitting'] } });
  expect(previewOf(second)).toContain('Round before splitting');
  const building = await players.approve(second);
  expect(building).toMatchObject({ node: 'build', also: expect.arrayContaining(['describe']) });
  expect(building.brief).not.toContain('## House rules');
  expect((await players.call(['next'])).brief).toContain('## House rules');
});
