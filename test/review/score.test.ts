import fc from 'fast-check';
import { expect, test } from 'vitest';
import { iterationCap, plateaued, weakestOf, whyStop } from '../../scripts/review/iteration.ts';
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
  ['79 before the cap', scores([60, 79]), 3, undefined],
  ['80 at the cap', scores([60, 70, 80]), 3, 'iteration_cap'],
  ['under 50 at the cap', scores([40, 40, 49]), 3, 'abandoned'],
  ['under 50 at iteration 4', scores([40, 40, 40, 40]), 10, undefined],
  ['under 50 at iteration 5', scores([40, 40, 40, 40, 40]), 10, 'abandoned'],
  ['a plateau', scores([70, 70, 70], all(7), JUDGED), 6, 'plateau'],
  ['full marks', scores([100], all(10)), 3, undefined],
])('whether improving stops after %s', (_, history, cap, reason) => {
  expect(whyStop(history, { cap, hasSeriousFinding: false })).toBe(reason);
  expect(whyStop(history, { cap, hasSeriousFinding: true })).toBe(reason === 'plateau' ? undefined : reason);
});

test('the reviewer is pointed at the lowest dimension that can still move, and ties go by importance', () => {
  expect(weakestOf(scores([85], all(10, { docs: 8, style: 8, risk: 8, scope: 6 }), ['scope']))).toBe('risk');
});
