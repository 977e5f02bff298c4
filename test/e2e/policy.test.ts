import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OWN_WORDS } from '../../scripts/publish/draft.ts';
import { gitIn } from '../support/files.ts';
import { answers, configure, sample } from '../support/run.ts';

const guide = (...rules) => ({ 'CONTRIBUTING.md': `# Contributing\n\n${rules.join('\n\n')}\n` });
const demand = (kind, quote) => ({ kind, quote, path: 'CONTRIBUTING.md' });

test('a ban ends the run at once and shows its line', async () => {
  const { hub, players, playTo } = await sample({ files: guide('We do not accept AI-generated contributions.') });
  const { ending } = await playTo();
  expect(ending).toMatchObject({
    outcome: 'policy_refused',
    reason: expect.stringContaining('CONTRIBUTING.md:3: We do not accept'),
  });
  expect(players.calls).toMatchObject([{ exitCode: 3 }]);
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
  expect(await players.approve(asking)).toMatchObject({ node: 'dossier' });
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
  const { hub, repo, playTo } = await sample({
    files: guide('You may use AI tools.', rule),
    script: {
      'read-policy': answers({ ai: 'none', demands: [demand('pr_limit', rule)], max_open_prs: 0, doubts: [] }),
    },
  });
  expect(await playTo()).toMatchObject({
    ending: { outcome: 'policy_refused', reason: expect.stringContaining(rule) },
  });

  hub.push(repo, { files: guide('We do not accept pull requests from outside contributors.') });
  expect(await playTo()).toMatchObject({
    node: 'confirm-issue',
    question: { summary: expect.stringContaining('no pull requests from outside') },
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
