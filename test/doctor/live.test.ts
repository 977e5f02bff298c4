import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { seedPopulation } from '../../playground/population.ts';
import { examineReads } from '../../scripts/doctor/live/live.ts';
import { READS } from '../../scripts/doctor/live/reads.ts';
import { connectRecorder } from '../../scripts/doctor/live/recorder.ts';
import { pluginPath, readPluginFile } from '../../scripts/lib/plugin.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn } from '../support/files.ts';
import { standIn } from '../support/github.ts';

const LISTED = READS.flatMap(({ requests }) => requests).sort();

/** The functions of this file take a query's name as an argument. */
const BUILDERS = 'github/queries.ts';
const NAMED_BY_CALLERS = /\b(?:buildQuery|queryPullRequests?)(?:<\w+>)?\(\s*(?:github,\s*)?'(\w+)'/g;

const sources = readdirSync(pluginPath('scripts'), { recursive: true })
  .filter((path) => path.endsWith('.ts') && !path.startsWith('doctor/') && path !== 'github/client.ts')
  .map((path) => ({ path, text: readPluginFile('scripts', path) }));

const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const notOk = (findings) => findings.filter(({ status }) => status !== 'ok');
const examine = (repo) => examineReads(parseRepo(repo.nameWithOwner), new Date(), () => {});

function busyRepo(hub) {
  const [repo] = seedPopulation(hub, 1);
  // The population's pull requests are records without commits.
  const head = gitIn(repo.dir, 'rev-parse', 'HEAD');
  for (const merged of hub.world.pullRequests()) Object.assign(merged, { baseRefOid: head, headRefOid: head });
  const pullRequest = hub.openPullRequest(repo, { title: 'Fix', author: 'outsider', files: { 'a.go': 'one\n' } });
  hub.comment(pullRequest, { body: 'Thanks.' });
  hub.review(pullRequest, { state: 'COMMENTED', comments: [{ path: 'a.go', line: 1, body: 'Why?' }] });
  hub.setCheck(pullRequest, { name: 'test', conclusion: 'SUCCESS', log: 'ok' });
  return repo;
}

test('every query and REST read in the sources is listed in scripts/doctor/live/reads.ts', () => {
  const patterns = [/\bquery ([A-Z]\w*) ?[({']/g, NAMED_BY_CALLERS];
  const queries = sources.flatMap(({ text }) => patterns.flatMap((pattern) => captured(text, pattern)));
  const routes = sources
    .filter(({ text }) => /\bgithub\s*\.get\b|\.getIfChanged\b/.test(text))
    .flatMap(({ path, text }) => {
      const paths = captured(text, /'(\/[a-z]+(?:\/[\w{}-]+)*)'/g);
      return paths.length > 0 ? paths.map((route) => `GET ${route}`) : `a route in ${path}`;
    });
  const unnamed = sources.filter(({ text }) => /(?:`|^)\s*query ?(?:\$\{|[({])/m.test(text)).map(({ path }) => path);

  expect([...new Set([...queries, ...routes])].sort()).toEqual(LISTED);
  expect(unnamed.sort()).toEqual([BUILDERS]);
});

test('on a busy repo each listed request is really sent and answered, and nothing is written or stored', async () => {
  const hub = await standIn();

  const { json, exitCode } = await superhuman(['doctor', '--live', busyRepo(hub).nameWithOwner, '--json']);

  expect(notOk(json.findings)).toEqual([]);
  expect(exitCode).toBe(0);
  expect([...new Set(hub.requests.map(({ name }) => name))].sort()).toEqual([...LISTED, 'Samples'].sort());
  expect(hub.writes()).toEqual([]);
  expect(existsSync(stateRoot())).toBe(false);
});

test('a refused request fails alone, even one whose refusal a run would pass over', async () => {
  const hub = await standIn();
  const logs = 'GET /repos/{owner}/{name}/actions/jobs/{id}/logs';
  hub.inject({ on: 'EarlierReplies', status: 422 });
  hub.inject({ on: logs, status: 403 });

  expect(notOk(await examine(busyRepo(hub)))).toMatchObject([
    { check: 'EarlierReplies', status: 'failed' },
    { check: logs, status: 'failed' },
  ]);
});

test('a read with nothing to be tried on is skipped, not passed', async () => {
  const hub = await standIn();

  const findings = await examine(hub.createRepo('acme/quiet', { files: { 'README.md': '' } }));

  expect(notOk(findings).map(({ check }) => check)).toEqual(expect.arrayContaining(['Issue', 'Feedback']));
  expect(notOk(findings).every(({ status }) => status === 'skipped')).toBe(true);
});

test('its client refuses to write', async () => {
  const hub = await standIn();
  const { github } = await connectRecorder();

  await expect(github.write('POST /repos/acme/widget/forks', {})).rejects.toThrow(/tried to write/);
  await expect(github.mutate('mutation Close { closeIssue }', {})).rejects.toThrow(/tried to write/);
  expect(hub.requests).toEqual([]);
});
