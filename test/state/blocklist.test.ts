import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { block } from '../../scripts/state/blocklist.ts';
import { checkEligibility } from '../../scripts/state/eligibility.ts';
import { superhuman } from '../support/cli.ts';
import { failureOf, lines, now, onDisk, outcome, plant, repo } from './fixtures.ts';

const FILE = 'repo_blocklist.json';
const listOf = (entry) => JSON.stringify({ blocked: [{ repo, reason: 'asked', ...entry }] }, null, 2);

test.each([
  ['an empty reason', listOf({ reason: '' })],
  ['no reason', listOf({ reason: undefined })],
  ['another letter case', listOf({ repo: 'ACME/Widget' })],
  ['a URL', listOf({ repo: 'https://github.com/acme/widget.git' })],
  ["an issue's URL", listOf({ repo: ' github.com/acme/widget/issues/7 ' })],
  ['a byte order mark and CRLF', `\uFEFF${listOf().replaceAll('\n', '\r\n')}`],
  ['a null expiry', listOf({ expires_at: null })],
  ['an empty expiry', listOf({ expires_at: '' })],
  ["today's date as expiry", listOf({ expires_at: '2026-06-01' })],
  ['an expiry in another zone', listOf({ expires_at: '2026-06-01 09:00-04:00' })],
  [
    'an expired entry after a position one',
    JSON.stringify({ blocked: [{ repo }, { repo, expires_at: '2020-01-01' }] }),
  ],
])('a block with %s holds', (_, text) => {
  plant(FILE, text);
  expect(checkEligibility(repo, now)).toMatchObject({ eligible: false, cause: 'blocked' });
});

test.each([{ expires_at: '2026-05-31' }, { expires_at: '2026-06-01T13:00:00+02:00' }, { repo: 'acme/widgets' }])(
  'a block with %j does not',
  (entry) => {
    plant(FILE, listOf(entry));
    expect(checkEligibility(repo, now).eligible).toBe(true);
  },
);

test.each([
  ['it is empty', ''],
  ['line 2, column 16', '{\n  "blocked": [ // mine\n  ]\n}'],
  ['line 3, column 1', '{\n  "blocked": [],\n}'],
  ["required property 'blocked'", '{"Blocked": []}'],
  ['the key "blocked" is repeated', `{"blocked": [{"repo": "${repo}"}], "blocked": []}`],
  ['blocked[0].repo is "acme/*"', listOf({ repo: 'acme/*' })],
  ['blocked[0].expires_at is "01/02/2027"', listOf({ repo: 'other/repo', expires_at: '01/02/2027' })],
  ['blocked[0].expires_at is "2027-02-30"', listOf({ expires_at: '2027-02-30' })],
  ['is not UTF-8', Buffer.from(`\uFEFF${listOf()}`, 'utf16le')],
])('a list that cannot be read refuses every repo and says: %s', (place, text) => {
  const path = plant(FILE, text);
  const before = onDisk(FILE);

  const { cause, reason } = checkEligibility(repo, now);

  expect(cause).toBe('unreadable');
  expect(reason).toContain(path);
  expect(reason).toContain(place);
  expect(failureOf(() => block(repo, now)).kind).toBe('bad-input');
  expect(onDisk(FILE)).toBe(before);
});

test('a link that leads nowhere is not taken for an empty list', () => {
  const path = plant(FILE, '');
  rmSync(path);
  symlinkSync(`${path}.unmounted`, path);
  expect(checkEligibility(repo, now).cause).toBe('unreadable');
});

test('a block outranks a recent merge', () => {
  plant('merge_outcomes.jsonl', lines([outcome('merged', 1)]));
  plant(FILE, listOf());
  expect(checkEligibility(repo, now).cause).toBe('blocked');
});

test("blocking and unblocking leave the person's other entries as they were", async () => {
  const list = { version: 1, comment: 'mine', blocked: [{ repo: 'https://github.com/Other/Repo', ticket: 12 }] };
  plant(FILE, list);

  await superhuman(['block', 'Acme/Widget', '--reason', 'asked us to stop', '--until', '2999-01-01']);
  const refusal = await superhuman(['eligible', repo, '--json']);
  await superhuman(['unblock', `https://github.com/${repo}`]);

  expect(refusal.exitCode).toBe(3);
  expect(refusal.json).toEqual({ eligible: false, reason: expect.stringMatching(/2999-01-01 \(asked us to stop\)/) });
  expect((await superhuman(['eligible', repo])).exitCode).toBe(0);
  expect(JSON.parse(onDisk(FILE))).toEqual(list);
});

test.each(['2020-01-01', 'next week', ''])('a block until %j is bad input', (until) => {
  expect(failureOf(() => block(repo, now, { until })).kind).toBe('bad-input');
});
