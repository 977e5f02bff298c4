import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect } from 'vitest';

// Every test file gets its own temp folder and every test its own state root. None sees the person's accounts.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'sh-')));
const original = { ...process.env };

// The watcher starts the first `claude` on the PATH, and a developer's own is logged in.
const stubs = join(scratch, 'stubs');
mkdirSync(stubs);
writeFileSync(join(stubs, 'claude'), '#!/bin/sh\necho "This test has no claude." >&2\nexit 127\n', { mode: 0o755 });

for (const name of Object.keys(process.env)) {
  if (/^(GH_|GITHUB_|GIT_(?!SSL)|AI_AGENT|CLAUDE|ANTHROPIC|SUPERHUMAN|NO_COLOR|FORCE_COLOR)/.test(name))
    delete process.env[name];
}
Object.assign(process.env, {
  PATH: `${stubs}${delimiter}${process.env.PATH}`,
  TMPDIR: scratch,
  SUPERHUMAN_HOME: join(scratch, 'home'),
  CLAUDE_CONFIG_DIR: join(scratch, 'claude'),
  GH_CONFIG_DIR: join(scratch, 'gh'),
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  // Nothing listens here, so a test that forgets the stand-in fails instead of reaching GitHub.
  GITHUB_API_URL: 'http://127.0.0.1:9',
  GITHUB_SERVER_URL: 'http://127.0.0.1:9',
});

beforeEach(() => {
  process.env.SUPERHUMAN_HOME = join(mkdtempSync(join(scratch, 'state-')), 'home');
});

const undeclared = new Set();
const noteUndeclared = ({ name, message }) => name === 'UndeclaredFact' && undeclared.add(message);
process.on('warning', noteUndeclared);

afterEach(() => {
  const messages = [...undeclared];
  undeclared.clear();
  expect(messages).toEqual([]);
});

afterAll(() => {
  // The next file runs in this process too.
  process.off('warning', noteUndeclared);
  for (const name of Object.keys(process.env)) if (!(name in original)) delete process.env[name];
  Object.assign(process.env, original);
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
