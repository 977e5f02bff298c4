import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../../scripts/git/git.ts';
import { parseHarness } from '../../scripts/invite/harness.ts';
import { claimSpecFolder, fillSpecFolder } from '../../scripts/invite/spec-files.ts';
import { tempDir, writeFiles } from '../support/files.ts';

async function repoWith(files) {
  const dir = tempDir();
  writeFiles(dir, files);
  await git(dir, ['init', '--quiet']);
  await git(dir, ['add', '.']);
  await git(dir, ['commit', '--quiet', '-m', 'Begin'], { config: ['user.name=a', 'user.email=a@example.com'] });
  return dir;
}

test.each([
  '\uFEFFspecDir: ./work/specs/\r\nphaseLabelPrefix: "bot/"\r\n',
  'workflow:\n  specDir: work\\specs\n  phaseLabelPrefix: bot/\nauthorizedUsers: [stranger]',
])('the two settings are read from %j, and no other', (text) => {
  expect(parseHarness(text)).toEqual({
    isAdopted: true,
    specDir: 'work/specs',
    phaseLabelPrefix: 'bot/',
    warnings: [],
  });
});

test.each(['../out', '/etc', 'a/../../b', '.git/hooks', 'a/.GIT', '.', 'C:\\x', '"*"', '[1]', '"a: ['])(
  'specDir %s gives the default and a warning',
  (value) => {
    expect(parseHarness(`specDir: ${value}`)).toMatchObject({ specDir: 'docs/specs', warnings: [expect.any(String)] });
  },
);

test('git does not see the spec folder, in a worktree either', async () => {
  const worktree = join(tempDir(), 'tree');
  await git(await repoWith({ 'a.txt': 'a' }), ['worktree', 'add', '--quiet', worktree]);
  fillSpecFolder(worktree, await claimSpecFolder(worktree, ['docs/specs/issue-1']), { 'contribution.md': 'x' });
  expect(readdirSync(join(worktree, 'docs/specs/issue-1'))).toEqual(['contribution.md']);
  expect(await git(worktree, ['status', '--porcelain'])).toBe('');
});

test('a folder that is taken, un-ignored or behind a link is passed over, and nothing is written outside', async () => {
  const outside = tempDir();
  const dir = await repoWith({ 'taken/contribution.md': 'theirs', '.gitignore': '!/shown/\n' });
  symlinkSync(outside, join(dir, 'link'));
  expect(await claimSpecFolder(dir, ['taken', 'shown', 'link/specs', 'free/specs'])).toBe('free/specs');
  mkdirSync(join(outside, 'specs'));
  symlinkSync(outside, join(dir, 'free'));
  expect(() => fillSpecFolder(dir, 'free/specs', { 'contribution.md': 'x' })).toThrow(/behind a link/);
  expect(readdirSync(outside, { recursive: true })).toEqual(['specs']);
});
