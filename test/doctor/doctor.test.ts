import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkToken } from '../../scripts/doctor/doctor.ts';
import { checkStateRoot } from '../../scripts/doctor/files.ts';
import { findingOf } from '../../scripts/doctor/finding.ts';
import { checkClaudeCode, checkGit, checkIdentity, checkNode } from '../../scripts/doctor/programs.ts';
import { readPluginFile } from '../../scripts/lib/plugin.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { superhuman } from '../support/cli.ts';
import { tempDir, writeFiles } from '../support/files.ts';
import { standIn } from '../support/github.ts';

const PINNED = JSON.parse(readPluginFile('test/claude/binary/package.json')).dependencies['@anthropic-ai/claude-code'];

/** A folder with scripts that stand in for programs. */
function programs(scripts) {
  const bin = tempDir(
    Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(bin, name), 0o755);
  return bin;
}

/** The machine's own Claude Code and gh are shadowed. */
function doctor(args, env = {}) {
  const bin = programs({ claude: `echo '${PINNED} (Claude Code)'`, gh: 'exit 1' });
  return superhuman(['doctor', ...args], { env: { PATH: bin + delimiter + process.env.PATH, ...env } });
}

async function findingWith(env, check) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return findingOf('', check).finally(() => vi.unstubAllEnvs());
}

const byCheck = ({ findings }) => Object.fromEntries(findings.map((finding) => [finding.check, finding]));

test('a ready machine passes, nothing is created or written, and the token is not shown', async () => {
  const hub = await standIn();

  const { json, exitCode, stdout } = await doctor(['--json']);

  const { sandbox, ...others } = byCheck(json);
  expect(Object.values(others).filter(({ status }) => status === 'failed')).toEqual([]);
  expect(others).toMatchObject({ token: { status: 'ok' }, claude: { status: 'ok' }, identity: { status: 'ok' } });
  expect(exitCode).toBe(sandbox.status === 'ok' ? 0 : 3);
  expect(existsSync(stateRoot())).toBe(false);
  expect(hub.writes()).toEqual([]);
  expect(stdout).not.toContain(hub.env.GH_TOKEN);
});

test('every fault is listed with its fix, damaged files stay as they are, and no login gives 4', async () => {
  const files = {
    'config.json': '{"publish": "always"}',
    'preferences.md': '## Filters\nlanguags: go\n',
    'global/repo_cooldown.json': '{',
    'global/.superhuman.tmp': 'left by a killed writer',
  };
  writeFiles(stateRoot(), files);
  utimesSync(join(stateRoot(), 'global/.superhuman.tmp'), 0, 0);
  const before = readdirSync(stateRoot(), { recursive: true });

  const { stdout, exitCode } = await doctor([]);

  expect(exitCode).toBe(4);
  expect(stdout).toMatch(/FAILED +token +You are not logged in.*\n +Run `gh auth login`/);
  expect(stdout).toMatch(/FAILED +preferences .*languags/);
  expect(stdout).toMatch(/FAILED +files .*config\.json.*repo_cooldown\.json/);
  expect(readdirSync(stateRoot(), { recursive: true })).toEqual(before);
  for (const [path, text] of Object.entries(files)) expect(readFileSync(join(stateRoot(), path), 'utf8')).toBe(text);
});

test.each([
  [['public_repo', 'workflow'], { status: 'ok' }],
  [['repo', 'read:org'], { status: 'warning', fix: expect.stringContaining('Add workflow') }],
  [['repo:status', 'workflow'], { status: 'failed', kind: 'unauthenticated' }],
  [[], { status: 'failed', detail: expect.stringContaining('public_repo') }],
  [undefined, { status: 'failed', detail: expect.stringContaining('fine-grained') }],
])('a token with the scopes %j is judged by what it can do', async (scopes, expected) => {
  const hub = await standIn();
  hub.world.scopes = scopes;
  expect(await findingOf('', checkToken)).toMatchObject(expected);
});

test("gh's token is fixed with gh, and one that GitHub rejects fails", async () => {
  const hub = await standIn();
  hub.world.scopes = ['repo'];
  const PATH = programs({ gh: `echo ${hub.env.GH_TOKEN}` });

  expect((await findingWith({ PATH, GH_TOKEN: '' }, checkToken)).fix).toBe('Run `gh auth refresh -s workflow`.');
  expect(await findingWith({ GH_TOKEN: 'expired' }, checkToken)).toMatchObject({ kind: 'unauthenticated' });
});

test.each([
  ['20.9.0', 'failed'],
  ['20.20.0', 'ok'],
  ['100.0.0', 'ok'],
])('Node %s is %s', async (version, status) => {
  expect((await findingOf('', () => checkNode(version))).status).toBe(status);
});

test.each([
  [{ git: 'echo git version 2.9.5' }, checkGit, 'failed'],
  [{ git: "echo 'git version 2.39.3 (Apple Git-146)'" }, checkGit, 'ok'],
  [{}, checkGit, 'failed'],
  [{ claude: `echo ${PINNED.replace(/\d+$/, (patch) => patch - 1)}` }, checkClaudeCode, 'warning'],
  [{ claude: 'exit 1' }, checkClaudeCode, 'warning'],
  [{}, checkClaudeCode, 'warning'],
])('with only the programs %j, the version is judged', async (scripts, check, status) => {
  expect((await findingWith({ PATH: programs(scripts) }, check)).status).toBe(status);
});

test('a missing git identity says what commits will show instead', async () => {
  expect(await findingWith({ GIT_AUTHOR_NAME: 'contributor' }, checkIdentity)).toMatchObject({
    status: 'warning',
    detail: 'Commits will show contributor and your GitHub noreply address.',
    fix: 'To choose, run `git config --global user.email ADDRESS`.',
  });
});

test('a state root below a file fails, and one that others can open is flagged', async () => {
  const SUPERHUMAN_HOME = join(tempDir({ file: '' }), 'file/home');
  expect((await findingWith({ SUPERHUMAN_HOME }, checkStateRoot)).detail).toMatch(/file is not a folder/);
  mkdirSync(stateRoot());
  chmodSync(stateRoot(), 0o755);
  expect((await findingOf('', checkStateRoot)).status).toBe('warning');
});
