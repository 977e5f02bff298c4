import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { triageChecks } from '../../scripts/follow/ci.ts';
import { newComments, versionOf } from '../../scripts/follow/comments.ts';
import { parseTexts, printTexts } from '../../scripts/follow/draft.ts';
import { applySuggestions } from '../../scripts/follow/suggestions.ts';
import { updatedTones } from '../../scripts/follow/tone.ts';
import { fetchFeedback } from '../../scripts/github/feedback.ts';
import { fetchOverviews } from '../../scripts/github/own-pull-requests.ts';
import { fetchPullRequest } from '../../scripts/github/pull-request.ts';
import { fetchSnapshots } from '../../scripts/github/snapshot.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { recordFlake } from '../../scripts/state/flakes.ts';
import { gitIn, tempDir } from '../support/files.ts';
import { standIn } from '../support/github.ts';

const REPO = 'acme/widget';
const NOTHING_KNOWN = { viewer: 'contributor', posted: new Set(), quarantined: new Set(), handled: new Set() };

function post(body, login = 'maintainer') {
  return {
    body,
    author: { login, isBot: login.endsWith('[bot]') },
    association: login === 'maintainer' ? 'OWNER' : 'NONE',
  };
}

async function pullRequest(settings = {}) {
  const hub = await standIn();
  const repo = hub.createRepo(REPO, { files: { 'a.txt': 'a\n' }, ...settings });
  const pr = hub.openPullRequest(repo, { title: 'Fix', author: hub.login, files: { 'a.txt': 'b\n' } });
  return { hub, repo, pr, github: await hub.connect() };
}

test('only the words in force of others are new, and a private member is known by their review', async () => {
  const settings = { collaborators: { maintainer: 'ADMIN', member: 'WRITE' }, associations: { member: 'CONTRIBUTOR' } };
  const { hub, pr, github } = await pullRequest(settings);
  const inline = (body) => ({ path: 'a.txt', line: 1, body });
  hub.review(pr, { author: 'member', comments: [inline('settled'), inline('answered')] });
  hub.reply(pr.reviewThreads[1], { author: hub.login, body: 'mine' });
  for (const thread of pr.reviewThreads) hub.resolveThread(thread);
  hub.reply(pr.reviewThreads[1], { body: 'after all' });
  hub.comment(pr, { author: 'member', body: 'from a member' });
  hub.comment(pr, { author: 'ghost', body: 'from nobody' });
  hub.comment(pr, { body: 'hidden' }).isMinimized = true;
  hub.review(pr, { body: 'dismissed', state: 'DISMISSED' });
  const comments = newComments(await fetchFeedback(github, REPO, pr.number), NOTHING_KNOWN);
  expect(Object.fromEntries(comments.map(({ body, speaker }) => [body, speaker]))).toEqual({
    'after all': 'maintainer',
    'from a member': 'maintainer',
    'from nobody': 'passer-by',
  });
  expect(comments.find(({ thread }) => thread).earlier).toEqual(['contributor: mine']);

  // The diff was our only answer in the first thread.
  hub.reply(pr.reviewThreads[0], { body: 'still wrong' });
  const feedback = await fetchFeedback(github, REPO, pr.number);
  const handled = new Set(feedback.filter(({ body }) => body === 'settled').map(versionOf));
  expect(newComments(feedback, { ...NOTHING_KNOWN, handled }).map(({ body }) => body)).toContain('still wrong');
});

test('reviews and threads are read past their first page', async () => {
  const { hub, pr, github } = await pullRequest();
  hub.review(pr, { comments: Array.from({ length: 101 }, () => ({ path: 'a.txt', line: 1, body: 'inline' })) });
  for (let count = 0; count < 101; count++) hub.review(pr, { body: 'review' });
  expect(newComments(await fetchFeedback(github, REPO, pr.number), NOTHING_KNOWN)).toHaveLength(202);
});

test('a failure behind a hundred passing checks shows on a pull request that is not followed', async () => {
  const { hub, pr, github } = await pullRequest();
  hub.setStatus(pr, { context: 'first', state: 'FAILURE' });
  for (let count = 0; count < 100; count++) hub.setStatus(pr, { context: `shard ${count}`, state: 'SUCCESS' });
  const [{ checks }] = await fetchOverviews(github, [{ repo: REPO, number: pr.number }]);
  expect(checks.state).toBe('failed');
});

