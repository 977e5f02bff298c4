import { expect, test } from 'vitest';
import { answerShape } from '../../scripts/runtime/shape.ts';

test('a shape says when a list may not be empty, or must be short', () => {
  const shape = answerShape('description');
  expect(shape).toContain('"explain": [string](min 1, max 3)');
  expect(shape).toContain('"declares"?: [string] //');
});
