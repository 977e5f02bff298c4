import { appendFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readState } from '../../scripts/state/state.ts';
import { atApproval } from '../support/approval.ts';
import { gitIn } from '../support/files.ts';
import { configure, sample } from '../support/run.ts';

test('a rival pull request caps the score and goes to the person, also when it appears after the approval', async () => {
  const { hub, repo, issue, players, gate, ourPullRequests } = await atApproval();
  hub.openPullRequest(repo, { title: 'Carry', body: `See #${issue.number}`, author: 'rival', files: { 'a.txt': 'a' } });

  const contested = await players.approve(gate);
  expect(contested).toMatchObject({
    node: 'contested',
    score: 50,
    question: { summary: expect.stringContaining('/pull/5') },
  });

  const again = await players.play(await players.approve(contested));
  expect(again).toMatchObject({ node: 'approve', score: gate.score });
  hub.close(issue);
  expect(await players.approve(again)).toMatchObject({ ending: { outcome: 'already_fixed' } });
  expect(ourPullRequests()).toEqual([]);
  expect(hub.writes()).toEqual([]);
});

test('a run whose pull request was refused looks at everything again before it tries anew', async () => {
  const { hub, repo, issue, players, playTo, next, ourPullRequests } = await sample();
  configure({ publish: 'auto' });
  const building = await playTo('build');
  const branch = gitIn(building.checkout, 'branch', '--show-current');
  const fork = hub.fork(repo, hub.login);
  hub.push(fork, { branch, files: { 'earlier.txt': 'An earlier try.' } });
  hub.inject({ on: 'OpenPullRequest', status: 403, message: 'Too many open pull requests' });

  await expect(players.play(building)).rejects.toThrow(/exited with 3: [\s\S]*Too many open/);
  expect(gitIn(fork.dir, 'branch', '--list', 'fix*').split('\n')).toHaveLength(2);
  expect(gitIn(fork.dir, 'show', `${branch}:earlier.txt`)).toBe('An earlier try.');

  repo.isArchived = true;
  expect((await next(building)).waiting.why).toContain('takes no pull request now');
  repo.isArchived = false;

  hub.label(issue, 'wontfix');
  const guide = 'You must sign the Contributor License Agreement.\n';
  hub.push(repo, { files: { 'src/format.js': '// Moved.\n', 'CONTRIBUTING.md': guide } });
  const contested = await next(building);
  expect(contested.question.summary).toMatch(/want no pull request[\s\S]*src\/format\.js/);

  appendFileSync(contested.question.preview.replace('preview.md', 'pull-request.md'), '\nAn afterthought.\n');
  const gate = await players.play(await players.approve(contested));
  expect(gate.question.summary).toMatch(/CONTRIBUTING\.md.*sign the Contributor/);
  const preview = readFileSync(gate.question.preview, 'utf8');
  expect(preview).toMatch(/I approved it before it was sent[\s\S]*An afterthought/);
  expect(preview).not.toContain('without human review');

  hub.push(repo, { files: { 'AI_POLICY.md': 'We do not accept AI-generated contributions.\n' } });
  expect(await players.play(await players.approve(gate))).toMatchObject({
    ending: { outcome: 'policy_refused', reason: expect.stringContaining('AI_POLICY.md:1') },
  });
  expect(ourPullRequests()).toEqual([]);
});

test('a named issue that somebody else has taken waits for the person', async () => {
  const { hub, issue, playTo } = await sample();
  hub.assign(issue, 'rival');
  expect(await playTo()).toMatchObject({
    node: 'confirm-issue',
    question: { summary: expect.stringContaining('assigned') },
  });
});

test('a repo without drafts is asked about again, and checks that await a maintainer are owned up to', async () => {
  const { hub, repo, players, playTo, ourPullRequests } = await sample({
    settings: { hasDrafts: false },
    checksPass: false,
  });
  hub.fork(repo, hub.login, 'my-timespan');
  hub.inject({ on: 'PullRequest', meanwhile: () => hub.awaitApproval(ourPullRequests()[0]) });

  const again = await players.approve(await playTo());
  expect(again.question.summary).toContain('has no drafts');
  expect(ourPullRequests()).toEqual([]);

  await players.approve(again);
  expect(ourPullRequests()).toMatchObject([
    {
      isDraft: false,
      headRepository: { nameWithOwner: 'contributor/my-timespan' },
    },
  ]);
});

test.each([
  ['merge', 'merged'],
  ['close', 'closed_no_merge'],
])('a pull request that the maintainer chooses to %s while it is a draft ends the run', async (action, outcome) => {
  const { hub, players, gate, ourPullRequests } = await atApproval({ checksPass: false });
  hub.inject({
    on: 'PullRequest',
    meanwhile: () => hub[action](Object.assign(ourPullRequests()[0], { isDraft: false })),
  });

  expect(await players.approve(gate)).toMatchObject({ status: 'ended', ending: { outcome } });

  expect(readState('merge_outcomes.jsonl')).toMatchObject([{ outcome, predicted: { p: expect.any(Number) } }]);
  expect(hub.writes().at(-1)).toBe('OpenPullRequest');
});
