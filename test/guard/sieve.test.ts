import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { superhuman } from '../support/cli.ts';
import { tempDir, writeFiles } from '../support/files.ts';
import { inState, storeRun } from './hook.ts';

function pluginWith(...folders) {
  const plugin = tempDir();
  for (const folder of ['hooks', 'bin', ...folders])
    cpSync(pluginPath(folder), join(plugin, folder), { recursive: true });
  return plugin;
}

function sieve(plugin, command, cwd = '/push/superhuman') {
  const input = JSON.stringify({ cwd, tool_name: 'Bash', tool_input: { command } });
  return execa(join(plugin, 'hooks/sieve'), { input, reject: false });
}

test('Node starts only for a call that may concern us', async () => {
  const plugin = pluginWith();
  writeFiles(plugin, { 'bin/superhuman': "console.log('started');\n" });
  const starts = async (command) => (await sieve(plugin, command)).stdout === 'started';
  expect(await starts('superhuman start')).toBe(true);
  expect(await starts('git push')).toBe(false);
  mkdirSync(inState());
  expect(await starts('git push')).toBe(true);
  expect(await starts(`rm ${inState('config.json')}`)).toBe(true);
  expect(await starts('echo > $SUPERHUMAN_HOME/config.json')).toBe(true);
  expect(await starts('cd link && npm test')).toBe(false);
  storeRun();
  expect(await starts('cd link && npm test')).toBe(true);
});

test.each([
  ['its sources', []],
  ['its packages', ['scripts/launcher', 'package.json']],
])("a plugin without %s installs nothing, and blocks nothing but a stranger's code", async (_, folders) => {
  const plugin = pluginWith(...folders);
  const checkout = storeRun();
  expect(await sieve(plugin, 'git push')).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  expect((await sieve(plugin, `cd ${checkout} && npm test`)).exitCode).toBe(2);
  expect((await sieve(plugin, 'npm test', checkout)).exitCode).toBe(2);
  expect((await sieve(plugin, 'superhuman doctor', checkout)).exitCode).toBe(0);
  expect(existsSync(join(plugin, 'node_modules'))).toBe(false);
});

test('an event that makes no sense does not get the exit code that blocks', async () => {
  expect(await superhuman(['hook'], { input: 'not JSON' })).toMatchObject({ exitCode: 1, stdout: '' });
});

test("the guard's bundle holds no package but the shell's parser", async () => {
  await superhuman(['hook'], { input: '{}' });
  const bundle = readFileSync(pluginPath('.cache/hook.bundle'), 'utf8');
  expect(bundle).toContain('scripts/guard/main.ts');
  expect([...new Set(bundle.match(/(?<="node_modules\/)[\w@-]+(?=\/)/g))]).toEqual(['unbash']);
});
