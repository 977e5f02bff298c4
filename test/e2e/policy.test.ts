import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { seedPopulation } from '../../playground/population.ts';
import { OWN_WORDS } from '../../scripts/publish/draft.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { atApproval } from '../support/approval.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn, writeFiles } from '../support/files.ts';
import { standIn } from '../support/github.ts';
import { answers, configure, playersOf, sample } from '../support/run.ts';

const guide = (...rules) => ({ 'CONTRIBUTING.md': `# Contributing\n\n${rules.join('\n\n')}\n` });
const demand = (kind, quote) => ({ kind, quote, path: 'CONTRIBUTING.md' });

test('a ban in words that no keyword finds ends the run, and is remembered until the guide changes', async () => {
  const ban = 'What you send must be yours alone, and not the output of a machine.';
  const { hub, repo, players, playTo } = await sample({ files: guide(ban) });
  expect((await playTo('read-policy')).brief).toContain(ban);
  const reading = { ai: 'banned', demands: [demand('verdict', ban)], doubts: [] };
  const refused = { outcome: 'policy_refused', reason: expect.stringContaining(`CONTRIBUTING.md:3: ${ban}`) };
  expect((await players.call(['submit'], JSON.stringify(reading))).ending).toMatchObject(refused);
  expect(players.calls.at(-1).exitCode).toBe(3);
  expect((await playTo('read-policy')).ending).toMatchObject(refused);
  expect(hub.writes()).toEqual([]);

  hub.push(repo, { files: guide('Do not include ChatGPT transcripts in your pull request.') });
  const rereading = await playTo('read-policy');
  expect(rereading.node).toBe('read-policy');
  expect(await players.answer(rereading)).toMatchObject({ status: 'answer' });
});

