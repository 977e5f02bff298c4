import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHANGE, MINUTE_TEST, TRUE_FIX } from '../../playground/demo/script.ts';
import { gitIn, writeFiles } from '../support/files.ts';
import { sample } from '../support/run.ts';

const REASON = 'Nothing is now written in the smallest unit.';
const EDITS = [
  MINUTE_TEST,
  ...TRUE_FIX,
  { path: 'src/format.js', from: "|| '0s'", to: '|| NOTHING' },
  { path: 'src/format.js', from: 'import {', to: "import { NOTHING } from './lib/nothing.js';\nimport {" },
  { path: 'test/format.test.js', from: "format(0), '0s'", to: "format(0), '0ms'" },
];

test('an ignored file and a changed expectation go back to the builder, then to the reviewer and the person', async () => {
  const repairs = [
    { ignored_files: ['src/lib/nothing.js'] },
    { changed_tests: [{ test: 'writes nothing', reason: REASON }] },
  ];
  const script = {
    build: () => ({ note: '', edits: EDITS, answer: CHANGE }),
    repair: ({ visit }) => ({ note: '', answer: repairs[visit] }),
  };
  const { players, playTo } = await sample({ script, files: { '.gitignore': 'lib/\n' } });
  const building = await playTo('build');
  writeFiles(building.checkout, { 'src/lib/nothing.js': "export const NOTHING = '0ms';\n" });

  const lacking = await players.play(building, 'repair');
  expect(lacking.brief).toMatch(/Git ignores these[\s\S]*src\/lib\//);
  const changed = await players.answer(lacking);
  expect(changed.brief).toMatch(/changed_tests[\s\S]*fails: writes nothing as 0s/);
  const { node, question } = await players.play(changed);

  expect(node).toBe('approve');
  expect(gitIn(building.checkout, 'ls-files', 'src/lib')).toBe('src/lib/nothing.js');
  const { task } = players.calls.find(({ position }) => position.node === 'review');
  expect(task).toMatch(/How it fails without the fix[\s\S]*1m 60s/);
  expect(task).toContain(REASON);
  expect(readFileSync(question.preview, 'utf8')).toContain(REASON);
});
