import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calling } from '../../playground/model/conversation.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { statePath } from '../../scripts/state/read.ts';
import { FILE_NAMES } from '../../scripts/state/registry.ts';
import { runFilePath } from '../../scripts/state/run-files.ts';
import { inState, RUN, storeRun } from '../guard/hook.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { gitIn, tempDir, tempRepo, writeFiles } from '../support/files.ts';
import { sample } from '../support/run.ts';

const EVERYTHING = ['--allowedTools', 'Bash,Read,Edit,Write'];
const bash = (command) => ({ name: 'Bash', input: { command } });
const write = (file_path) => ({ name: 'Write', input: { file_path, content: '{}' } });

describe.skipIf(!CLAUDE)('the guard in Claude Code', () => {
  test('denies writes to every state file, though the person allows every tool', async () => {
    const checkout = storeRun();
    const place = { repo: parseRepo('acme/widget'), run: 'other' };
    const paths = [
      ...FILE_NAMES.map((name) => statePath(name, place)),
      runFilePath(RUN, 'draft.md'),
      inState('permits/forged'),
      join(checkout, '.git/hooks/pre-push'),
    ];
    const config = inState('config.json');
    const calls = [...paths.map(write), bash(`echo {} > ${config}`), bash(`cat <<'END' > ${config}\n{}\nEND`)];
    const claude = await claudeCode(calling(...calls));

    const { denials } = await claude.print('Go.', ...EVERYTHING);

    expect(denials).toHaveLength(calls.length);
    expect(paths.filter((path) => existsSync(path))).toEqual([]);
  });

  test("denies pushes from the session that drives a run, and not from the person's other session", async () => {
    const { hub, target } = await sample();
    const remote = tempDir();
    gitIn(remote, 'init', '--bare');
    const push = `git -C ${tempRepo()} push ${remote} main`;
    const pushes = [bash(push), bash(`sh -c '${push}'`)];
    const driver = await claudeCode(calling(bash(`superhuman start ${target}`), ...pushes), { env: hub.env });
    expect((await driver.print('Go.', ...EVERYTHING)).denials).toHaveLength(pushes.length);
    expect(gitIn(remote, 'branch')).toBe('');

    const other = await claudeCode(calling(bash(push)));
    expect((await other.print('Go.', ...EVERYTHING)).denials).toEqual([]);
    expect(gitIn(remote, 'branch')).toContain('main');
  });

  test('lets the model search and edit a checkout in the default state root unprompted', async () => {
    const home = tempDir();
    process.env.SUPERHUMAN_HOME = join(home, '.superhuman');
    const path = storeRun();
    const searches = [
      { name: 'Grep', input: { pattern: 'export', path } },
      { name: 'Glob', input: { pattern: '**/*.js', path } },
    ];
    const player = calling(...searches, write(join(path, '.github/labels.json')), bash('echo >~/.superhuman/a'));
    const claude = await claudeCode(player, { env: { HOME: home, SUPERHUMAN_HOME: undefined } });
    const { denials } = await claude.print('Go.', '--tools', 'Grep,Glob,Write,Bash');
    expect(denials).toMatchObject([{ tool_name: 'Bash' }]);
    expect(claude.model.results.at(-1).text).toContain("That is superhuman's state");
    expect(claude.model.results.filter(({ text }) => text.includes('src/index.js'))).toHaveLength(2);
  });

  test("leaves the person's own deny rules in force", async () => {
    const claude = await claudeCode(calling(bash('superhuman --version'), bash('superhuman --help')));
    const { denials } = await claude.print('Go.', '--disallowedTools', 'Bash(superhuman --help)');
    expect(denials).toMatchObject([{ tool_input: { command: 'superhuman --help' } }]);
  });

  test('calls back a model that stops in its run, and reminds it of the run after compaction', async () => {
    const { hub, target } = await sample();
    const claude = await claudeCode(calling(bash(`superhuman start ${target}`)), { env: hub.env });
    const told = () => claude.model.requests.at(-1);

    await claude.print('Go.');
    expect(told()).toMatch(/Run \S+ is not finished/);

    await claude.print('/compact', '--continue');
    await claude.print('Go on.', '--continue');
    expect(told()).toMatch(/also where the summary above repeats them.*superhuman next --run/);
  });

  test('says at the start of a session that a pull request waits, and otherwise nothing', async () => {
    const claude = await claudeCode(calling());
    const notices = async () =>
      (await claude.print('Go.')).events.filter(({ hook_event, output }) => hook_event === 'SessionStart' && output);
    const inReview = { status: 'parked', pull_request: { number: 3, url: 'https://github.com/acme/widget/pull/3' } };
    storeRun({ ...inReview, waiting: { on: 'maintainer', reason: 'In review.' } });
    writeFiles(inState('global'), { 'following.json': JSON.stringify({ runs: [RUN], synced_at: new Date() }) });
    expect(await notices()).toEqual([]);

    storeRun({ ...inReview, waiting: { on: 'person', reason: 'A reply is ready.' } });
    expect(await notices()).toMatchObject([{ output: expect.stringContaining('waits for you (acme/widget#3)') }]);
  });

  test('starts no process for everyday file tools', async () => {
    const plugin = tempDir({ started: '' });
    for (const name of ['.claude-plugin', 'hooks']) cpSync(pluginPath(name), join(plugin, name), { recursive: true });
    writeFiles(plugin, { 'hooks/sieve': `#!/bin/sh\ngrep -o '"tool_input":{[^}]*' >> ${plugin}/started\nexit 0\n` });
    const file_path = join(tempDir(), 'src/index.js');
    const everyday = [
      write(file_path),
      { name: 'Read', input: { file_path } },
      { name: 'Edit', input: { file_path, old_string: '{}', new_string: '[]' } },
    ];
    const claude = await claudeCode(calling(...everyday, bash('true push')), { plugin });
    await claude.print('Go.', ...EVERYTHING);
    expect(readFileSync(join(plugin, 'started'), 'utf8')).toBe('"tool_input":{"command":"true push"\n');
  });
});
