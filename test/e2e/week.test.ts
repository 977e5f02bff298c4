// A contributor's week. Once their pull requests and their clone exist, the person only types the product's commands.
import { expect, test } from 'vitest';
import { MINUTE_TEST, TRUE_FIX } from '../../playground/demo/script.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { cloneOf, HANDS_OFF, PROBE, submit } from '../own/support.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn } from '../support/files.ts';
import { readings, says } from '../support/follow.ts';
import { answers, REPO, sample } from '../support/run.ts';

test('eight pull requests by hand, one adopted and merged, a fix of their own, and an issue fixed already', async () => {
  const stage = await sample({ script: { ...HANDS_OFF, 'distil-round': answers({ lessons: [] }) } });
  const { hub, repo, issue, players, ourPullRequests } = stage;
  const { login: author } = hub;
  const contribute = async (...args) => players.play(await players.call(['start', ...args]));
  const nextDay = async () => {
    hub.clock.advance(DAY);
    return (await superhuman(['sync', '--json'])).json;
  };
  const elsewhere = hub.createRepo('playground/other', { files: { 'README.md': 'x' } });
  const byHand = Array.from({ length: 8 }, (_, n) =>
    hub.openPullRequest(n === 0 ? repo : elsewhere, { title: `docs: note ${n}`, body: 'My words.', author }),
  );
  const [mine] = byHand;
  hub.push(mine.headRepository, { branch: mine.headRefName, author, message: 'Typo', files: { 'NOTES.md': 'x\n' } });
  for (const pr of byHand) hub.setCheck(pr);

  // Monday: all eight are listed, and none needs them.
  expect((await nextDay()).items.map(({ turn }) => turn)).toEqual(Array(8).fill('maintainer'));
  expect(hub.counts().git).toBe(0);

  // Tuesday: a maintainer asks for a rebase and a squash, and the inbox offers to adopt that one.
  const moved = hub.push(repo, { files: { 'MOVED.md': 'x\n' } });
  hub.comment(mine, { body: 'Please rebase and squash.' });
  const needs = (await nextDay()).items.filter(({ turn }) => turn === 'you');
  expect(needs).toMatchObject([
    { steps: expect.arrayContaining([expect.objectContaining({ type: `/contribute ${mine.url}` })]) },
  ]);
  Object.assign(players.script, {
    classify: says(readings(['nit reply', { operations: [{ do: 'rebase' }, { do: 'squash', message: mine.title }] }])),
    reply: answers({ replies: [{ to: 1, text: 'Rebased and squashed.', claims: ['rebase', 'squash'] }] }),
  });
  await players.play(await players.approve(await contribute(mine.url)));
  expect(gitIn(repo.dir, 'log', '-1', '--format=%P %an %s', mine.headRefOid)).toBe(`${moved} ${author} ${mine.title}`);

  // Wednesday: it is merged.
  hub.merge(mine);
  expect((await nextDay()).ended).toMatchObject([{ pr_url: mine.url, state: 'merged' }]);

  // Thursday: they send a fix from their clone.
  const clone = cloneOf(stage);
  clone.edit([MINUTE_TEST, ...TRUE_FIX]);
  const commit = clone.commit('fix: round before splitting');
  const declared = await submit(stage, await contribute(REPO, '--from', clone.path), { ai: 'none' });
  await players.play(await players.approve(await players.play(await players.approve(declared))));
  const fix = ourPullRequests().find(({ headRefName }) => headRefName.startsWith('my-fix'));
  expect([fix.headRefOid, fix.body]).toEqual([commit, expect.stringContaining('I wrote this change without AI.')]);

  // Friday: that is merged too, and turns out to have fixed an issue that is still open.
  const merged = hub.merge(fix);
  expect((await nextDay()).ended.map(({ pr_url }) => pr_url)).toContain(fix.url);
  const finding = { kind: 'already_fixed', vulnerability: false, commit: merged, probe: PROBE, text: 'It gives `2m`.' };
  Object.assign(players.script, {
    plan: answers({ stop: { why: 'already_fixed', reason: 'It gives 2m.' } }),
    'draft-finding': answers(finding),
  });
  await players.approve(await contribute(issue.url));
  expect(issue.comments.at(-1)).toMatchObject({ author, body: expect.stringContaining(merged.slice(0, 10)) });

  expect((await nextDay()).items.map(({ pr_url }) => pr_url).sort()).toEqual(byHand.slice(1).map(({ url }) => url));
  expect(latestOutcomes().map(({ outcome }) => outcome)).toEqual(['merged', 'merged', 'already_fixed']);
});
