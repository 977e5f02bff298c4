import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn } from '../support/files.ts';
import { previewOf } from '../support/follow.ts';
import { answers, configure, REPO, sample } from '../support/run.ts';
import { CHANNEL, fixUpstream, PROBE, submit } from './support.ts';

async function stopping(why, options = {}) {
  const stage = await sample({ ...options, script: { plan: answers({ stop: { why, reason: 'So I saw.' } }) } });
  const draft = (at, answer) => submit(stage, at, { vulnerability: false, text: 'It can be closed.', ...answer });
  return { ...stage, draft };
}

test('a fix is named only if the probe fails before it and passes after, and the issue is told once', async () => {
  const stage = await stopping('already_fixed');
  const { hub, repo, issue, players, playTo, next, draft } = stage;
  const commit = fixUpstream(stage);
  gitIn(repo.dir, 'tag', 'v1.1', commit);
  const later = hub.push(repo, { files: { 'NOTES.md': 'x\n' } });
  configure({ publish: 'auto' });
  const at = await playTo('draft-finding');
  const fixedBy = (commit) => draft(at, { kind: 'already_fixed', commit, probe: PROBE });
  expect((await fixedBy('abcdef123')).faults[0]).toContain("in the base's history");
  expect((await fixedBy(later)).faults[0]).toContain('The probe must fail');
  const gate = await fixedBy(commit);
  expect([gate.node, hub.writes()]).toEqual(['post-finding', []]);

  hub.comment(issue, { author: 'reporter', body: 'Any news?' });
  expect((await players.approve(gate)).question.summary).toContain('1 new comment');
  hub.inject({ on: 'Comment', loseResponse: true });
  expect((await players.approve(await next(gate))).ending.outcome).toBe('already_fixed');
  const { body } = issue.comments.pop();
  expect(body).toContain(`This was fixed by ${commit.slice(0, 10)}, which is in \`v1.1\`.`);
  expect(body).toMatch(/before it .* exits with 1[\s\S]*1m 60s[\s\S]*`main` .* exits with 0[\s\S]*An AI agent/);
  expect(body).not.toContain(stateRoot());

  // The comment has been deleted, and is not made again.
  expect((await playTo()).ending.reason).toContain('has had its one comment');
  expect(hub.writes()).toEqual(['Comment']);
});

test('a bug that shows is not called unreproducible, and a duplicate needs words of the other issue', async () => {
  const stage = await stopping('not_reproducible', { files: { 'SECURITY.md': CHANNEL } });
  const { hub, repo, playTo, next, draft } = stage;
  const other = hub.openIssue(repo, { title: 'Sixty seconds', body: 'It prints\n60s, not a minute.' });
  const at = await playTo('draft-finding');
  expect((await draft(at, { kind: 'not_reproducible', probe: PROBE })).faults[0]).toContain('The probe must pass');
  const tried = await draft(at, { kind: 'not_reproducible', probe: 'node --version' });
  expect(previewOf(tried)).toMatch(/could not reproduce this on `main`[\s\S]*node --version/);

  expect((await submit(stage, at, { note: 'It is a duplicate.' })).brief).toContain('It is a duplicate.');
  expect((await superhuman(['issues', REPO, '--search', 'sixty'])).stdout).toContain(`#${other.number}, open issue`);
  const duplicate = (quote) => draft(at, { kind: 'duplicate', duplicate_of: other.number, quote });
  expect((await duplicate('Made up.')).faults[0]).toContain('exact words');
  const { question } = await duplicate('It prints 60s');
  writeFileSync(question.draft, readFileSync(question.draft, 'utf8').replace(/_An AI.*/, 'An exploit, perhaps.'));
  expect((await next(at)).question.summary).toMatch(/do not post it.*security@[\s\S]*An AI agent/);

  await superhuman(['abort', '--run', at.run_id]);
  expect([latestOutcomes().at(-1).reason, hub.writes()]).toEqual([expect.stringContaining(`#${other.number}`), []]);
});

test('a question for the maintainers is left to the person where the project wants their own words', async () => {
  const files = { 'CONTRIBUTING.md': 'Write the pull request in your own words.' };
  const { hub, issue, playTo, next, draft } = await stopping('unclear', { files });
  const held = await draft(await playTo('draft-finding'), { kind: 'decision', text: 'Round or cut?' });
  expect([held.question, held.waiting.why]).toEqual([undefined, expect.stringContaining('your own edit')]);
  hub.close(issue);
  expect((await next(held)).ending.reason).toContain('closed or locked');
});

test.each([
  ['the planner', 'vulnerability', () => {}],
  ['a label', 'already_fixed', ({ issue }) => issue.labels.push('security')],
  [
    'the draft',
    'unclear',
    ({ players }) => (players.script['draft-finding'] = answers({ kind: 'decision', vulnerability: true })),
  ],
])('nothing is posted of a vulnerability that %s tells of', async (_, why, prepare) => {
  const stage = await stopping(why, { files: { 'SECURITY.md': CHANNEL } });
  prepare(stage);
  expect([(await stage.playTo()).ending.reason, stage.hub.writes()]).toEqual([expect.stringContaining(CHANNEL), []]);
});
