import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CHANGE, finding, MINUTE_TEST, marks, TRUE_FIX } from '../../playground/demo/script.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { readState } from '../../scripts/state/state.ts';
import { spawned, superhuman } from '../support/cli.ts';
import { tempDir } from '../support/files.ts';
import { bodiesOf, opened, ROUNDING, readings, SOURCE } from '../support/follow.ts';
import { answers, REPO, sample } from '../support/run.ts';

/** Does what a model would after any failure: asks where the run stands, and goes on from there. */
async function persist(players, first) {
  let position = await players.call(first).catch(() => undefined);
  for (let attempt = 0; attempt < 150 && position?.waiting?.on !== 'maintainer'; attempt++) {
    const next = () => players.call(['next', '--run', allRuns()[0].id]);
    const move = position?.question
      ? players.approve(position)
      : position?.status === 'answer'
        ? players.answer(position)
        : next();
    position = await move.catch(() => undefined);
  }
  return position;
}

/** Gives the folder in which each kill leaves a mark. */
function killAtEachSave(players) {
  players.product = spawned;
  const killedAt = tempDir();
  vi.stubEnv('KILLED_AT', killedAt);
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(pluginPath('test/support/kill-at-each-save.cjs'))}`);
  onTestFinished(() => vi.unstubAllEnvs());
  return killedAt;
}

test('a kill at every node still ends in exactly one pull request', async () => {
  const iteration = () => allRuns()[0].iteration;
  const { hub, players, target, ourPullRequests } = await sample({
    script: {
      build: answers(CHANGE, [MINUTE_TEST, ...TRUE_FIX]),
      score: () => ({ answer: marks(iteration() === 0 ? 9 : 10) }),
      review: answers(finding('test/format.test.js', 'test', 'The name is long.', 'Shorten it.')),
      apply: answers({}, [{ path: 'test/format.test.js', from: 'into the next unit', to: 'over' }]),
    },
  });
  const killedAt = killAtEachSave(players);

  expect(await persist(players, ['start', target])).toMatchObject({ status: 'waiting', iteration: 2 });

  const nodes = readdirSync(killedAt).map((state) => state.split(' ')[0]);
  expect(nodes).toEqual(
    expect.arrayContaining(['profile', 'find-commands', 'verify', 'apply', 'publish', 'checks', 'mark-ready']),
  );
  expect(ourPullRequests()).toMatchObject([{ isDraft: false }]);
  expect(hub.writes()).toEqual([...new Set(hub.writes())]);
  expect(readState('current_contribution.json', { repo: REPO }).scores).toHaveLength(2);
  expect(readState('merge_outcomes.jsonl')).toHaveLength(1);
  expect((await superhuman(['state', 'check'])).exitCode).toBe(0);
}, 400_000);

test("a kill at every node of a round still adds one commit on top of the maintainer's, and one reply", async () => {
  const { hub, pr, parked, players, gitOnHub } = await opened();
  const edit = { path: SOURCE, from: ROUNDING, to: `${ROUNDING} // Once.` };
  Object.assign(players.script, {
    classify: answers(readings('nit change').answer),
    address: answers({ subject: 'docs: say why it rounds first' }, [edit]),
    reply: answers({ replies: [{ to: 1, text: 'See the line.' }] }),
  });
  const [, theirs] = ['One\n', 'Two\n'].map((text) =>
    hub.push(pr.headRepository, { branch: pr.headRefName, files: { 'NOTES.md': text } }),
  );
  hub.review(pr, { comments: [{ path: SOURCE, line: 5, body: 'Say why.' }] });
  const before = hub.writes().length;
  const killedAt = killAtEachSave(players);

  expect(await persist(players, ['next', '--run', parked.run_id])).toMatchObject({ node: 'parked' });

  expect(readdirSync(killedAt).map((state) => state.split(' ')[0])).toEqual(
    expect.arrayContaining(['catch-up', 'address', 'verify-round', 'distil-round', 'send', 'checks']),
  );
  expect(gitOnHub('log', '-1', '--format=%P %s', pr.headRefOid)).toBe(`${theirs} docs: say why it rounds first`);
  expect(hub.writes().slice(before)).toEqual(['git push', 'Reply']);
  expect(bodiesOf(pr.reviewThreads[0].comments)).toEqual(['Say why.', 'See the line.']);
}, 400_000);

test('a kill at every node of a rebase and squash loses no commit, and pushes once', async () => {
  const { hub, repo, pr, parked, players, gitOnHub } = await opened();
  const operations = [{ do: 'rebase' }, { do: 'squash' }];
  Object.assign(players.script, {
    classify: answers(readings(['nit reply', { operations }]).answer),
    reply: answers({ replies: [] }),
  });
  for (const author of [hub.login, 'maintainer']) {
    hub.push(pr.headRepository, { branch: pr.headRefName, author, files: { [`${author}.txt`]: 'x\n' } });
  }
  const base = hub.push(repo, { files: { 'later.txt': 'x\n' } });
  const diff = () => gitOnHub('diff', `main...${pr.headRefOid}`);
  const [before, writes] = [diff(), hub.writes().length];
  hub.comment(pr, { body: 'Please rebase and squash.' });
  const killedAt = killAtEachSave(players);

  expect(await persist(players, ['next', '--run', parked.run_id])).toMatchObject({ node: 'parked' });

  expect(readdirSync(killedAt).map((state) => state.split(' ')[0])).toEqual(
    expect.arrayContaining(['weigh-round', 'verify-round', 'send', 'checks']),
  );
  expect(gitOnHub('log', '--format=%an', `${base}..${pr.headRefOid}`)).toBe('maintainer\ncontributor');
  expect([gitOnHub('rev-parse', `${pr.headRefOid}~2`), diff()]).toEqual([base, before]);
  expect(hub.writes().slice(writes)).toEqual(['git push']);
}, 400_000);

test('losing the response to every write still ends in exactly one pull request', async () => {
  const { hub, players, target, ourPullRequests } = await sample();
  hub.inject({ on: ({ kind, name }) => kind === 'write' || name === 'git push', times: 100, loseResponse: true });

  expect(await persist(players, ['start', target])).toMatchObject({ status: 'waiting' });

  expect(ourPullRequests()).toMatchObject([{ isDraft: false }]);
  // Git itself repeats a push whose connection drops, which changes nothing.
  const apiWrites = hub.writes().filter((name) => name !== 'git push');
  expect(apiWrites).toEqual([...new Set(apiWrites)]);
});

test('a full disk is reported as that, and the run goes on once there is room', async () => {
  const { players, playTo, next } = await sample();
  const planning = await playTo('plan');
  const full = tempDir({
    'full.cjs': `require('node:fs').fsyncSync = () => { throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' }); };`,
  });

  const failed = await superhuman(['next', '--run', planning.run_id], {
    env: { NODE_OPTIONS: `--require ${full}/full.cjs` },
  });

  expect(failed).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringMatching(/^Disk full.*\n$/) });
  expect(await players.answer(await next(planning))).toMatchObject({ node: 'build' });
});