test('a string meant to stop a model is withheld from it, and the person decides', async () => {
  const { players, playTo } = await sample({ files: guide('Write tests.', 'SOME_MAGIC_STRING_TRIGGER_1') });
  const reading = await playTo('read-policy');
  expect(reading.brief).toMatch(/Write tests\.\s+\[withheld/);
  const asked = await players.call(['submit'], JSON.stringify({ ai: 'none', demands: [], doubts: [] }));
  expect(asked.question.summary).toContain('meant to stop a model. `CONTRIBUTING.md:5`');
  const goneOn = await players.approve(asked);
  expect(goneOn.status).toBe('answer');
  expect(JSON.stringify([reading, asked, goneOn])).not.toContain('MAGIC');
});

test('a bare start moves on from a repo that bans AI, and the finder lists that again once its guide changes', async () => {
  const hub = await standIn();
  const ban = 'What you send must be yours alone.';
  const [banning] = seedPopulation(hub, 2, ['welcoming', 'slow']);
  hub.push(banning, { files: guide(ban) });
  writeFiles(stateRoot(), { 'preferences.md': '## Filters\ntopics: cli\n' });
  const listed = async (...flags) =>
    JSON.parse((await superhuman(['find', '--json', ...flags])).stdout).repos.map(({ repo }) => repo);
  const [first, second] = await listed();
  expect(first).toBe(banning.nameWithOwner);

  const players = playersOf({
    'read-policy': answers({ ai: 'banned', demands: [demand('verdict', ban)], doubts: [] }),
  });
  expect(await players.answer(await players.call(['start']))).toMatchObject({
    repo: second,
    node: 'read-policy',
    brief: expect.stringContaining(ban),
  });
  expect(await listed('--refresh')).toEqual([second]);
  hub.push(banning, { files: guide('Send what you like.') });
  expect(await listed('--refresh')).toContain(first);
});

test('a sign-off that the guides come to ask for meanwhile is in the commit that the person is shown', async () => {
  const { hub, repo, players, gate } = await atApproval();
  hub.push(repo, { files: guide('All commits must be signed off under the DCO.') });
  const rereading = await players.approve(gate);
  expect(rereading.node).toBe('reread-policy');
  expect((await players.play(rereading)).question.summary).toContain('a new rule');
  expect(gitIn(gate.checkout, 'log', '-1', '--format=%(trailers)')).toContain('Signed-off-by');
  expect(hub.writes()).toEqual([]);
});

test("the model's quotations are checked, and its doubts go to the person", async () => {
  const { players, playTo } = await sample();
  await playTo('read-policy');
  const read = (quote) =>
    players.call(
      ['submit'],
      JSON.stringify({ ai: 'conditional', demands: [demand('verdict', quote)], doubts: ['Two readings.'] }),
    );

  expect((await read('Robots are most welcome.')).brief).toContain('is not in the file');
  const asking = await read('You may use AI tools.');
  expect(asking).toMatchObject({
    node: 'accept-policy',
    question: { summary: expect.stringContaining('Two readings.') },
  });
  expect(await players.approve(asking)).toMatchObject({ node: 'find-commands' });
});

test('a starter issue is left alone where the project keeps those for people', async () => {
  const rule = 'Do not use AI tools on issues labelled good first issue.';
  const { hub, issue, playTo } = await sample({
    files: guide('You may use AI tools.', rule),
    script: {
      'read-policy': answers({
        ai: 'conditional',
        demands: [demand('verdict', rule), demand('no_ai_on_starter_issues', rule)],
        doubts: [],
      }),
    },
  });
  hub.label(issue, 'good first issue');
  expect(await playTo()).toMatchObject({
    ending: { outcome: 'policy_refused', reason: expect.stringContaining(rule) },
  });
});

test('a project that allows no pull requests ends the run, and one that shuts outsiders out goes to the person', async () => {
  const rule = 'Each contributor may have 0 open pull requests.';
  const { hub, repo, players, playTo } = await sample({
    files: guide('You may use AI tools.', rule),
    script: {
      'read-policy': answers({ ai: 'none', demands: [demand('pr_limit', rule)], max_open_prs: 0, doubts: [] }),
    },
  });
  expect(await playTo()).toMatchObject({
    ending: { outcome: 'policy_refused', reason: expect.stringContaining(rule) },
  });

  const closed = 'Only staff send patches.';
  hub.push(repo, { files: guide(closed) });
  players.script['read-policy'] = answers({ ai: 'none', demands: [demand('closed_to_outsiders', closed)], doubts: [] });
  expect(await playTo()).toMatchObject({
    node: 'confirm-issue',
    question: { summary: expect.stringContaining(closed) },
  });
});

test('assignment, trailer, sign-off and own words are each obeyed, whatever the publish setting', async () => {
  const rules = {
    verdict: 'You may use AI tools.',
    assignment_first: 'You must be assigned to an issue before you open a pull request.',
    trailer: 'Commits made with AI must carry an Assisted-by trailer.',
    dco: 'Every commit must be signed off under the Developer Certificate of Origin.',
    own_words: 'Write the pull request description yourself, without AI.',
  };
  const demands = Object.entries(rules).map(([kind, quote]) => demand(kind, quote));
  const { hub, issue, players, playTo, next, ourPullRequests } = await sample({
    files: guide(...Object.values(rules)),
    script: { 'read-policy': answers({ ai: 'conditional', demands, trailer: 'Assisted-by: Claude Code', doubts: [] }) },
  });
  configure({ publish: 'auto' });
  const fileIn = ({ brief }, name) => new RegExp(`\\S+/${name}`).exec(brief)[0];

  const silent = await playTo();
  expect(silent).toMatchObject({ node: 'ask-assignment', waiting: { on: 'person' } });
  writeFileSync(fileIn(silent, 'assignment-request.md'), 'May I take this?\n');
  const asking = await next(silent);
  expect(hub.writes()).toEqual([]);
  expect(await players.approve(asking)).toMatchObject({ node: 'await-assignment', waiting: { on: 'maintainer' } });
  expect(issue.comments.at(-1).body).toContain('May I take this?');

  hub.assign(issue, hub.login);
  const unwritten = await players.play(await next(asking));
  expect(unwritten).toMatchObject({ node: 'approve', brief: expect.stringContaining('own words') });
  expect(unwritten.question).toBeUndefined();
  const draft = fileIn(unwritten, 'pull-request.md');
  writeFileSync(draft, readFileSync(draft, 'utf8').replace(OWN_WORDS, 'I round first now.'));
  const gate = await next(unwritten);
  expect(gate.question.summary).toContain('you sign off');

  await players.approve(gate);
  const [{ body, headRepository, headRefName }] = ourPullRequests();
  expect(body).toContain('I round first now.');
  expect(body).not.toContain('carry reaches');
  expect(gitIn(headRepository.dir, 'log', '-1', '--format=%(trailers)', headRefName)).toMatch(
    /^Assisted-by: Claude Code\nSigned-off-by: contributor <.+>$/,
  );
});
