import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { runOn } from '../../scripts/checks/probe.ts';
import { runCommand } from '../../scripts/exec/command.ts';
import { explainNoSandbox, sandboxStatus } from '../../scripts/exec/sandbox/status.ts';
import { cloneRepo } from '../../scripts/git/clone.ts';
import { describeProbe } from '../../scripts/review/probe-report.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { commitFiles, gitIn, tempDir, tempRepo, writeFiles } from '../support/files.ts';
import { has, pathWith, workspaceWith } from '../support/workspace.ts';

const status = await sandboxStatus();
if (!status.available) console.warn(`Skipped the tests of what the sandbox confines. ${status.reason}`);
const isLinux = process.platform === 'linux';

afterEach(() => vi.unstubAllEnvs());

/** A repo whose test command reports what each named function returned, or that it was `blocked`. */
async function outcomesOf(attempts, options = {}) {
  const script = `
    const fs = require('fs'), http = require('http'), { execSync } = require('child_process');
    const get = (target) => new Promise((resolve, reject) => http.get(target, (response) =>
      response.statusCode === 200 ? response.on('data', (body) => resolve(String(body))) : reject()).on('error', reject));
    const viaProxy = (url) => {
      const { hostname, port, username, password } = new URL(process.env.HTTP_PROXY);
      const login = btoa(decodeURIComponent(username + ':' + password));
      return get({ host: '127.0.0.1', port, path: url, headers: { 'proxy-authorization': 'Basic ' + login } });
    };
    (async () => {
      const outcomes = {};
      ${Object.entries(attempts)
        .map(
          ([name, code]) =>
            `try { outcomes.${name} = (await (${code})) ?? 'done' } catch { outcomes.${name} = 'blocked' }`,
        )
        .join('\n')}
      console.log(JSON.stringify(outcomes));
      process.exit();
    })();`;
  const workspace = workspaceWith({ 'test.js': script }, { trusted: false });
  const { output, sandboxed } = await runCommand(workspace, 'node test.js', options);
  expect(sandboxed).toBe(true);
  return { ...JSON.parse(output), checkout: workspace.checkout };
}

async function serve(text, address = { host: '127.0.0.1', port: 0 }) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.end(text);
  });
  await once(server.listen(address), 'listening');
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

const read = (path) => `fs.readFileSync(${JSON.stringify(path)}, 'utf8')`;
const write = (path) => `fs.writeFileSync(${JSON.stringify(path)}, 'planted')`;

