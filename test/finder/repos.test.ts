import { describe, expect, test } from 'vitest';
import { ServerTime } from '../../playground/github/graphql/server-time.ts';
import { seedPopulation } from '../../playground/population.ts';
import { findRepos } from '../../scripts/finder/repos/find.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { appendState, readState, writeState } from '../../scripts/state/state.ts';
import { standIn } from '../support/github.ts';

const overrides = { topics: [{ name: 'cli' }] };
const FEW = ['slow', 'banning', 'welcoming', 'insular'];
const BEST_OF_FEW = ['team-2/welcoming-2', 'team-0/slow-0'];

async function populated(count = FEW.length, kinds = FEW) {
  const hub = await standIn();
  const repos = seedPopulation(hub, count, kinds.length > 0 ? kinds : undefined);
  const github = await hub.connect();
  const find = (options = {}) => findRepos(github, { overrides, now: hub.clock.now(), ...options });
  return { hub, repos, find };
}

const namesIn = ({ repos }) => repos.map(({ repo }) => repo);
const kindOf = ({ repo }) => /\/(.*)-\d+$/.exec(repo)[1];
const asksAbout = (name) => (request) => Object.values(request.variables).includes(name);
const ended = (repo, outcome, more = {}) => {
  const row = { repo, outcome, pr_url: null, final_scores: null, iterations: 1, closed_at: new Date().toISOString() };
  appendState('merge_outcomes.jsonl', { ...row, ...more }, { role: 'merge-probability-scorer' });
};

test('of 100 repos of mixed health the best come first, each gate drops its own, and it takes few requests', async () => {
  const { hub, find } = await populated(100, []);
  const shortlist = await find({ count: 25, enough: 100 });

  expect([...new Set(shortlist.repos.map(kindOf))]).toEqual(['welcoming', 'conditional', 'guarded', 'taken', 'slow']);
  expect(shortlist.coverage).toEqual({ candidates: 100, survivors: 30, scored: 30, returned: 25 });
  expect(Object.fromEntries(shortlist.dropped.map((drop) => [kindOf(drop), drop.reason]))).toEqual({
    mirror: 'it is a mirror of a repo kept elsewhere',
    'no-pulls': 'it has pull requests turned off',
    'no-forks': 'it cannot be forked',
    collaborators: 'only collaborators may open pull requests',
    limited: 'it is limited to earlier contributors for now',
    list: 'it is a curated list',
    idle: 'it has had no push in 30 days',
    unmerged: "it has merged nobody's work in 30 days",
    insular: 'under 15% of its merges come from outsiders',
    robotic: 'under 15% of its merges come from outsiders',
    banning: 'its policy bans work done with AI',
    inheriting: 'its policy bans work done with AI',
    closed: 'its policy refuses pull requests from outside',
  });
  expect(readState('repo-shortlist.json')).toEqual(shortlist);
  expect(hub.requests.length).toBeLessThanOrEqual(20);
  expect(Math.max(...hub.requests.map(({ nodes }) => nodes))).toBeLessThan(20_000);
});

test('on a slow GitHub it pages a search that times out, keeps within the limit, and stops once it has enough', async () => {
  const { hub, find } = await populated(45, ['welcoming', 'insular', 'banning']);
  hub.world.serverTime = new ServerTime({ repo: 1.3, hit: 0.3 });
  const waits = [];
  const first = await find({ count: 8, onProgress: ({ wait }) => wait && waits.push(wait) });
  expect(first).toMatchObject({ coverage: { candidates: 45, returned: 8 } });
  expect(waits).not.toEqual([]);
  expect(hub.requests.map(({ status }) => status)).not.toContain(403);

  const asked = hub.requests.length;
  expect(await find({ count: 8 })).toEqual(first);
  expect(hub.requests).toHaveLength(asked);
});

test('it stops rather than wait for more than it needs, and a long limit leaves it with what it has', async () => {
  const { hub, find } = await populated(28, ['welcoming']);
  hub.inject({ on: 'RepoHealth', after: 3, status: 403, headers: { 'retry-after': '60' } });
  expect((await find()).coverage).toMatchObject({ scored: 20, returned: 10 });
  hub.inject({ on: 'RepoHealth', rateLimit: 1800, times: 2 });
  expect((await find({ count: 25 })).unchecked).toHaveLength(8);
  expect((await find({ count: 25 })).repos).toHaveLength(25);
});

describe('a repeat', () => {
  test('asks GitHub nothing for a day, unless told to', async () => {
    const { hub, find } = await populated();
    const first = await find();
    expect(await find()).toEqual(first);
    expect(hub.counts().reads).toBe(3);
    await find({ refresh: true });
    hub.clock.advance(DAY + 1000);
    await find();
    expect(hub.counts().reads).toBe(9);
  });

  test('heeds a new block and a new cooldown', async () => {
    const { find } = await populated();
    await find();
    writeState('repo_blocklist.json', { blocked: [{ repo: 'Team-2/Welcoming-2' }] }, { role: 'user' });
    ended('team-0/slow-0', 'suspicious_halt');
    const { repos, dropped } = await find();
    expect(repos).toEqual([]);
    expect(dropped).toContainEqual({ repo: 'team-2/welcoming-2', reason: 'it is on your blocklist' });
    expect(dropped).toContainEqual({ repo: 'team-0/slow-0', reason: 'it is in cooldown' });
  });

  test('does not offer an issue that has been tried since', async () => {
    const { find } = await populated();
    const [{ repo, best_issue: tried }] = (await find()).repos;
    ended(repo, 'already_fixed', { issue_number: tried.number, run_id: 'one' });
    expect((await find()).repos[0].best_issue.number).toBeLessThan(tried.number);
  });
});

