import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { estimateMerge } from '../../scripts/estimate/estimate.ts';
import { superhuman } from '../support/cli.ts';
import { holds } from '../support/property.ts';

const NO_HISTORY = { repo_merged: 0, repo_closed: 0, own_merged: 0, own_closed: 0, stars: 3000, kind: 'fix' };
const estimate = (changes = {}) => estimateMerge({ ...NO_HISTORY, ...changes });
const width = ({ low, high }) => high - low;

const count = fc.oneof(fc.nat(30), fc.maxSafeNat());
const record = fc.record({
  repo_merged: count,
  repo_closed: count,
  own_merged: count,
  own_closed: count,
  kind: fc.oneof(fc.constantFrom('fix', 'docs', 'feat'), fc.string()),
});

describe('estimateMerge', () => {
  it('gives about even odds and a wide interval with no history', () => {
    expect(estimate().p).toBeCloseTo(0.5, 1);
    expect(width(estimate())).toBeGreaterThan(0.45);
  });

  it('keeps p inside its interval, and never promises or rules out a merge', () => {
    holds(
      fc.property(record, (input) => {
        const { p, low, high } = estimateMerge(input);
        return 0 < low && low < p && p < high && high < 1;
      }),
    );
  });

  it.each([
    ['repo_merged', 1],
    ['own_merged', 1],
    ['repo_closed', -1],
    ['own_closed', -1],
  ])('moves only one way as %s grows', (key, direction) => {
    holds(
      fc.property(record, fc.nat(50), (input, more) => {
        const change = estimateMerge({ ...input, [key]: input[key] + more }).p - estimateMerge(input).p;
        return change * direction >= 0;
      }),
    );
  });

  it('narrows the interval as evidence grows', () => {
    const widths = [0, 1, 10, 100, 1000].map((n) => width(estimate({ repo_merged: 2 * n, repo_closed: n })));
    expect(widths).toEqual([...new Set(widths)].sort((a, b) => b - a));
  });

  it("lets the person's own closed PRs tell against a welcoming repo's long record", () => {
    const welcoming = { repo_merged: 900, repo_closed: 100 };
    expect(estimate({ ...welcoming, own_closed: 5 }).p).toBeLessThan(estimate(welcoming).p - 0.2);
  });

  it('reads other spellings of a kind, and gives an unknown kind no effect', () => {
    expect(estimate({ kind: ' Documentation' })).toEqual(estimate({ kind: 'docs' }));
    expect(estimate({ kind: 'docs' }).p).toBeGreaterThan(estimate().p);
    expect(estimate({ kind: 'constructor' })).toEqual(estimate({ kind: null }));
  });
});

describe('superhuman estimate', () => {
  const line = JSON.stringify(NO_HISTORY);

  it('answers each line in order, whatever the line ends, and ignores other keys', async () => {
    const second = JSON.stringify({ ...NO_HISTORY, repo_merged: 40, merged: true });
    const { stdout } = await superhuman(['estimate'], { input: `\uFEFF${line}\r\n${second}\r\n\r\n` });
    expect(stdout).toBe(`${JSON.stringify(estimate())}\n${JSON.stringify(estimate({ repo_merged: 40 }))}\n`);
  });

  it.each([
    ['{"repo_merged":', 'Line 3 is not a JSON object.'],
    ['null', 'Line 3 is not a JSON object.'],
    [JSON.stringify({ ...NO_HISTORY, own_closed: -1 }), 'Line 3 needs "own_closed" as a whole number'],
    ['{"repo_merged":1}', 'Line 3 needs "repo_closed"'],
  ])('names the line that holds %s and prints no answers', async (bad, message) => {
    const { exitCode, stdout, stderr } = await superhuman(['estimate'], { input: `${line}\n\n${bad}\n` });
    expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
    expect(stderr).toContain(message);
  });
});
