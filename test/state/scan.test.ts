import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutScores } from '../../scripts/state/last-rows.ts';
import { rowOf } from '../../scripts/state/registry.ts';
import { holds } from '../support/property.ts';

const { format } = rowOf('merge_outcomes.jsonl');
const ROW = { pr_url: null, repo: 'a/b', outcome: 'merged', iterations: 1, closed_at: '2027-01-01T00:00:00Z' };
const SCORES = ['null', '{}', '{"a":9,"b":7.5}', '{"a":10}', '{"a":"9"}', '{"a":09}', '{"a":9,}', '{"a":{"b":1}}'];

const row = fc.tuple(fc.constantFrom(...SCORES), fc.constantFrom(0, 20_000, 70_000)).map(([scores, padding]) => {
  const reason = `${'é'.repeat(padding)} "final_scores":{"a":1}`;
  return `{"final_scores":${scores},${JSON.stringify({ ...ROW, reason }).slice(1)}`;
});
const lines = fc.array(fc.oneof(row, fc.constantFrom('', '{"torn":')), { maxLength: 6 });

test('a log that is scanned from its end without scores has the rows and faults of one that is read whole', () => {
  const property = fc.property(lines, fc.constantFrom('\n', '\r\n'), (some, end) => {
    const text = some.join(end);
    const unscored = (one) => ({ ...one, final_scores: null });
    const scanned = [];
    const visit = (one) => scanned.unshift(unscored(one));
    const { faults } = format.parseStored(Buffer.from(text), { visit, skim: withoutScores });
    const badLines = some.flatMap((line, at) => (format.parseTyped(line).faults.length > 0 ? `line ${at + 1}` : []));
    expect(faults.map((fault) => fault.split(':')[0])).toEqual(badLines);
    expect(scanned).toEqual(format.parseTyped(text).content.map(unscored));
  });
  holds(property, 100);
});
