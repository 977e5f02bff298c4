import { expect, test } from 'vitest';
import { inboxNotice } from '../../scripts/follow/notice.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { REGISTRY } from '../../scripts/registry.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import { checkEligibility } from '../../scripts/state/eligibility.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { readRun, saveRun } from '../../scripts/state/runs.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { bodiesOf, opened, readings, says } from '../support/follow.ts';
import { sample } from '../support/run.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

test('a sync of 20 quiet pull requests takes at most 3 requests, and records each ending, whose reason the model reads later', async () => {
  const { hub, parked, players, next, sync } = await opened();
  // The other runs are copies of this one, each with a pull request in a repo of its own.
  const prs = Array.from({ length: 19 }, (_, index) => {
    const repo = hub.createRepo(`acme/r${index}`, { files: { 'a.txt': 'a\n' } });
    const pr = hub.openPullRequest(repo, { title: 'Fix', author: hub.login, files: { 'a.txt': 'b\n' } });
    hub.setCheck(pr);
    const pull_request = { number: pr.number, url: pr.url };
    saveRun({ ...readRun(parked.run_id), id: `r${index}`, repo: repo.nameWithOwner, pull_request }, new Date());
    return pr;
  });
  expect((await sync()).moved).toHaveLength(19);
  const requestsOf = async (work) => {
    const before = hub.requests.length;
    return [await work(), hub.requests.length - before];
  };
  expect(await requestsOf(sync)).toMatchObject([{ moved: [], failures: [] }, 2]);
  hub.world.knowsMergeability = false;
  expect(await requestsOf(sync)).toMatchObject([{ moved: [], failures: [] }, 2]);
  hub.world.knowsMergeability = true;
  const [inbox, requests] = await requestsOf(() => superhuman(['inbox']));
  expect([inbox.stdout.match(/It waits for a first review/g).length, requests]).toEqual([20, 0]);
  expect(inboxNotice(new Date(Date.now() + 3 * DAY + 60_000))).toContain(
    '20 open pull requests not looked at for 3 days',
  );

  hub.deleteRepo(prs[0].repository);
  hub.merge(prs[1]);
  hub.label(prs[2], 'Merged');
  hub.close(prs[2]);
  hub.comment(prs[3], { author: 'stale[bot]', body: 'Closed for inactivity.' });
  hub.close(prs[3]);
  hub.comment(prs[4], { body: 'Please stop sending AI-generated PRs.' });
  hub.close(prs[4]);
  hub.review(prs[5], { state: 'APPROVED' });
  const { moved, failures, items } = await sync();
  expect(moved.sort()).toEqual(['r1', 'r2', 'r3', 'r4', 'r5']);
  expect(failures).toEqual([{ run_id: 'r0', reason: expect.stringContaining('acme/r0') }]);
  expect(items.find(({ run_id }) => run_id === 'r5').reason).toContain('It is approved');
  const outcomeOf = (id) => latestOutcomes().find(({ run_id }) => run_id === id);
  const outcomes = () => ['r1', 'r2', 'r3', 'r4'].map((id) => outcomeOf(id).outcome);
  expect(outcomes()).toEqual(['merged', 'merged', 'closed_no_merge', 'closed_no_merge']);
  expect(checkEligibility('acme/r4', new Date()).eligible).toBe(true);

  const read = async (run_id, reading, because, quote) => {
    players.script['last-comments'] = says({ answer: { ...readings(reading).answer, closed: { because, quote } } });
    await players.answer(await next({ run_id }));
  };
  await read('r3', 'none none', 'stale', 'inactivity');
  await read('r4', 'concern stop', 'ai', 'AI-generated');
  expect(outcomes().slice(2)).toEqual(['abandoned', 'closed_no_merge']);
  expect(outcomeOf('r4').reason).toContain('over the use of AI');
  expect(checkEligibility('acme/r4', new Date())).toMatchObject({ cause: 'blocked' });

  // Calling off a run that has only its lessons left does not undo its ending.
  await superhuman(['abort', '--run', 'r4']);
  expect([readRun('r4').status, outcomeOf('r4').outcome]).toEqual(['ended', 'closed_no_merge']);
  expect((await superhuman(['start'])).stderr).toMatch(/^Tell the person this first: .*1 pull request waits for you/);
});

