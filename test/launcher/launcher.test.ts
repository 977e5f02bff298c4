import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { tempDir, writeFiles } from '../support/files.ts';

const greeting = (words) => `export const define = (command) => command.action(() => console.log('${words}'));`;

/** A copy of the plugin with one small verb, at a path with a space. */
function copyOfPlugin({ withPackages = true } = {}) {
  const root = join(tempDir(), 'my plugin');
  const parts = [
    'bin',
    'package.json',
    'package-lock.json',
    'scripts/launcher',
    'scripts/lib',
    'scripts/state',
    'scripts/cli/io.ts',
    'scripts/cli/program.ts',
  ];
  for (const part of parts) cpSync(pluginPath(part), join(root, part), { recursive: true });
  writeFiles(root, { 'scripts/cli/verbs/greet.ts': greeting('hello') });
  if (withPackages) symlinkSync(pluginPath('node_modules'), join(root, 'node_modules'));
  const userCache = tempDir();
  const run = (args = ['greet'], env = {}) =>
    execa(join(root, 'bin/superhuman'), args, { reject: false, env: { XDG_CACHE_HOME: userCache, ...env } });
  return { root, userCache, run, bundle: join(root, '.cache/greet.bundle') };
}

/** Stands in for npm: notes how it was called, then runs `script` in the plugin's folder. */
function scriptedNpm(script) {
  const bin = tempDir({ npm: `#!/bin/sh\necho "$*" >> "$(dirname "$0")/calls"\n${script}\n` });
  chmodSync(join(bin, 'npm'), 0o755);
  return { env: { PATH: bin + delimiter + process.env.PATH }, calls: () => readFileSync(join(bin, 'calls'), 'utf8') };
}

const INSTALL = `sleep 0.3; ln -s '${pluginPath('node_modules')}' node_modules`;

function writeManifests(root, versions) {
  for (const [name, version] of Object.entries(versions)) {
    writeFiles(root, { [`node_modules/${name}/package.json`]: JSON.stringify({ version }) });
  }
}

test('without Node, it says what to install', async () => {
  const { exitCode, stderr } = await execa(pluginPath('bin/superhuman'), { env: { PATH: tempDir() }, reject: false });
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/needs Node 20\.20 or newer.*Install it/s)]);
});

test('several first uses at once all work and leave no drafts', async () => {
  const { root, run } = copyOfPlugin();

  const results = await Promise.all(Array.from({ length: 6 }, () => run()));

  expect(results.map(({ stdout }) => stdout)).toEqual(Array(6).fill('hello'));
  expect(readdirSync(join(root, '.cache')).sort()).toEqual(['greet.bundle', 'greet.bundle.v8']);
});

test('the bundle is kept until a source changes, even to a text of the same length', async () => {
  const { root, run, bundle } = copyOfPlugin();
  await run();
  const built = statSync(bundle).ino;

  await run();
  expect(statSync(bundle).ino).toBe(built);
  writeFiles(root, { 'scripts/cli/verbs/greet.ts': greeting('howdy') });
  expect((await run()).stdout).toBe('howdy');
});

test('a new verb appears in the help', async () => {
  const { root, run } = copyOfPlugin();
  await run(['--help']);
  writeFiles(root, { 'scripts/cli/verbs/wave.ts': greeting('bye') });
  expect((await run(['--help'])).stdout).toContain('wave');
});

test.each([
  ['its start', (text) => text.slice(0, 10)],
  ['most of its code', (text) => text.slice(0, -100)],
])('a bundle of which a crash left only %s is built again', async (_, cut) => {
  const { root, run, bundle } = copyOfPlugin();
  await run();
  writeFiles(root, { '.cache/greet.bundle': cut(readFileSync(bundle, 'utf8')) });
  expect((await run()).stdout).toBe('hello');
});

test("a plugin whose folder cannot be written uses the person's cache", async () => {
  const { root, userCache, run } = copyOfPlugin();
  // Unlike a mode, a file in the folder's place stops root too.
  writeFiles(root, { '.cache': '' });

  expect((await run()).stdout).toBe('hello');
  expect(readdirSync(userCache, { recursive: true }).join()).toContain('greet.bundle');
  expect((await run(['greet'], { XDG_CACHE_HOME: join(root, '.cache') })).stdout).toBe('hello');
});

