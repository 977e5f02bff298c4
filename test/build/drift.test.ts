import { chmodSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findDrift } from '../../scripts/build/drift/drift.ts';
import { describeChange } from '../../scripts/git/change.ts';
import { commitFiles, tempRepo } from '../support/files.ts';

async function driftIn(checkout, files, message = 'Fix the total', kind = 'fix') {
  commitFiles(checkout, files);
  const { faults, warnings } = await findDrift({
    checkout,
    change: await describeChange(checkout, 'HEAD^'),
    message,
    kind,
  });
  return { faults: faults.join('\n'), warnings: warnings.join('\n') };
}
const drift = (before, after, message) => driftIn(tempRepo(before), after, message);
const CLEAN = { faults: '', warnings: '' };

describe('leftovers', () => {
  it('names each with its place', async () => {
    const { faults, warnings } = await drift(
      { 'old.test.js': "it('adds', () => {});\n" },
      {
        'a b.js': 'const a = 1;\ndebugger;\nconsole.log(a);\n',
        'b.py': 'print("DEBUG", a)\n',
        'c.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n',
        'new.test.js': "it.only('adds', () => {});\nit.skip('later', () => {});\n",
        'old.test.js': "it.skip('adds', () => {});\n",
        'repro.py': 'a = 1\n',
        'src/a.js.orig': 'a\n',
      },
    );
    for (const place of [
      'a b.js:2',
      'b.py:1',
      'c.txt:1',
      'new.test.js:1',
      'old.test.js:1',
      'repro.py',
      'src/a.js.orig',
    ]) {
      expect(faults).toContain(place);
    }
    expect(warnings).toMatch(/skipped.*new.test.js:2.*\n.*prints.*a b.js:3/);
  });

  it('lets be what is quoted, a fixture, or the habit of its file', async () => {
    const after = {
      'report.py': 'print(1)\nprint(2)\n',
      'rule.test.js': "const code = `\ndebugger;\nit.only('a', f);\n`;\n// console.log('DEBUG')\n",
      'test/fixtures/a.orig': '<<<<<<< HEAD\n',
      'docs/merging.md': 'Title\n=======\n<<<<<<< HEAD\n>>>>>>> feature\n',
      'test/test_model.py': 'fit(data)\n',
    };
    expect(await drift({ 'report.py': 'print(1)\n' }, after)).toEqual(CLEAN);
  });
});

describe('formatting', () => {
  const source = (line) => Array.from({ length: 100 }, (_, n) => `${line(n) || `a${n} = ${n};`}\n`).join('');
  const before = { 'a.js': source(() => '') };

  it('refuses a file that a formatter ran over', async () => {
    const after = source((n) => (n === 0 ? 'fixed();' : n % 15 === 0 && `a${n}=${n};`));
    expect((await drift(before, { 'a.js': after })).faults).toMatch(/reformatted[\s\S]*a.js:16/);
    expect((await driftIn(tempRepo(before), { 'a.js': after }, 'Format', 'chore')).faults).toBe('');
  });

  it('only warns of one far line, and says nothing of a near one', async () => {
    const after = source((n) => (n === 0 ? 'fixed();' : [3, 60].includes(n) && `a${n}=${n};`));
    expect(await drift(before, { 'a.js': after })).toEqual({
      faults: '',
      warnings: expect.stringMatching(/See a.js:61$/),
    });
  });

  it('refuses changed line endings, and accepts a file that keeps its CRLF', async () => {
    const fixed = source((n) => n === 99 && 'fixed();').replaceAll('\n', '\r\n');
    expect((await drift(before, { 'a.js': fixed })).faults).toContain('Line endings');
    expect(await drift({ 'a.js': before['a.js'].replaceAll('\n', '\r\n') }, { 'a.js': fixed })).toEqual(CLEAN);
  });

  it('warns of a changed mode', async () => {
    const dir = tempRepo(before);
    chmodSync(`${dir}/a.js`, 0o755);
    expect((await driftIn(dir, {})).warnings).toMatch(/executable bit.*a.js/);
  });
});

describe('the changelog', () => {
  const fix = (n) => ({ 'a.py': `a = ${n}\n`, 'test_a.py': `b = ${n}\n` });
  const history = (entry) => {
    const dir = tempRepo({ 'changelog.d/README.md': 'Fragments\n' });
    for (const n of [1, 2, 3, 4, 5]) commitFiles(dir, { ...fix(n), ...entry(n) });
    return dir;
  };

  it('needs a fragment where like changes have one', async () => {
    const dir = history((n) => ({ [`changelog.d/${n}.bugfix.md`]: 'Fixed.\n' }));
    expect(await driftIn(dir, { ...fix(6), 'changelog.d/6.bugfix.md': 'Fixed.\n' })).toEqual(CLEAN);
    expect(await driftIn(dir, { 'README.md': 'Words\n' })).toEqual(CLEAN);
    expect((await driftIn(dir, fix(7))).faults).toContain('changelog.d/6.bugfix.md');
    expect((await driftIn(dir, fix(8), 'Tidy', 'refactor')).faults).toBe('');
  });

  it('needs none where the folder is unused, and only warns of a single file', async () => {
    expect(
      await driftIn(
        history(() => ({})),
        fix(6),
      ),
    ).toEqual(CLEAN);
    const single = await driftIn(
      history((n) => ({ 'CHANGES.rst': `${n}\n` })),
      fix(6),
    );
    expect(single).toEqual({ faults: '', warnings: expect.stringContaining('CHANGES.rst') });
  });
});

describe('the commit message', () => {
  const said = (message) => drift({ 'a.js': 'sumAll();\noldWay();\n' }, { 'a.js': 'sumAll();\nnewWay();\n' }, message);

  it('may name what the change and the repo hold', async () => {
    expect(
      await said('Rename oldWay to newWay\n\nOn Node.js, `Totals.sumAll()` in `a.js` adds `sumAll` twice.'),
    ).toEqual(CLEAN);
  });

  it('may not tell of code that has left the change', async () => {
    expect((await said('Fix the total\n\nAdd a `clampTotal` helper.')).faults).toContain('clampTotal');
    expect(await said('Fix the total with clampTotal')).toEqual({
      faults: '',
      warnings: expect.stringContaining('clampTotal'),
    });
  });
});