test('a draft is marked ready once its checks are well, gets one reminder, goes stale, and its late merge still counts', async () => {
  const { hub, pr, parked, players, next, sync } = await opened({
    beforeApproval: ({ ci }) =>
      Object.assign(ci.job, { conclusion: 'FAILURE', log: '##[error]The operation was canceled.' }),
  });
  expect(pr.isDraft).toBe(true);
  expect(parked.question.summary).toMatch(/mark it ready for review\?\n1 check is cancelled/);
  hub.setCheck(pr, { conclusion: null });
  await sync();
  expect([pr.isDraft, readRun(parked.run_id).waiting.on]).toEqual([true, 'github']);
  hub.setCheck(pr, { conclusion: 'SKIPPED' });
  hub.awaitApproval(pr, 'Slow');
  await sync();
  expect(pr.isDraft).toBe(false);
  expect(readRun(parked.run_id).waiting.reason).toContain('workflows wait for a maintainer');
  hub.setCheck(pr, { name: 'slow', workflow: 'Slow' });
  await sync();

  const after = async (days) => {
    hub.clock.advance(days * DAY);
    await sync();
    return readRun(parked.run_id);
  };
  expect((await after(13)).question).toBeUndefined();
  expect((await after(2)).question.summary).toContain('the only reminder');
  hub.review(pr, { state: 'APPROVED' });
  expect((await after(1)).waiting.reason).toContain('It is approved');
  expect((await after(14)).question.summary).toContain('the only reminder');
  expect(pr.comments).toEqual([]);
  await players.approve(await next(parked));
  expect(bodiesOf(pr.comments)).toEqual([expect.stringContaining('No hurry')]);
  expect(await after(30)).toMatchObject({ node: 'parked', waiting: { on: 'maintainer' } });
  expect((await after(16)).ending.outcome).toBe('abandoned');
  expect([pr.state, pr.comments.length]).toEqual(['OPEN', 1]);

  hub.merge(pr);
  await after(20);
  expect(latestOutcomes()).toMatchObject([{ outcome: 'merged' }]);
  expect((await sync()).moved).toEqual([]);
});

test('a sync wakes a run that waited to be assigned, and again when it waits for its fork', async () => {
  const quote = 'You must be assigned to an issue before you open a pull request.';
  const demands = [{ kind: 'assignment_first', path: 'CONTRIBUTING.md', quote }];
  const { hub, issue, players, playTo, next, ourPullRequests } = await sample({
    files: { 'CONTRIBUTING.md': `# Contributing\n\n${quote}\n` },
    script: { 'read-policy': says({ answer: { ai: 'none', demands, doubts: [] } }) },
  });
  const assigning = await players.approve(await playTo());
  expect((await superhuman(['inbox', '--json'])).json.items).toMatchObject([{ turn: 'maintainer', pr_url: null }]);
  hub.assign(issue, hub.login);
  expect((await superhuman(['sync', '--json'])).json.items).toMatchObject([
    { turn: 'you', reason: 'It can go on now.' },
  ]);

  const gate = await players.play(await next(assigning));
  hub.world.forkDelay = DAY;
  // An outage leaves the push to this process, whose wait for the fork takes no time.
  hub.inject({ on: 'POST /repos/{owner}/{name}/forks', status: 502 });
  await expect(players.approve(gate)).rejects.toThrow('HTTP 502');
  await driveToRest(gate.run_id, { registry: REGISTRY, now: hub.clock.now, github: hub.connect, progress() {} });
  const aboutFork = expect.stringContaining('making the fork');
  expect(readRun(gate.run_id).waiting).toEqual({ on: 'github', reason: aboutFork, why: aboutFork });
  hub.clock.advance(DAY);
  expect((await superhuman(['sync', '--json'])).json.moved).toEqual([gate.run_id]);
  expect((await next(gate)).waiting.on).toBe('maintainer');
  expect(ourPullRequests()).toMatchObject([{ isDraft: false }]);
});

test.skipIf(!HAS_TMUX)(
  'in their own terminal the person skips a round, and the pull request is still followed',
  async () => {
    const { hub, parked, sync } = await opened();
    hub.clock.advance(15 * DAY);
    await sync();
    const writes = hub.writes();
    const terminal = await inTerminal(['sh', '-c', '"$0" approve; sleep 600', LAUNCHER], { env: process.env });
    expect(await terminal.shows('[s] skip')).toContain('No hurry');
    await terminal.say('s');
    await terminal.shows('It waits for a first review');
    expect(readRun(parked.run_id)).toMatchObject({ status: 'parked', node: 'parked' });
    expect(hub.writes()).toEqual(writes);
  },
);
