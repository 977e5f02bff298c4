import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect as connectSocket } from 'node:net';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../scripts/github/client.ts';
import { GitHubRefusal, GitHubUnavailable, RateLimited } from '../../scripts/github/errors.ts';
import { currentHost } from '../../scripts/github/host.ts';
import { tempDir } from '../support/files.ts';
import { standIn } from '../support/github.ts';

const VIEWER = 'query Viewer { viewer { login } }';
const REPO = ['/repos/{owner}/{name}', { owner: 'acme', name: 'widget' }];
const FORK = ['POST /repos/{owner}/{name}/forks', REPO[1]];

afterEach(() => void vi.unstubAllEnvs());

async function start() {
  const hub = await standIn();
  return { hub, repo: hub.createRepo('acme/widget'), github: await hub.connect() };
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe('retries', () => {
  test.each([{ status: 502 }, { loseResponse: true }])('a read outlasts two failures: %o', async (fault) => {
    const { hub, github } = await start();
    hub.inject({ ...fault, times: 2 });
    expect(await github.query(VIEWER)).toEqual({ viewer: { login: 'contributor' } });
    expect(hub.counts().reads).toBe(3);
  });

  test('a read gives up after three attempts', async () => {
    const { hub, github } = await start();
    hub.inject({ status: 503, times: 9 });
    await expect(github.get(...REPO)).rejects.toBeInstanceOf(GitHubUnavailable);
    expect(hub.counts().reads).toBe(3);
  });

  test('a query that is cut off asks again for half the page', async () => {
    const { hub, github } = await start();
    hub.inject({ status: 504, times: 2 });
    const query = 'query Mine($pageSize: Int!) { viewer { pullRequests(first: $pageSize) { nodes { id } } } }';
    await github.query(query, { pageSize: 100 });
    expect(hub.requests.map(({ variables }) => variables.pageSize)).toEqual([100, 50, 25]);
  });

  test('neither a write nor a refusal is tried again', async () => {
    const { hub, github } = await start();
    hub.inject({ on: 'write', status: 502 });
    await expect(github.write(...FORK)).rejects.toBeInstanceOf(GitHubUnavailable);
    await expect(github.get(REPO[0], { owner: 'acme', name: 'nothing' })).rejects.toBeInstanceOf(GitHubRefusal);
    expect(hub.counts()).toMatchObject({ reads: 1, writes: 1 });
  });

  test('JSON that breaks off is an outage, not an answer', async () => {
    const server = createServer((_, response) => response.setHeader('content-type', 'application/json').end('{"na'));
    const hub = await standIn();
    vi.stubEnv('GITHUB_API_URL', await listening(server));
    await expect((await hub.connect()).get(...REPO)).rejects.toBeInstanceOf(GitHubUnavailable);
  });
});

describe('limits', () => {
  test.each([
    ['query', [VIEWER]],
    ['get', REPO],
  ])('%s waits out a short limit, and reports a long one with its end', async (method, args) => {
    const { hub, github } = await start();
    hub.clock.set('2027-01-01T00:00:00Z');
    hub.inject({ rateLimit: 10 });
    await github[method](...args);
    expect(hub.clock.now() >= new Date('2027-01-01T00:00:10Z')).toBe(true);

    hub.inject({ rateLimit: 3600 });
    const error = await github[method](...args).catch((error) => error);
    expect(error).toBeInstanceOf(RateLimited);
    expect(error.retryAt).toMatch(/^2027-01-01T01:0/);
    expect(hub.counts().reads).toBe(3);
  });

  test('a secondary limit is obeyed for as long as retry-after says', async () => {
    const { hub, github } = await start();
    hub.clock.set('2027-01-01T00:00:00Z');
    hub.inject({ status: 403, message: 'You have exceeded a secondary rate limit', headers: { 'retry-after': '600' } });
    await expect(github.get(...REPO)).rejects.toMatchObject({ retryAt: expect.stringMatching(/T00:1/) });
  });

  test.each([
    { error: { message: 'You have exceeded a secondary rate limit.' } },
    { error: { type: 'UNPROCESSABLE', message: 'was submitted too quickly' } },
    { status: 403, message: 'was submitted too quickly' },
  ])('a limit that only its words tell of is waited for, and is no refusal: %o', async (fault) => {
    const { hub, github } = await start();
    hub.inject(fault);
    await expect(github.mutate(VIEWER, {})).rejects.toBeInstanceOf(RateLimited);
  });

  test('writes are a second apart', async () => {
    await start();
    const waits = [];
    const github = await connect({ now: () => new Date('2027-01-01'), sleep: async (wait) => waits.push(wait) });
    await github.write(...FORK);
    await github.write(...FORK);
    expect(waits).toEqual([1000]);
  });

  test('a conditional read reports no change until there is one', async () => {
    const { hub, repo, github } = await start();
    const issue = hub.openIssue(repo, { title: 'Bug' });
    const read = (etag) => github.getIfChanged(`${REPO[0]}/issues/comments`, { ...REPO[1], per_page: 1 }, etag);
    const { etag } = await read();
    expect(await read(etag)).toEqual({ changed: false });
    hub.comment(issue, { body: 'One' });
    hub.comment(issue, { body: 'Two' });
    expect(await read(etag)).toMatchObject({ changed: true, data: [{ body: 'One' }] });
  });
});

describe('the token', () => {
  test('shows neither in the client nor in an error that quotes it', async () => {
    const { hub, github } = await start();
    hub.inject({ status: 422, message: `Bad header: token ${github.token}` });
    const error = await github.get(...REPO).catch((error) => error);
    expect(error.message).toContain('[token]');
    expect(inspect([github, error], { depth: 9 }) + JSON.stringify(github)).not.toContain(github.token);
  });

  test('does not follow a redirect to another host', async () => {
    const { hub, github } = await start();
    const seen = [];
    const elsewhere = createServer((request, response) => response.end(String(seen.push(request.headers))));
    hub.inject({ status: 302, headers: { location: await listening(elsewhere) } });
    await github.get(...REPO);
    expect(seen).toHaveLength(1);
    expect(seen[0].authorization).toBeUndefined();
  });

  test('is reported when it is wrong, and not quoted when it is malformed', async () => {
    const hub = await standIn();
    vi.stubEnv('GH_TOKEN', 'expired');
    await expect((await hub.connect()).query(VIEWER)).rejects.toMatchObject({ kind: 'unauthenticated' });
    vi.stubEnv('GH_TOKEN', 'secret\nvalue');
    await expect(connect()).rejects.toMatchObject({
      kind: 'unauthenticated',
      message: expect.not.stringMatching(/secret/),
    });
  });

  test('comes from gh when no variable holds one, and without gh the person is told to log in', async () => {
    const hub = await standIn();
    const bin = tempDir({
      gh: `#!/bin/sh\n[ "$4" = ${new URL(hub.url).host} ] && echo ${hub.world.tokenOf('other')}\n`,
    });
    vi.stubEnv('GH_TOKEN', '');
    vi.stubEnv('PATH', bin);
    await expect(connect()).rejects.toThrow(/not logged in.*gh auth login/);
    chmodSync(join(bin, 'gh'), 0o755);
    expect(await (await connect()).query(VIEWER)).toEqual({ viewer: { login: 'other' } });
  });
});

describe('the host', () => {
  test.each([
    ['', '', 'https://github.com', 'https://api.github.com/graphql'],
    ['https://git.example.com/', '', 'https://git.example.com', 'https://git.example.com/api/graphql'],
    ['', 'https://git.example.com/api/v3', 'https://git.example.com', 'https://git.example.com/api/graphql'],
    ['https://acme.ghe.com', '', 'https://acme.ghe.com', 'https://api.acme.ghe.com/graphql'],
  ])('follows from server "%s" and API "%s"', (server, api, serverUrl, graphqlUrl) => {
    vi.stubEnv('GITHUB_SERVER_URL', server);
    vi.stubEnv('GITHUB_API_URL', api);
    expect(currentHost()).toMatchObject({ serverUrl, graphqlUrl });
  });

  test('is refused when its URL holds credentials', () => {
    vi.stubEnv('GITHUB_API_URL', 'https://me:secret@git.example.com');
    expect(currentHost).toThrow('GITHUB_API_URL is not an http or https URL without credentials');
  });

  test('is reached through the proxy, unless no_proxy names it', async () => {
    const hub = await standIn();
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      const onward = connectSocket(Number(new URL(hub.url).port), '127.0.0.1');
      for (const end of [socket, onward]) end.on('error', () => end.destroy());
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    });
    vi.stubEnv('http_proxy', await listening(proxy));
    await (await hub.connect()).query(VIEWER);
    expect(tunnels).toEqual([]);
    vi.stubEnv('no_proxy', '');
    await (await hub.connect()).query(VIEWER);
    expect(tunnels).toEqual([new URL(hub.url).host]);
  });
});