test("our failure is told from the base's, a flake, a cancelled job and a private check", async () => {
  const { hub, repo, pr, github } = await pullRequest();
  const fail = (checked, name, log) => hub.setCheck(checked, { name, conclusion: 'FAILURE', log });
  const base = { repository: repo, headRefOid: pr.baseRefOid };
  const [old, fresh] = ['FAILED tests/test_a.py::test_old', 'FAILED tests/test_a.py::test_new'];
  const flake = 'ECONNRESET while fetching fixtures';
  recordFlake(REPO, { name: 'reset', line: flake, retry: { passed: true, log: '' } }, new Date());
  fail(pr, 'plain', `${fresh}\n##[error]Process completed with exit code 1.\nPost job cleanup.`);
  for (const name of ['same', 'worse']) fail(base, name, old);
  fail(pr, 'same', old);
  fail(pr, 'worse', `${old}\n${fresh}`);
  fail(pr, 'flaky', flake);
  fail(pr, 'sibling', '##[error]The operation was canceled.');
  hub.setStatus(pr, { context: 'internal', state: 'FAILURE' });
  const { checks, baseBranch } = await fetchPullRequest(github, REPO, pr.number);
  const failed = await triageChecks(github, { repo: REPO, baseBranch }, checks.failed);
  expect(Object.fromEntries(failed.map(({ name, cause }) => [name, cause]))).toEqual({
    plain: 'ours',
    same: 'base',
    worse: 'ours',
    flaky: 'flake',
    sibling: 'cancelled',
    internal: 'private',
  });
  expect(failed.find(({ name }) => name === 'plain').log).not.toContain('cleanup');
});

test("suggestions keep a file's line ends, and leave overlaps, links and strangers' to the builder", async () => {
  const [dir, outside] = [tempDir(), join(tempDir(), 'outside')];
  writeFileSync(outside, 'one\n');
  writeFileSync(join(dir, 'a.txt'), 'one\r\ntwo\r\nthree\r\nfour\r\nfive');
  symlinkSync(outside, join(dir, 'link'));
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) gitIn(dir, ...args);
  const comments = [
    ['a.txt', 1, 2, 'één\n'],
    ['a.txt', 2, 2, 'overlaps\n'],
    ['a.txt', 3, 3, ''],
    ['a.txt', 5, 5, 'last\n'],
    ['a.txt', 4, 4, 'stranger\n', 'passer-by'],
    ['link', 1, 1, 'through\n'],
    [outside, 1, 1, 'outside\n'],
  ].map(([path, startLine, line, text, speaker = 'maintainer'], index) => ({
    number: index + 1,
    speaker,
    body: `Try:\n\`\`\`suggestion\n${text}\`\`\``,
    thread: { path, startLine, line, diffSide: 'RIGHT' },
  }));
  expect((await applySuggestions(dir, 'HEAD', comments)).sort()).toEqual([1, 3, 4]);
  expect(readFileSync(join(dir, 'a.txt'), 'utf8')).toBe('één\r\nfour\r\nlast');
  expect(readFileSync(outside, 'utf8')).toBe('one\n');
  expect(await applySuggestions(dir, 'HEAD', comments)).toEqual([]);
});

test('the texts of a draft read back as they were written, whatever the line ends', () => {
  const text = fc.array(fc.string(), { minLength: 1 }).map((lines) => `a${lines.join('\n')}z`);
  const texts = fc.dictionary(fc.constantFrom('reply 1', 'reply 12', 'comment', 'title', 'description'), text);
  const roundTrip = fc.property(texts, fc.constantFrom('\n', '\r\n'), (written, ending) => {
    expect(parseTexts(printTexts(written, { 'reply 1': 'to x: ===== title' }).replaceAll('\n', ending))).toEqual(
      written,
    );
  });
  fc.assert(roundTrip, { seed: 1 });
});

test('a tone is noted for maintainers alone, and forgotten after 180 days', () => {
  const now = new Date();
  const seen = (days) => ({
    prefers: 'terse replies',
    signals: [],
    last_updated: new Date(now - days * DAY).toISOString(),
  });
  const comments = [
    { ...post(`Thanks! ${'word '.repeat(30)}`), speaker: 'maintainer' },
    { ...post('Hi', 'visitor'), speaker: 'passer-by' },
  ];
  const tones = updatedTones({ gone: seen(181), recent: seen(179) }, comments, now);
  expect(Object.keys(tones)).toEqual(['recent', 'maintainer']);
  expect(tones.maintainer).toMatchObject({
    prefers: 'replies that give the reason',
    signals: [expect.any(String), 'thanks people'],
  });
});

test('a batch that GitHub cuts off is read in halves, and an outage is still an error', async () => {
  const { hub, pr, github } = await pullRequest();
  const addresses = Array(6).fill({ repo: REPO, number: pr.number });
  hub.inject({ on: 'Snapshots', status: 502, times: 3 });
  expect(await fetchSnapshots(github, addresses)).toMatchObject(Array(6).fill({ state: 'open' }));
  hub.inject({ on: 'Snapshots', status: 502, times: 6 });
  await expect(fetchSnapshots(github, addresses)).rejects.toThrow('502');
});
