import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setUp, takeBaseline } from '../../scripts/checks/checks.ts';
import { runCommand } from '../../scripts/exec/command.ts';
import { cloneRepo } from '../../scripts/git/clone.ts';
import { uncommittedPaths } from '../../scripts/git/status.ts';
import { withCheckTreeLock } from '../../scripts/state/run-lock.ts';
import { commitFiles, gitIn, tempDir, tempRepo, writeFiles } from '../support/files.ts';
import { configure } from '../support/run.ts';
import { hasSandbox } from '../support/sandbox.ts';
import { serve } from '../support/server.ts';
import { has, pathWith, workspaceWith } from '../support/workspace.ts';
import { check, testFile } from './support.ts';

const sandboxed = await hasSandbox();

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Serves a repo by git's plain HTTP protocol, under any name. */
function serveRepo(dir, onRequest = (_) => {}) {
  gitIn(dir, 'update-server-info');
  return serve((request, response) => {
    onRequest(request);
    try {
      response.end(readFileSync(join(dir, '.git', request.url.replace(/^.*\.git\/|\?.*/g, ''))));
    } catch {
      response.writeHead(404).end();
    }
  });
}

test("a fresh clone is clean whatever is stored, and the person's git settings do not apply to it", async () => {
  const source = tempRepo({ 'run it.bat': 'a\r\nb\r\n', 'mixed.bat': 'a\r\nb\n', 'a.txt': 'a\n' });
  writeFiles(source, { '.gitattributes': '*.bat text eol=crlf\n' });
  gitIn(source, 'add', '.gitattributes');
  gitIn(source, 'commit', '--quiet', '-m', 'Convert');
  const person = tempDir({ ignore: '*.snap\n' });
  writeFiles(person, { config: `[core]\nautocrlf = true\nexcludesFile = ${person}/ignore\n` });
  stubEnv('GIT_CONFIG_GLOBAL', join(person, 'config'));
  const checkout = join(tempDir(), 'clone');

  await cloneRepo({ url: `${(await serveRepo(source)).url}/widget.git`, token: '' }, checkout);

  expect(readFileSync(join(checkout, 'a.txt'), 'utf8')).toBe('a\n');
  writeFiles(checkout, { 'run it.bat': 'a\r\nb\r\n', 'new.snap': '' });
  expect(await uncommittedPaths(checkout)).toEqual(['new.snap']);
});

test('tests see a submodule at its pinned commit, the tags and an identity, and no credential is sent', async () => {
  const library = tempRepo({ 'index.js': 'module.exports = "pinned";\n' });
  const pinned = gitIn(library, 'rev-parse', 'HEAD');
  commitFiles(library, { 'index.js': 'module.exports = "newer";\n' });
  const logins = [];
  const { url } = await serveRepo(library, ({ headers }) => logins.push(headers.authorization));
  const workspace = workspaceWith({
    '.gitmodules': '[submodule "lib"]\npath = deps/lib\nurl = ../library.git\n',
    'a.test.js': testFile(`const git = (line) => String(require('child_process').execSync('git ' + line));`, {
      submodule: `require('./deps/lib') === 'pinned'`,
      tag: `git('describe --tags').startsWith('v1')`,
      identity: `git('config user.email').includes('@')`,
    }),
  });
  workspace.origin.url = `${url}/acme/widget.git`;
  gitIn(workspace.checkout, 'tag', 'v1');
  gitIn(workspace.checkout, 'update-index', '--add', '--cacheinfo', `160000,${pinned},deps/lib`);
  gitIn(workspace.checkout, 'commit', '--quiet', '-m', 'Add a submodule');

  const { setUp, checks } = await takeBaseline(workspace, [check('node a.test.js')]);

  expect(setUp.steps).toEqual([]);
  expect(checks).toMatchObject([{ passed: true, tests: { passed: 3 } }]);
  expect(new Set(logins)).toEqual(new Set([undefined]));
});

test.skipIf(!has('git-lfs'))('LFS files are fetched, and do not look changed', async () => {
  const content = 'a large file';
  const file = { oid: createHash('sha256').update(content).digest('hex'), size: content.length };
  const { url } = await serve(({ method }, response) => {
    if (method === 'GET') return response.end(content);
    const objects = [{ ...file, actions: { download: { href: `${url}/file` } } }];
    response.setHeader('content-type', 'application/vnd.git-lfs+json').end(JSON.stringify({ objects }));
  });
  const workspace = workspaceWith({
    '.gitattributes': '*.bin filter=lfs -text\n',
    'a.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${file.oid}\nsize ${file.size}\n`,
  });
  workspace.origin.url = `${url}/acme/widget.git`;
  // git-lfs sends nothing for loopback through a proxy, so this runs as on a machine with no sandbox.
  stubEnv('PATH', pathWith('git', 'git-lfs', 'sh', 'bash'));

  expect(await setUp(workspace, [])).toEqual({ steps: [] });

  expect(readFileSync(join(workspace.checkout, 'a.bin'), 'utf8')).toBe(content);
  expect(await uncommittedPaths(workspace.checkout)).toEqual([]);
});

test.skipIf(!sandboxed)(
  "tests reach the recipe's server, and the person's variables only with no network",
  async () => {
    const start = `node -e "require('http').createServer((_, response) => response.end('pong')).listen(5432)"`;
    const provisions = { installs: [], managers: {}, env: { MODE: 'test' }, services: [{ start, port: 5432 }] };
    const workspace = { ...workspaceWith(), provisions };
    stubEnv('API_KEY', 'a secret value');
    configure({ testVariables: { 'Acme/Widget': ['API_KEY'] } });
    const print = `console.log(await response.text(), process.env.MODE, process.env.API_KEY)`;
    const line = `node -e "fetch('http://127.0.0.1:5432').then(async (response) => ${print})"`;

    expect((await runCommand(workspace, line)).output).toBe('pong test [API_KEY]\n');
    expect((await runCommand(workspace, 'echo "<$API_KEY>"', { network: true })).output).toBe('<>\n');
    provisions.services = [{ start: 'echo no room; false', port: 1 }];
    expect((await runCommand(workspace, line)).output).toMatch(/port 1 did not start:\nno room/);
  },
);

test('whoever must wait for the check tree says so', async () => {
  const workspace = workspaceWith({ 'a.txt': '' });
  const progress = vi.fn();
  const use = () => withCheckTreeLock({ ...workspace, progress }, async () => {});

  await Promise.all([use(), use()]);

  expect(progress.mock.calls).toEqual([['Waiting for other checks to finish.']]);
});