describe.skipIf(!status.available)('a test command in the sandbox', () => {
  test('finds no secret in the home folder, the state root or the environment, and still finds toolchains', async () => {
    const home = tempDir({
      '.ssh/key': 'SECRET',
      '.cargo/credentials.toml': 'SECRET',
      '.cargo/bin/tool': '#!/bin/sh\ncat "$NVM_DIR/version"',
      '.nvm/version': 'v20',
      '.nvm/versions/node/v20/etc/npmrc': '//example.invalid/:_authToken=SECRET',
    });
    chmodSync(join(home, '.cargo/bin/tool'), 0o755);
    writeFiles(stateRoot(), { 'runs/other/notes': 'SECRET' });
    vi.stubEnv('HOME', home);
    vi.stubEnv('NVM_DIR', undefined);
    vi.stubEnv('PATH', [home, join(home, '.cargo/bin'), process.env.PATH].join(delimiter));
    vi.stubEnv('PLAIN_NAME', 'SECRET');
    const outcomes = await outcomesOf({
      key: read(join(home, '.ssh/key')),
      cargo: read(join(home, '.cargo/credentials.toml')),
      npm: read(join(home, '.nvm/versions/node/v20/etc/npmrc')),
      state: read(join(stateRoot(), 'runs/other/notes')),
      env: 'process.env',
      others: `String(execSync('cat /proc/*/environ 2>/dev/null || true'))`,
      tool: `String(execSync('tool'))`,
    });
    expect(outcomes).toMatchObject({ key: 'blocked', cargo: 'blocked', state: 'blocked', tool: 'v20' });
    expect(JSON.stringify(outcomes)).not.toContain('SECRET');
  });

  test.skipIf(!isLinux || process.getuid() !== 0)(
    'sees only the toolchains in a folder such as /workspaces',
    async () => {
      const [top, settings] = ['/superhuman-test-', '/opt/superhuman-test-'].map((prefix) => mkdtempSync(prefix));
      onTestFinished(() => {
        for (const folder of [top, settings]) rmSync(folder, { recursive: true });
      });
      const program = (name) => ({ [`${name}/bin/${name}`]: `#!/bin/sh\ncat ${top}/${name}/conf/version` });
      writeFiles(top, { ...program('listed'), ...program('linked'), 'project/.env': 'SECRET', 'wheels/a': 'wheel' });
      writeFiles(top, { 'listed/conf/version': '1', 'linked/conf/version': '2' });
      writeFiles(settings, { 'hosts.yml': 'SECRET' });
      for (const name of ['listed', 'linked']) chmodSync(join(top, name, 'bin', name), 0o755);
      const links = tempDir();
      symlinkSync(join(top, 'linked/bin/linked'), join(links, 'linked'));
      vi.stubEnv('PATH', [join(top, 'listed/bin'), links, process.env.PATH].join(delimiter));
      vi.stubEnv('GH_CONFIG_DIR', settings);
      vi.stubEnv('PIP_FIND_LINKS', `file://${top}/wheels`);
      const outcomes = await outcomesOf({
        project: read(join(top, 'project/.env')),
        login: read(join(settings, 'hosts.yml')),
        wheel: read(join(top, 'wheels/a')),
        tools: `String(execSync('listed && linked'))`,
      });
      expect(outcomes).toMatchObject({ project: 'blocked', login: 'blocked', wheel: 'wheel', tools: '12' });
    },
  );

  test.skipIf(!isLinux || process.getuid() !== 0)("finds no secret among the system's files", async () => {
    const folders = ['/etc', '/opt', '/var/lib'].map((parent) => mkdtempSync(`${parent}/superhuman-test-`));
    onTestFinished(() => {
      for (const folder of folders) rmSync(folder, { recursive: true });
    });
    const [etc, opt, service] = folders;
    const secrets = {
      [`${etc}/deep/er/still/closed.conf`]: 'SECRET',
      [`${etc}/gitconfig`]: '[url "https://me:SECRET@example.invalid/"]',
      [`${etc}/etc/profile.d/team.sh`]: 'export NPM_TOKEN="SECRET"',
      [`${etc}/site.pem`]: '-----BEGIN PRIVATE KEY-----\nSECRET',
      [`${opt}/.env`]: 'SECRET',
      [`${opt}/conf/settings.xml`]: '<settings><password>SECRET</password></settings>',
      [`${service}/data`]: 'SECRET',
    };
    const needed = {
      [`${etc}/pip.conf`]: '# password = example\nindex-url = https://example.invalid/',
      [`${etc}/ca.pem`]: '-----BEGIN CERTIFICATE-----',
      [`${opt}/library.py`]: 'code',
    };
    writeFiles('/', { ...secrets, ...needed });
    for (const folder of folders) chmodSync(folder, 0o755);
    chmodSync(Object.keys(secrets)[0], 0o600);
    const paths = Object.keys({ ...secrets, ...needed });
    const outcomes = await outcomesOf(Object.fromEntries(paths.map((path, index) => [`file${index}`, read(path)])));
    expect(paths.map((_, index) => outcomes[`file${index}`])).toEqual([
      ...['blocked', '', 'blocked', 'blocked', 'blocked', '<settings/>', 'blocked'],
      ...Object.values(needed),
    ]);
  });

  test("in the check tree, finds nothing of the model's in its home folder but downloads", async () => {
    const workspace = workspaceWith();
    const files = '~/.m2/repository/own.jar ~/.local/bin/tool ~/.settings ~/.npm/download';
    const plant = `mkdir -p ~/.m2/repository ~/.local/bin && touch ${files}`;
    expect((await runCommand(workspace, plant, { byHand: 'inside' })).exitCode).toBe(0);
    const found = `for file in ${files}; do test ! -e $file || basename $file; done`;
    await runOn(workspace, [], 'HEAD', { command: plant });
    expect((await runCommand({ ...workspace, cache: tempDir() }, found)).output).toBe('download\n');
  });

  test("can write where it is told to keep the cache of macOS's developer tools", async () => {
    const outcomes = await outcomesOf({ cache: `(fs.writeFileSync(process.env.xcrun_db, ''), 'written')` });
    expect(outcomes.cache).toBe('written');
  });

  test('writes in the checkout and its caches, but not outside them or in .git, and leaves nothing else', async () => {
    const outside = [join(tempDir(), 'file'), join(stateRoot(), 'config.json')];
    const outcomes = await outcomesOf({
      inside: write('file'),
      cache: `fs.writeFileSync(process.env.HOME + '/file', '')`,
      hook: write('.git/hooks/pre-commit'),
      config: write('.git/config'),
      byRealPath: `fs.writeFileSync(process.env.HOME + '/../../../clones/run-1/.git/config', '')`,
      move: `fs.renameSync('.git', 'moved')`,
      first: write(outside[0]),
      second: write(outside[1]),
    });
    expect(outcomes).toMatchObject({
      inside: 'done',
      cache: 'done',
      hook: 'blocked',
      config: 'blocked',
      byRealPath: 'blocked',
      move: 'blocked',
    });
    expect(outside.filter(existsSync)).toEqual([]);
    expect(gitIn(outcomes.checkout, 'status', '--porcelain', '--ignored')).toBe('?? file');
  });

  test.skipIf(!isLinux)('sees no hidden folder above the checkout, and is reported with real paths', async () => {
    vi.stubEnv('SUPERHUMAN_HOME', join(tempDir(), '.superhuman'));
    const outcomes = await outcomesOf({ hidden: `__filename.includes('/.')`, path: '__filename' });
    expect(outcomes).toMatchObject({ hidden: false, path: join(outcomes.checkout, 'test.js') });
  });

  test.skipIf(!isLinux)('has a loopback and sockets of its own, and reaches no server outside', async () => {
    const server = await serve('outside');
    const socketPath = join(tempDir(), 's');
    await serve('outside', { path: socketPath });
    const own = (address) =>
      `new Promise((resolve) => http.createServer((_, r) => r.end('own')).listen(${address}, resolve))`;
    const outcomes = await outcomesOf({
      outside: `get('${server.url}')`,
      outsideSocket: `get(${JSON.stringify({ socketPath })})`,
      own: `${own('8080')}.then(() => get('http://localhost:8080/'))`,
      ownSocket: `${own(`process.env.TMPDIR + '/s'`)}.then(() => get({ socketPath: process.env.TMPDIR + '/s' }))`,
    });
    expect(outcomes).toMatchObject({ outside: 'blocked', outsideSocket: 'blocked', own: 'own', ownSocket: 'own' });
    expect(server.requests).toEqual([]);
  });

  test("with the network, reaches the person's mirror without its login, and no other local server", async () => {
    const [mirror, other] = [await serve('mirror'), await serve('other')];
    const npmrc = `\uFEFFregistry = ${mirror.url.replace('//', '//me:SECRET@')}\r\n//127.0.0.1/:_authToken=SECRET\r\n`;
    vi.stubEnv('NPM_CONFIG_USERCONFIG', join(tempDir({ npmrc }), 'npmrc'));
    for (const name of ['npm_config_registry', 'NPM_CONFIG_REGISTRY']) vi.stubEnv(name, undefined);
    const attempts = {
      mirror: 'viaProxy(process.env.npm_config_registry)',
      other: `viaProxy('${other.url}')`,
      otherByName: `viaProxy('${other.url.replace('127.0.0.1', 'localhost')}')`,
      env: 'process.env',
    };
    const outcomes = await outcomesOf(attempts, { network: true });
    expect(outcomes).toMatchObject({ mirror: 'mirror', other: 'blocked', otherByName: 'blocked' });
    expect(JSON.stringify(outcomes)).not.toContain('SECRET');
  });

  test('with the network, tells Yarn of the proxy in the variable that it reads', async () => {
    const { env } = await outcomesOf({ env: 'process.env' }, { network: true });
    expect(env.YARN_HTTPS_PROXY).toBe(env.HTTPS_PROXY);
    expect(env.YARN_HTTPS_PROXY).toContain('localhost');
  });

  test.skipIf(!has('mvn'))("Maven gets through the proxy to the person's mirror (needs Maven)", async () => {
    const mirror = await serve('');
    const settings = `<settings><mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>${mirror.url}</url></mirror></mirrors></settings>`;
    vi.stubEnv('HOME', tempDir({ '.m2/settings.xml': settings }));
    await runCommand(workspaceWith({ a: '' }, { trusted: false }), 'mvn --batch-mode acme:widget:1:go');
    expect(mirror.requests.map(({ url }) => url)).toContain('/acme/widget/1/widget-1.pom');
  });

  test("with the network, goes through the person's proxy and never sees its login", async () => {
    const proxy = await serve('proxied');
    vi.stubEnv('HTTP_PROXY', proxy.url.replace('//', '//me:SECRET@'));
    vi.stubEnv('NO_PROXY', '');
    const outcomes = await outcomesOf(
      { page: `viaProxy('http://packages.test/')`, env: 'process.env' },
      { network: true },
    );
    expect(outcomes.page).toBe('proxied');
    expect(proxy.requests[0].headers['proxy-authorization']).toBe(`Basic ${btoa('me:SECRET')}`);
    expect(JSON.stringify(outcomes)).not.toContain('SECRET');
  });
});

