import fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterRefusals, afterReview, isDisputed, isForAuthor, isOpen } from '../../scripts/review/findings.ts';
import { holds } from '../support/property.ts';

const found = (severity = 'major') => ({ file: 'a.js', line: 1, kind: 'bug', severity, description: 'x', fix: 'y' });
const id = fc.integer({ min: 1, max: 4 });
const events = fc.array(
  fc.oneof(
    fc.record({ declined: fc.array(id.map((number) => `${number}: No.`)) }),
    fc.record({
      findings: fc.array(fc.constantFrom('blocker', 'major', 'minor').map(found), { maxLength: 2 }),
      rulings: fc.array(fc.record({ id, reason: fc.constant('So.'), state: fc.constantFrom('open', 'closed') })),
    }),
  ),
);

test('whatever is declined, a serious finding closes only by a ruling, and comes back to the author once', () => {
  holds(
    fc.property(events, (history) => {
      let findings = [];
      for (const event of history) {
        const before = findings;
        findings = event.declined ? afterRefusals(before, event.declined) : afterReview(before, event);
        for (const old of before.filter((finding) => finding.severity !== 'minor' && isOpen(finding))) {
          const ruling = event.rulings?.find((one) => one.id === old.id);
          expect(isOpen(findings[old.id - 1])).toBe(ruling?.state !== 'closed');
        }
        // A review that left a dispute would be asked for again and again.
        if (!event.declined) expect(findings.some(isDisputed)).toBe(false);
        expect(findings.every(({ refusals }) => refusals.length <= 2)).toBe(true);
      }
    }),
  );
});

test('a refusal goes to the finding that it names, or else to all', () => {
  const findings = afterReview([], { findings: [found(), found()] });
  const left = (...reasons) => afterRefusals(findings, reasons).map(isForAuthor);
  expect(left('Finding #2: it was so before.')).toEqual([true, false]);
  expect(left('They were so before.')).toEqual([false, false]);
  expect(left()).toEqual([true, true]);
});
