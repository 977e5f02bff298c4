import { expect, test } from 'vitest';
import { answerShape, rareShape } from '../../scripts/runtime/shape.ts';

test('a shape says when a list may not be empty, or must be short', () => {
  expect(answerShape('description')).toContain('"explain": [string](min 1, max 3)');
});

test('a rare key is shown only by a brief that names it, and then with its note', () => {
  expect(answerShape('change', { brief: 'Nothing was declined.' })).not.toMatch(/declined|prepare/);
  const shape = answerShape('change', { brief: 'List it in `declined`, or try `prepare`.', known: ['change'] });
  expect(shape).toMatch(/"prepare"\?.* \/\/ [\s\S]*"declined"\?.* \/\/ /);
  expect(shape.match(/\/\//g)).toHaveLength(2);
});

test('a refusal that names rare keys is enough to show those, and no others', () => {
  expect(rareShape('commands', 'Give `results`.')).toMatch(/^\{\n "results"\?: .*PASS \{name\}.*\n\}$/);
  expect(rareShape('commands', 'Give `test`.')).toBeUndefined();
});