describe('any command', () => {
  test('gets its arguments, variables and folder as given, and gives back its exit code and both streams', async () => {
    const script = `console.log(process.argv.slice(2), process.env.MODE); console.error('oh'); process.exitCode = 7`;
    const workspace = workspaceWith({ 'a folder/a.js': script });
    const result = await runCommand(workspace, ['node', 'a.js', '$(id)!', "it's"], {
      cwd: 'a folder',
      env: { MODE: 'a b' },
    });
    expect(result).toMatchObject({ exitCode: 7, timedOut: false, output: `[ '$(id)!', "it's" ] a b\noh\n` });
    expect(readFileSync(result.log, 'utf8')).toBe(result.output);
  });

  test('as a probe, shows a difference that lies in colours alone', async () => {
    const workspace = workspaceWith({ text: '\x1b[31mword\n' });
    const commits = ['HEAD~', commitFiles(workspace.checkout, { text: '\x1b[32mword\n' })];
    const [base, head] = await Promise.all(commits.map((id) => runOn(workspace, [], id, { command: 'cat text' })));
    expect(head.output).toBe('word\n');
    const report = await describeProbe({ id: 'a', base, head }, ['base', 'head']);
    expect(String(report)).toContain('-[U+001B][31mword\n+[U+001B][32mword');
  });

  test('is refused outside the checkout or the allowlist', async () => {
    const workspace = workspaceWith();
    await expect(runCommand(workspace, 'node a.js', { cwd: '..' })).rejects.toThrow('not a folder of the checkout');
    await expect(runCommand(workspace, ['sh', 'a.sh'])).rejects.toThrow('not among');
  });

  test('can read the history of a blobless clone', async () => {
    const upstream = tempRepo({ 'a.txt': 'first\n', 'b.txt': 'old\n' });
    const second = commitFiles(upstream, { 'b.txt': 'older\n' });
    commitFiles(upstream, { 'a.txt': 'first\nsecond\n', 'b.txt': 'new\n' });
    gitIn(upstream, 'config', 'uploadpack.allowFilter', 'true');
    const origin = { url: `file://${upstream}`, token: 'unused' };
    const workspace = { ...workspaceWith(), origin, checkout: join(tempDir(), 'clone') };
    await cloneRepo(origin, workspace.checkout);
    expect((await runCommand(workspace, 'git blame -s a.txt')).output).toMatch(/^\^\w+ 1\) first\n\w+ 2\) second\n$/);
    expect((await runCommand(workspace, `git show ${second}`)).output).toContain('-old\n+older');
  });

  test('dies with its children at the time limit', async () => {
    const workspace = workspaceWith({
      'beat.js': `setInterval(() => require('fs').appendFileSync('beats', '.'), 10)`,
      'a.js': `process.on('SIGTERM', () => {}); require('child_process').fork('beat.js', { detached: ${isLinux && status.available} })`,
    });
    const beats = join(workspace.checkout, 'beats');
    // On a busy machine the limit can pass before the child has begun.
    for (let timeoutSeconds = 1.5; !existsSync(beats); timeoutSeconds *= 2) {
      expect(await runCommand(workspace, 'node a.js', { timeoutSeconds })).toMatchObject({
        timedOut: true,
        exitCode: 124,
      });
    }
    const { size } = statSync(beats);
    await setTimeout(300);
    expect(statSync(beats).size).toBe(size);
  });

  test('has the middle of a flood of output left out', async () => {
    const workspace = workspaceWith({ 'a.js': `console.log('first\\n' + 'line\\n'.repeat(4e6) + 'last')` });
    const { output, log } = await runCommand(workspace, 'node a.js');
    expect([output.slice(0, 5), output.slice(-5), output.includes('bytes left out')]).toEqual([
      'first',
      'last\n',
      true,
    ]);
    expect(statSync(log).size).toBeLessThan(5e6);
  });
});

