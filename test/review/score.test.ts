import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide, iterationCap, plateaued } from '../../scripts/review/iteration.ts';
import { applyCaps, JUDGED, weigh } from '../../scripts/review/rubric.ts';
import { holds } from '../support/property.ts';

const all = (mark, named = {}) => ({ ...Object.fromEntries(JUDGED.map((name) => [name, mark])), ...named });
const CLEAN = { newlyFailingCheck: false, hardBlocker: false, unprovenBugFix: false, brokenEnforcedCard: false };
const scores = (finals, dimensions = all(9), stuck = []) =>
  finals.map((final, index) => ({ iteration: index + 1, final, dimensions, plateaued: stuck }));

test('each dimension counts by its weight, and history follows the rest where there is none', () => {
  expect(weigh(all(10)).raw).toBe(100);
  expect(weigh(all(8))).toMatchObject({ raw: 80, dimensions: { historical: 8 } });
  expect(weigh(all(10, { correctness: 0 })).raw).toBeCloseTo(75.6, 0);
});

test('history is 30% the merge estimate, and stays within 3 points of the other dimensions', () => {
  expect(weigh(all(10), 0.5).dimensions.historical).toBe(8.5);
  holds(
    fc.property(fc.integer({ min: 0, max: 10 }), fc.double({ min: 0, max: 1, noNaN: true }), (mark, chance) => {
      expect(Math.abs(weigh(all(mark), chance).dimensions.historical - mark)).toBeLessThanOrEqual(3);
    }),
  );
});

test.each([
  [{ newlyFailingCheck: true }, {}, 40],
  [{}, { correctness: 4 }, 40],
  [{}, { correctness: 5, process: 5 }, 90],
  [{}, { process: 4 }, 50],
  [{ hardBlocker: true }, {}, 50],
  [{ unprovenBugFix: true }, {}, 70],
  [{ brokenEnforcedCard: true }, {}, 75],
  [{ brokenEnforcedCard: true, hardBlocker: true }, {}, 50],
])('with %o and %o a score of 90 becomes %i', (evidence, marks, final) => {
  expect(applyCaps(90, all(9, marks), { ...CLEAN, ...evidence }).final).toBe(final);
});

test('a larger change gets more iterations', () => {
  expect([0, 50, 51, 200, 201].map(iterationCap)).toEqual([3, 3, 6, 6, 10]);
});

test('a dimension has plateaued after three iterations within a point', () => {
  const history = [all(7, { style: 5 }), all(8), all(7)];
  expect(plateaued(history.slice(0, 2))).toEqual([]);
  expect(plateaued(history)).toEqual(JUDGED.filter((name) => name !== 'style'));
});

test.each([
  ['95 twice running', scores([95, 96]), 6, { next: 'publish' }],
  ['95 once', scores([80, 96]), 6, { next: 'review' }],
  ['80 at the cap', scores([60, 70, 80]), 3, { next: 'publish' }],
  ['79 at the cap', scores([60, 70, 79]), 3, { next: 'stop', outcome: 'iteration_cap' }],
  ['under 50 at the cap', scores([40, 40, 49]), 3, { next: 'stop', outcome: 'abandoned' }],
  ['under 50 at iteration 4', scores([40, 40, 40, 40]), 10, { next: 'review' }],
  ['under 50 at iteration 5', scores([40, 40, 40, 40, 40]), 10, { next: 'stop', outcome: 'abandoned' }],
  ['a plateau under 80', scores([70, 70, 70], all(7), JUDGED), 6, { next: 'stop', outcome: 'plateau' }],
  ['a plateau over 80', scores([90, 90, 90], all(9), JUDGED), 6, { next: 'publish' }],
])('what follows %s', (_, history, cap, decision) => {
  expect(decide(history, cap)).toMatchObject(decision);
});

test('the lowest dimension that can still move is reviewed first, and ties go by importance', () => {
  const history = scores([85], all(10, { docs: 8, style: 8, risk: 8, commit: 7, scope: 6 }), ['scope']);
  expect(decide(history, 3).dimensions).toEqual(['commit', 'risk', 'style', 'docs']);
});
