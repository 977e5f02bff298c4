import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { verbsWithoutCase } from '../../bench/cases/all.ts';
import { reportOf, toMarkdown, toSummary } from '../../bench/report.ts';
import { scene } from '../../bench/timing.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { stateRoot } from '../../scripts/state/paths.ts';

test('every verb has a case in bench/cases/', () => {
  expect(verbsWithoutCase()).toEqual([]);
});

test("a filter picks its cases and flows, and the person's state root is left alone", async () => {
  const args = ['bench/main.ts', 'lease', 'every contract', '--check', '--json'];
  const { stdout } = await execa('tsx', args, { cwd: pluginPath(), preferLocal: true });

  const { targets, timings } = JSON.parse(stdout);
  expect(targets).toMatchObject([{ measure: 'contract bytes', isMet: true }]);
  expect(timings).toMatchObject([{ name: 'lease example/ledger', megabytes: expect.any(Number) }]);
  expect(existsSync(stateRoot())).toBe(false);
});

test('a command that exits well without doing its job is not timed', async () => {
  const cases = [{ command: 'lease acme/widget', proof: /holds acme\/widget until/ }];
  const { time } = scene({ sizes: [1], describe: String, build() {}, cases });
  await expect(time(Boolean, () => {})).rejects.toThrow(/did not do its job.*No run holds/s);
});

test('a figure over its limit, or one that was not measured, misses its target', () => {
  const report = reportOf(
    [{ name: 'sync', cost: { calls: 1, requests: 4 }, target: { calls: 1, requests: 3, megabytes: 9 } }],
    [],
  );

  expect(report.targets.map(({ isMet }) => isMet)).toEqual([true, false, false]);
  expect(toMarkdown(report)).toContain('1 of 3 targets are met');
});

test("the summary keeps each flow's targets, each verb's closest call and every miss", () => {
  const timing = (name, input, wall) => ({ name, input, wall, target: { times: 4 } });
  const report = reportOf(
    [{ name: 'sync', cost: { calls: 1, requests: 2 }, target: { calls: 1, requests: 3 } }],
    [timing('hook', 'few', 1), timing('hook', 'many', 3), timing('find', 'few', 5), timing('find', 'many', 6)],
  );

  expect(toSummary(report).replace(/ +/g, ' ').split('\n').slice(4)).toEqual([
    '| sync | 1 CLI calls (1); 2 requests (3) |',
    '| `hook`, many | 3 × `node -e 0` (4) |',
    '| `find`, few | **5 × `node -e 0` (4), missed** |',
    '| `find`, many | **6 × `node -e 0` (4), missed** |',
  ]);
});