test('a source that does not compile is named, without a stack', async () => {
  const { root, run } = copyOfPlugin();
  appendFileSync(join(root, 'scripts/cli/verbs/greet.ts'), '{');

  const { exitCode, stderr } = await run();

  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: expect.stringContaining('greet.ts') });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('missing packages are installed once for several first uses, without their scripts', async () => {
  const { run } = copyOfPlugin({ withPackages: false });
  const npm = scriptedNpm(INSTALL);

  const results = await Promise.all(Array.from({ length: 4 }, () => run(['greet'], npm.env)));

  expect(results.map(({ stdout }) => stdout)).toEqual(Array(4).fill('hello'));
  expect(npm.calls()).toBe('ci --ignore-scripts --omit=dev\n');
});

test('an install that was killed is started afresh', async () => {
  const { root, run } = copyOfPlugin({ withPackages: false });
  const { pid } = spawnSync('true');
  writeFiles(root, { '.cache/installing': String(pid), 'node_modules/esbuild/package.json': '{}' });

  expect((await run(['greet'], scriptedNpm(INSTALL).env)).stdout).toBe('hello');
});

test('packages that an install by Claude Code left half unpacked are installed again', async () => {
  const { root, run } = copyOfPlugin({ withPackages: false });
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  writeManifests(root, dependencies);

  expect((await run(['greet'], scriptedNpm(`rm -r node_modules; ${INSTALL}`).env)).stdout).toBe('hello');
});

test("an earlier release's packages are replaced when a session starts, which does not wait for it", async () => {
  const { root } = copyOfPlugin({ withPackages: false });
  cpSync(pluginPath('hooks'), join(root, 'hooks'), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  writeManifests(root, { ...dependencies, yaml: '1.0.0' });
  writeFiles(root, { 'node_modules/.bin/yaml': '' });
  const npm = scriptedNpm(`until [ -f started ]; do sleep 0.1; done; rm -r node_modules; ${INSTALL}`);

  const env = { ...npm.env, SUPERHUMAN_HOME: tempDir() };
  await execa(join(root, 'hooks/sieve'), { input: '{"hook_event_name":"SessionStart"}', env });
  writeFiles(root, { started: '' });

  await expect.poll(() => existsSync(join(root, '.cache/all.bundle.v8')), { timeout: 60_000 }).toBe(true);
  expect(npm.calls()).toBe('ci --ignore-scripts --omit=dev\n');
});

test('what a process compiles after an update of its folder is not used by the new release', async () => {
  const { root, run } = copyOfPlugin();
  const verb = `import { appendFileSync } from 'node:fs';
    import { compiledOnce } from '../../lib/cache.ts';
    import { pluginPath } from '../../lib/plugin.ts';
    export const define = (command) => command.action(() => {
      if (process.env.RELEASE === 'old') appendFileSync(pluginPath('package.json'), ' ');
      console.log(compiledOnce('graph', 'the new graph', () => process.env.RELEASE));
    });`;
  writeFiles(root, { 'scripts/cli/verbs/greet.ts': verb });

  expect((await run(['greet'], { RELEASE: 'old' })).stdout).toBe('old');
  expect((await run(['greet'], { RELEASE: 'new' })).stdout).toBe('new');
});

test('an install that fails says what to run by hand', async () => {
  const { root, run } = copyOfPlugin({ withPackages: false });

  const { exitCode, stderr } = await run(['greet'], scriptedNpm('exit 1').env);

  expect(exitCode).toBe(1);
  expect(stderr).toContain(`Run \`npm ci --ignore-scripts --omit=dev\` in ${root}`);
  expect(existsSync(join(root, '.cache/installing'))).toBe(false);
});

test('missing packages in a folder that cannot be written are reported', async () => {
  const { root, run } = copyOfPlugin({ withPackages: false });
  writeFiles(root, { '.cache': '' });
  expect((await run(['greet'], scriptedNpm('exit 1').env)).stderr).toContain("the plugin's folder cannot be written");
});

test('the large verbs share one bundle, and each loads only its own code', async () => {
  const { root, run } = copyOfPlugin();
  const announcing = (name) => `console.log('loaded ${name}'); ${greeting(name)}`;
  writeFiles(root, { 'scripts/cli/verbs/next.ts': announcing('next'), 'scripts/cli/verbs/run.ts': announcing('run') });

  expect((await run(['next'])).stdout).toBe('loaded next\nnext');
  expect((await run(['run'])).stdout).toBe('loaded run\nrun');
  expect(readdirSync(join(root, '.cache')).filter((name) => name.endsWith('.bundle'))).toEqual(['all.bundle']);
});