describe.skipIf(!isLinux)('without the sandbox tools', () => {
  const files = { 'a.js': `require('fs').writeFileSync('ran', process.env.PLAIN_NAME ?? 'no secret')` };

  test('nothing of an untrusted repo runs, and the refusal names the fix', async () => {
    const workspace = workspaceWith(files, { trusted: false });
    vi.stubEnv('PATH', pathWith('node'));
    await expect(runCommand(workspace, 'node a.js')).rejects.toMatchObject({
      kind: 'refused',
      fix: expect.stringMatching(/apt-get install bubblewrap socat ripgrep.*superhuman trust acme\/widget/),
    });
    expect(existsSync(join(workspace.checkout, 'ran'))).toBe(false);
  });

  test('a trusted repo runs, still without our environment', async () => {
    const workspace = workspaceWith(files);
    vi.stubEnv('PATH', pathWith('node'));
    vi.stubEnv('PLAIN_NAME', 'SECRET');
    expect(await runCommand(workspace, 'node a.js')).toMatchObject({ exitCode: 0, sandboxed: false });
    expect(readFileSync(join(workspace.checkout, 'ran'), 'utf8')).toBe('no secret');
  });
});

test.each([
  [{ restrictsNamespaces: true }, 'AppArmor profile'],
  [{ inContainer: true }, '--security-opt'],
  [{ inAnotherSandbox: true }, 'excludedCommands'],
  [{ platform: 'darwin' }, 'sandbox-exec'],
  [{ platform: 'win32' }, 'WSL 2'],
  [{}, 'user.max_user_namespaces'],
])('a sandbox that fails on %j gets its own fix', (machine, fix) => {
  const complaint = 'bwrap: setting up uid map: Permission denied';
  expect(explainNoSandbox(complaint, { platform: 'linux', ...machine }).fix).toContain(fix);
});
