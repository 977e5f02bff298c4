import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { globToRegex } from '@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-utils.js';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { foldersToList, keychainEdits, withOwnTemp } from '../../scripts/exec/sandbox/seatbelt.ts';
import { tempDir } from '../support/files.ts';

test("mktemp, as macOS spells it, uses the command's own temporary folder", async () => {
  const scratch = tempDir();
  const env = withOwnTemp({ PATH: process.env.PATH, TMPDIR: scratch }, scratch);
  const { stdout } = await execa('sh', ['-c', 'mktemp; mktemp -dt name'], { env });
  const [file, folder] = stdout.split('\n');
  expect([dirname(file), folder.startsWith(join(scratch, 'name.'))]).toEqual([scratch, true]);
  expect([statSync(file).isFile(), statSync(folder).isDirectory()]).toEqual([true, true]);
});

test('a Bun project may list the folders above it, and read nothing in them', () => {
  const home = tempDir({ 'clones/a/bun.lock': '', 'clones/b/package.json': '' });
  const patterns = foldersToList(join(home, 'clones/a')).map((glob) => new RegExp(globToRegex(glob)));
  const isOpen = (path) => patterns.some((pattern) => pattern.test(join(home, path)));
  expect(['.', 'clones', '.ssh', 'clones/b'].map(isOpen)).toEqual([true, true, false, false]);
  expect(foldersToList(join(home, 'clones/b'))).toEqual([]);
});

test("the library's profile names the keychain's services once each, so our edits take them out", () => {
  const line = wrapCommandWithSandboxMacOS({ command: 'true', needsNetworkRestriction: true });
  const servicesIn = (text) => text.match(/com\.apple\.security[\w.]*/gi) ?? [];
  const edited = keychainEdits(false).reduce((text, edit) => text.replace(...edit), line);
  expect([servicesIn(line).length, servicesIn(edited)]).toEqual([2, []]);
});
