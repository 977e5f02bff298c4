import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitMessages, describeChange, patchOf } from '../../scripts/git/change.ts';
import { commitAll } from '../../scripts/git/commit.ts';
import { git } from '../../scripts/git/git.ts';
import { identityOf } from '../../scripts/git/identity.ts';
import { editedLargeFiles } from '../../scripts/git/large-files.ts';
import { abortMerge, mergeRef } from '../../scripts/git/merge.ts';
import { uncommittedPaths } from '../../scripts/git/status.ts';
import { unpublishedIn } from '../../scripts/git/unpublished.ts';
import { commitFiles, gitIn, tempRepo, writeFiles } from '../support/files.ts';

const identity = { name: 'Person', email: 'person@example.com' };
/** Nothing is fetched from it, since these repos hold every blob. */
const origin = { url: 'http://127.0.0.1:9/acme/widget.git', token: 'unused' };
const HAS_HOOK_SETTINGS = gitIn('.', 'help', '--config').includes('hook.<');
const TEXT = 'one\ntwo\nthree\n';

function onBranch(files = { 'a.txt': TEXT }) {
  const dir = tempRepo(files);
  gitIn(dir, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  gitIn(dir, 'switch', '--create', 'fix');
  return dir;
}

describe('a change', () => {
  test('that only renames has a file and no changed line', async () => {
    const dir = onBranch();
    commitFiles(dir, { 'a.txt': null, 'new dir/é.txt': TEXT }, 'Move it');
    const change = await describeChange(dir, 'main');
    expect(change).toMatchObject({
      files: [{ status: 'renamed', oldPath: 'a.txt', path: 'new dir/é.txt' }],
      changedLines: 0,
    });
    expect(await patchOf(dir, change)).toContain('rename to new dir/é.txt');
    expect(await commitMessages(dir, change)).toEqual(['Move it']);
  });

  test("is counted whatever its files are called and whatever the person's diff settings", async () => {
    const dir = onBranch({ 'a.txt': TEXT, 'gone.txt': 'x\n' });
    gitIn(dir, 'config', 'diff.noprefix', 'true');
    gitIn(dir, 'config', 'diff.external', 'false');
    commitFiles(dir, { ':odd\tname': 'y\n', 'a.txt': 'one\n', 'gone.txt': null, 'logo.png': '\0\u0001' });
    const change = await describeChange(dir, 'main');
    expect(change.files).toMatchObject([
      { path: ':odd\tname', status: 'added', added: 1 },
      { path: 'a.txt', status: 'modified', removed: 2 },
      { path: 'gone.txt', status: 'deleted' },
      { path: 'logo.png', binary: true },
    ]);
    expect(await patchOf(dir, change, ['a.txt'])).toContain('+++ b/a.txt');
  });
});

describe('a commit', () => {
  test('takes the whole tree as the person, and keeps lines that start with #', async () => {
    const dir = onBranch({ 'a.txt': TEXT, 'lib/x.js': 'x', '.gitignore': 'out\n' });
    rmSync(join(dir, 'lib'), { recursive: true });
    writeFiles(dir, { lib: 'now a file', 'a.txt': null, '-n.txt': 'new', out: 'ignored' });

    const head = await commitAll(dir, { message: 'Fix\n\n#12 was wrong', identity });

    expect(gitIn(dir, 'ls-tree', '-r', '--name-only', head)).toBe('-n.txt\n.gitignore\nlib');
    expect(gitIn(dir, 'log', '-1', '--format=%ae %ce %B')).toBe(
      'person@example.com person@example.com Fix\n\n#12 was wrong',
    );
    expect(await uncommittedPaths(dir)).toEqual([]);
  });

  test("amends our own commit, never upstream's, and stays when nothing changed", async () => {
    const dir = onBranch();
    const amend = (message) => commitAll(dir, { message, identity, amend: true });
    writeFiles(dir, { 'a.txt': 'first\n' });
    const first = await amend('Fix');
    expect(await amend('Fix')).toBe(first);
    await amend('Fix it well');
    expect(gitIn(dir, 'log', '--format=%s')).toBe('Fix it well\nStart');
  });

  test('clears the lock that a killed git left', async () => {
    const dir = onBranch();
    writeFiles(dir, { '.git/index.lock': '', 'a.txt': 'fixed\n' });
    utimesSync(join(dir, '.git/index.lock'), 0, 0);
    await commitAll(dir, { message: 'Fix', identity });
    expect(gitIn(dir, 'show', 'HEAD:a.txt')).toBe('fixed');
  });

  test('that cannot be signed says so', async () => {
    const dir = onBranch();
    gitIn(dir, 'config', 'commit.gpgSign', 'true');
    gitIn(dir, 'config', 'gpg.program', 'false');
    writeFiles(dir, { 'a.txt': 'fixed\n' });
    await expect(commitAll(dir, { message: 'Fix', identity })).rejects.toThrow('signing failed');
  });

  test("turns each of the person's hooks off by its name, as Git 2.54 needs", async () => {
    const dir = onBranch();
    gitIn(dir, 'config', 'hook.My.odd=name.event', 'post-commit');
    expect(await git(dir, ['config', 'hook.My.odd=name.enabled'])).toBe('false');
  });

  test('would miss an edited or removed LFS file, which is told from a fetched or an unfetched one', async () => {
    const pointer = `version 1\noid sha256:${createHash('sha256').update('large').digest('hex')}\nsize 5\n`;
    const names = ['edited é.bin', 'fetched.bin', 'removed.bin', 'unfetched.bin'];
    const pointers = Object.fromEntries(names.map((name) => [name, pointer]));
    const dir = onBranch({ '.gitattributes': '*.bin filter=lfs -diff\n', ...pointers });
    gitIn(dir, 'update-index', '--skip-worktree', ...names);
    writeFiles(dir, { 'edited é.bin': 'LARGE', 'fetched.bin': 'large' });
    rmSync(join(dir, 'removed.bin'));
    expect(await editedLargeFiles(dir)).toEqual(['edited é.bin', 'removed.bin']);
  });

  test.skipIf(!HAS_HOOK_SETTINGS)('starts no hook that a setting names', async () => {
    const dir = onBranch();
    gitIn(dir, 'config', 'hook.lint.command', 'touch ran #');
    for (const event of ['pre-commit', 'post-commit', 'reference-transaction', 'post-index-change']) {
      gitIn(dir, 'config', '--add', 'hook.lint.event', event);
    }
    writeFiles(dir, { 'a.txt': 'fixed\n' });
    await commitAll(dir, { message: 'Fix', identity });
    expect(existsSync(join(dir, 'ran'))).toBe(false);
  });

  test("is made under the person's git identity, or else GitHub's noreply address", async () => {
    const dir = onBranch();
    const ask = () => identityOf(dir, { login: 'someone', name: null, databaseId: 7 }, 'https://github.com');
    expect(await ask()).toEqual({ name: 'someone', email: '7+someone@users.noreply.github.com' });
    gitIn(dir, 'config', 'user.email', 'me@example.com');
    expect((await ask()).email).toBe('me@example.com');
  });
});

describe('a merge that conflicts', () => {
  async function conflicted() {
    const dir = onBranch();
    const ours = commitFiles(dir, { 'a.txt': 'ours\n' });
    gitIn(dir, 'switch', 'main');
    gitIn(dir, 'update-ref', 'refs/remotes/origin/main', commitFiles(dir, { 'a.txt': 'theirs\n', 'b.txt': 'b\n' }));
    gitIn(dir, 'switch', 'fix');
    const merge = await mergeRef(dir, origin, { ref: 'main', message: 'Merge', identity });
    expect(merge).toEqual({ merged: false, conflicts: ['a.txt'] });
    return { dir, ours };
  }

  test('is committed once its markers are gone, and publishes only what it adds to both sides', async () => {
    const { dir, ours } = await conflicted();
    await expect(commitAll(dir, { message: 'Merge', identity })).rejects.toThrow('Conflict markers remain in a.txt');
    writeFiles(dir, { 'a.txt': 'both\n' });
    const head = await commitAll(dir, { message: 'Merge', identity });
    expect(await unpublishedIn(dir, head)).toMatchObject({
      addedFiles: [],
      addedLines: [
        { commit: ours, path: 'a.txt', lines: ['ours'] },
        { commit: head, path: 'a.txt', lines: ['both'] },
      ],
    });
  });

  test('can be undone', async () => {
    const { dir } = await conflicted();
    await abortMerge(dir);
    expect(readFileSync(join(dir, 'a.txt'), 'utf8')).toBe('ours\n');
    expect(await uncommittedPaths(dir)).toEqual([]);
  });
});
