import { expect, test } from 'vitest';
import { HOUR } from '../../scripts/lib/time.ts';
import { checkEligibility } from '../../scripts/state/eligibility.ts';
import { acquireLease, appendScore, readLease, releaseLease, takeOver } from '../../scripts/state/lease.ts';
import { ORCHESTRATOR } from '../../scripts/state/roles.ts';
import { readState, updateState, writeState } from '../../scripts/state/state.ts';
import { superhuman } from '../support/cli.ts';
import { failureOf, now, plant, profile, repo, score } from './fixtures.ts';

const FILE = 'current_contribution.json';
const claim = (run, hours = 0) => ({ repo, run, now: new Date(now.getTime() + hours * HOUR) });
const write = (writer) => writeState('repo_profile.json', profile, { role: 'repo-profiler', ...writer });

test('a lease keeps other runs out until it expires', () => {
  acquireLease(claim('first'));

  expect(failureOf(() => acquireLease(claim('second', 0.9))).kind).toBe('held');
  expect(checkEligibility(repo, now)).toMatchObject({ eligible: false, cause: 'held' });
  expect(checkEligibility(repo, now, 'first').eligible).toBe(true);
  expect(acquireLease(claim('second', 1)).run_id).toBe('second');
});

test('a run that comes back after its lease expired keeps its progress, and another starts afresh', () => {
  acquireLease(claim('first'));
  appendScore(claim('first'), score(1));

  acquireLease(claim('first', 3));
  expect(readState(FILE, { repo }).scores).toHaveLength(1);
  acquireLease(claim('second', 6));
  expect(readState(FILE, { repo }).scores).toEqual([]);
});

test('a run that lost its lease cannot write, renew or return, even once the repo is free', () => {
  acquireLease(claim('first'));
  acquireLease(claim('second', 2));
  releaseLease(claim('second'));

  for (const attempt of [write, acquireLease]) {
    expect(failureOf(() => attempt(claim('first', 3))).reason).toContain('lost its lease');
  }
  takeOver(claim('first', 3));
  write(claim('first', 3));
});

test("a run cannot release another's lease", () => {
  acquireLease(claim('first'));
  releaseLease(claim('second'));
  expect(readLease(repo).run_id).toBe('first');
});

test('writing the file neither drops a lease nor takes one', () => {
  const lease = acquireLease(claim('first'));
  const rewrite = (change) =>
    updateState(FILE, { role: ORCHESTRATOR, ...claim('first') }, (stored) => ({ ...stored, ...change }));

  rewrite({ lease: null, lock_holder: null });
  expect(readLease(repo)).toEqual(lease);
  expect(failureOf(() => rewrite({ lease: { ...lease, run_id: 'second' } })).kind).toBe('refused');
});

test('the lock holder that an earlier tool left behind holds nothing', () => {
  plant(FILE, { repo, issue_number: 7, branch: 'fix/7', iteration: 2, lock_holder: ORCHESTRATOR, scores: [] });
  expect(acquireLease(claim('first')).run_id).toBe('first');
});

test('the person can see who holds a repo and take it over', async () => {
  acquireLease({ repo, run: 'first', now: new Date() });

  expect((await superhuman(['lease', repo, '--json'])).json).toMatchObject({ held: true, lease: { run_id: 'first' } });
  expect((await superhuman(['lease', repo, '--take-over', '--json'])).json).toMatchObject({ held: false });
  expect(failureOf(() => write({ repo, run: 'first' })).kind).toBe('held');
});

test('a damaged lease stops the work until the person sets it aside', async () => {
  plant(FILE, '{"lease": ');

  expect(checkEligibility(repo, now)).toMatchObject({ eligible: false, fix: expect.stringContaining('--take-over') });
  await superhuman(['lease', repo, '--take-over']);
  expect(checkEligibility(repo, now).eligible).toBe(true);
});