describe('when GitHub falters', () => {
  test.each([
    ['a 502 on the search', { on: 'SearchRepos', status: 502 }],
    ['502s until the batch is halved', { on: 'RepoHealth', status: 502, times: 3 }],
    ['a dropped connection', { on: 'RepoOpenings', loseResponse: true }],
    ['a short rate limit', { on: 'RepoHealth', rateLimit: 5 }],
    ['a limit of a minute', { on: 'SearchRepos', status: 403, headers: { 'retry-after': '60' } }],
    ['a secondary limit', { on: 'RepoOpenings', status: 403, headers: { 'retry-after': '3' } }],
  ])('%s changes nothing', async (_, fault) => {
    const { hub, find } = await populated();
    hub.inject(fault);
    const shortlist = await find();
    expect([namesIn(shortlist), shortlist.unchecked]).toEqual([BEST_OF_FEW, []]);
  });

  test('a long rate limit is an error, and the next call does not search again', async () => {
    const { hub, find } = await populated();
    hub.inject({ on: 'RepoOpenings', rateLimit: 1800 });
    await expect(find()).rejects.toThrow(/rate limit is used up\. Try again after/);
    expect(namesIn(await find())).toEqual(BEST_OF_FEW);
    expect(hub.requests.filter(({ name }) => name === 'SearchRepos')).toHaveLength(1);
  });

  test('a repo that it keeps failing on is not judged, and is checked next time', async () => {
    const { hub, find } = await populated();
    let isBroken = true;
    hub.inject({ on: (request) => isBroken && asksAbout('welcoming-2')(request), status: 502, times: 99 });
    const first = await find();
    expect([namesIn(first), first.unchecked]).toEqual([['team-0/slow-0'], ['team-2/welcoming-2']]);
    expect(first.dropped.map(kindOf)).not.toContain('welcoming');
    isBroken = false;
    expect(namesIn(await find())).toEqual(BEST_OF_FEW);
  });

  test.each([
    ['RepoHealth', 'PullRequest.reviews'],
    ['RepoHealth', 'Tree.entries'],
    ['RepoOpenings', 'Blob.text'],
    ['RepoOpenings', 'Issue.closedByPullRequestsReferences'],
  ])('a %s answer without %s is no verdict', async (on, hide) => {
    const { hub, find } = await populated();
    hub.inject({ on, hide });
    await expect(find()).rejects.toThrow(/failed to answer for \d repos/);
    expect(namesIn(await find())).toEqual(BEST_OF_FEW);
  });

  test('a search whose hits all came back empty is an error, not an empty list', async () => {
    const { hub, find } = await populated();
    hub.inject({ on: 'SearchRepos', hide: 'Repository.stargazerCount' });
    await expect(find()).rejects.toThrow(/not accessible/);
    expect(namesIn(await find())).toEqual(BEST_OF_FEW);
  });

  test('a search that stays down is an error', async () => {
    const { hub, find } = await populated();
    hub.inject({ status: 502, times: 99 });
    await expect(find()).rejects.toThrow(/GitHub is not available: it answered HTTP 502/);
  });

  test('deleted accounts are read like any other', async () => {
    const { repos, find } = await populated();
    for (const thread of repos[2].threads.filter((_, n) => n % 2 === 0)) {
      for (const post of [thread, ...thread.comments]) post.author = 'ghost';
    }
    expect(namesIn(await find())).toEqual(BEST_OF_FEW);
  });

  test('a repo renamed since the search is listed under its new name, and blocked under either', async () => {
    const { hub, repos, find } = await populated();
    hub.inject({ on: 'RepoHealth', meanwhile: () => hub.rename(repos[2], 'acme/new') });
    expect(namesIn(await find())).toEqual(['acme/new', 'team-0/slow-0']);
    writeState('repo_blocklist.json', { blocked: [{ repo: 'team-2/welcoming-2' }] }, { role: 'user' });
    expect(namesIn(await find())).toEqual(['team-0/slow-0']);
  });
});

test('the notes can settle a tie, and only a tie', async () => {
  const { find } = await populated(3, ['welcoming', 'welcoming', 'slow']);
  const [first, second] = (await find({ prefer: 'team-1/welcoming-1' })).repos;
  expect(first).toMatchObject({
    repo: 'team-1/welcoming-1',
    notes: expect.stringMatching(/notes/),
    scores: second.scores,
  });
  await expect(find({ prefer: 'team-2/slow-2' })).rejects.toThrow(/not tied/);
});

test('twenty topics take four searches, and a repo under two of them counts once', async () => {
  const { hub, repos, find } = await populated();
  repos[2].topics.push('topic-19');
  const topics = ['cli', ...Array.from({ length: 19 }, (_, n) => `topic-${n + 1}`)].map((name) => ({ name }));
  expect(namesIn(await find({ overrides: { topics } }))).toEqual(BEST_OF_FEW);
  expect(hub.requests.filter(({ name }) => name === 'SearchRepos')).toHaveLength(4);
});
