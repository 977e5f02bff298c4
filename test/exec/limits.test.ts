import { expect, test } from 'vitest';
import { hasProgressed } from '../../scripts/exec/sandbox/limits.ts';

const BEFORE = { printed: 900, workers: '41', seconds: 5 };

test.each([
  ['prints', { printed: 901 }, true],
  ['computes in silence', { seconds: 25 }, true],
  ['starts one compiler after another', { workers: '57', seconds: 1 }, true],
  ['polls for a server that never comes up', { seconds: 7 }, false],
])('in a minute past its limit, a command that %s has progressed: %j, %s', (_, change, expected) => {
  expect(hasProgressed(BEFORE, { ...BEFORE, ...change }, 60)).toBe(expected);
});
