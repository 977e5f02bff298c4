// A few seeds of the benchmark's simulation. `npm run bench -- --seeds N` plays one alone and tells its story.
import { expect, test } from 'vitest';
import { simulate, tell } from '../../bench/simulation/simulate.ts';

const SEEDS = [1, 2];

test('among outside events and kills nothing unapproved or repeated goes out, nothing is lost, and the run ends', async () => {
  const outcomes = [];
  await simulate(SEEDS, (outcome) => outcomes.push(outcome));

  expect(outcomes.filter(({ faults }) => faults.length > 0).map(tell)).toEqual([]);
  expect(outcomes.map(({ story }) => story.includes('    sent: OpenPullRequest'))).toEqual(SEEDS.map(() => true));
});
