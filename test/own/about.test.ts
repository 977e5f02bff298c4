import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../../scripts/lib/time.ts';
import { superhuman } from '../support/cli.ts';
import { says } from '../support/follow.ts';
import { answers, configure, REPO, sample } from '../support/run.ts';
import { CHANNEL, DISCUSS, searching, submit } from './support.ts';

const BUG = 'format(119600) gives 1m 60s';
const PROPOSAL = {
  needs: 'agreement',
  vulnerability: false,
  title: BUG,
  text: 'I would round first. Is that welcome?',
};

async function reporting({ script = {}, ...options } = {}) {
  const lines = { 'search-issues': searching('zebra'), propose: answers(PROPOSAL), ...script };
  const stage = await sample({ ...options, script: lines });
  const { players } = stage;
  return {
    ...stage,
    report: async (until) => players.play(await players.call(['start', REPO, '--about', BUG]), until),
  };
}

test('an open issue about the same bug is taken up, and a closed one is put to the person', async () => {
  const stage = await reporting({ script: { 'search-issues': searching('repo:other/repo OR', '60s') } });
  const { hub, issue, players, report } = stage;
  players.script['compare-issues'] = says({ answer: { same: 99 } }, { answer: { same: issue.number } });
  const taken = await report('plan');
  expect(taken.brief).toMatch(new RegExp(`on ${REPO}#${issue.number}[\\s\\S]*A hint[\\s\\S]*gives 1m 60s`));
  await superhuman(['abort', '--run', taken.run_id]);

  hub.close(issue);
  const asked = await report('plan');
  expect(asked.question.summary).toContain(`This closed issue seems to be about the same thing: ${issue.url}`);
  expect((await players.play(await players.approve(asked), 'plan')).brief).toContain('There is no issue.');
});

test('the issue comes first where the project wants one, is opened once, and is closed by the fix', async () => {
  const { hub, repo, players, next, report, ourPullRequests } = await reporting({
    files: { 'CONTRIBUTING.md': DISCUSS },
  });
  configure({ publish: 'auto' });
  players.answersTogether = true;
  const gate = await report();
  const answered = players.calls.flatMap(({ args }) => (args[0] === 'submit' ? args[4] : []));
  expect([gate.node, answered, hub.writes()]).toEqual(['post-proposal', ['read-policy', 'plan'], []]);
  hub.inject({ on: 'OpenIssue', loseResponse: true });
  const waiting = await players.approve(gate);
  const opened = repo.threads.at(-1);
  expect([waiting.waiting.on, hub.writes(), opened.title]).toEqual(['maintainer', ['OpenIssue'], BUG]);
  expect(opened.body).toContain('An AI agent (Claude Code)');

  hub.comment(opened, { author: 'passer-by', body: 'Go ahead.' });
  expect((await next(gate)).waiting.on).toBe('maintainer');
  hub.comment(opened, { body: 'Which version?' });
  players.script['read-reply'] = says(
    { answer: { decision: 'agreed', quote: 'Go ahead.' } },
    { answer: { decision: 'question', quote: 'Which version?' } },
    { answer: { decision: 'agreed', quote: 'Please do.' } },
  );
  expect((await players.play(await next(gate))).question.summary).toContain('A maintainer asks you something');
  hub.comment(opened, { author: hub.login, body: 'The latest.' });
  expect((await next(gate)).waiting.on).toBe('maintainer');
  hub.comment(opened, { body: 'Please do.' });
  expect((await superhuman(['sync', '--json'])).json.items).toMatchObject([{ turn: 'you' }]);
  await players.play(await next(gate));
  expect(ourPullRequests()[0].body).toContain(`#${opened.number}`);
});

test("a proposal on somebody's issue waits, goes to the person after a silence, and is made only once", async () => {
  const stage = await reporting({ files: { 'CONTRIBUTING.md': DISCUSS } });
  const { hub, issue, players, playTo, next } = stage;
  issue.labels = ['bug'];
  const madeUp = { needs: 'nothing', vulnerability: false, quote: 'Small fixes need no discussion.' };
  players.script.propose = says({ answer: madeUp }, { answer: { ...PROPOSAL, text: 'Hi @all' } }, { answer: PROPOSAL });
  const gate = await playTo();
  expect((await players.approve(gate)).waiting.on).toBe('maintainer');
  hub.clock.advance(15 * DAY);
  expect((await next(gate)).question.summary).toContain('No maintainer has agreed in 14 days');
  await superhuman(['abort', '--run', gate.run_id]);

  hub.comment(issue, { body: 'No, this is intended.' });
  players.script['read-reply'] = answers({ decision: 'refused', quote: 'this is intended' });
  expect((await playTo()).ending.reason).toContain('does not want the change');
  expect(hub.writes()).toEqual(['Comment']);
  expect(issue.comments.at(-2).body).toContain(PROPOSAL.text);
});

test('the person can skip an issue that GitHub will not take', async () => {
  const stage = await reporting({ files: { 'CONTRIBUTING.md': DISCUSS } });
  const gate = await stage.report();
  stage.hub.inject({ on: 'OpenIssue', error: { type: 'FORBIDDEN', message: 'Issues are disabled.' } });
  expect((await stage.players.approve(gate)).question.summary).toContain('Issues are disabled');
  expect((await submit(stage, gate, { about: 'skip', note: 'We spoke.' })).node).toBe('build');
});

test('a possible vulnerability goes to the private channel', async () => {
  const script = { 'search-issues': answers({ searches: ['format'], vulnerability: true }) };
  const { hub, report } = await reporting({ files: { 'SECURITY.md': CHANNEL }, script });
  const { reason } = (await report()).ending;
  expect([reason, hub.writes()]).toEqual([expect.stringContaining(CHANNEL), []]);
  expect(readFileSync(/are in (.*)/.exec(reason)[1], 'utf8')).toBe(BUG);
});
