import { expect, test } from 'vitest';
import { REVIEW_COMMENTS, REVIEW_SCRIPT } from '../../bench/inputs/review.ts';
import { BAN } from '../../playground/demo/policy-script.ts';
import { git } from '../../playground/github/world/bare.ts';
import { readCards } from '../../scripts/lessons/store.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { freeSlots, repoLimitReached } from '../../scripts/prepare/limits.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { superhuman } from '../support/cli.ts';
import { opened, says } from '../support/follow.ts';
import { configure, REPO, sample } from '../support/run.ts';

const POINT = 'Every fix needs a line in CHANGELOG.md.';
const LESSONS = (brief) => {
  const ids = [...brief.matchAll(/comment_id: (\S+)\n\nEvery/g)].map(([, id]) => id);
  const lesson = { quote: POINT, rule: 'A fix adds a line to the changelog.', dimension: 'docs' };
  return { answer: { lessons: ids.map((comment_id) => ({ comment_id, ...lesson })) } };
};

test('a pull request made by hand is adopted, keeps its commits and words, and gains the disclosure with our first edit', async () => {
  const { hub, repo, players, next } = await sample({ script: { ...REVIEW_SCRIPT, 'distil-round': says(LESSONS) } });
  const author = hub.login;
  const past = ['First try', 'Second try'].map((title) => hub.openPullRequest(repo, { title, author }));
  for (const closed of past) {
    hub.comment(closed, { body: POINT });
    hub.close(closed);
  }
  const pr = hub.openPullRequest(repo, {
    title: 'Add notes',
    body: 'My words.',
    author,
    branch: 'main',
    isDraft: true,
  });
  hub.comment(pr, { body: 'Answered long ago.' });
  hub.comment(pr, { author, body: 'Yes.' });
  hub.clock.advance(DAY);
  const pushByHand = (message) =>
    hub.push(pr.headRepository, { branch: 'main', author, message, files: { 'NOTES.md': `${message}\n` } });
  pushByHand('Before');
  hub.setCheck(pr);

  configure({ publish: 'auto', maxOpenPullRequests: 1 });
  const parked = await players.play(await players.call(['start', pr.url]));
  expect([parked.node, parked.pr_url, hub.writes(), freeSlots()]).toEqual(['parked', pr.url, [], 1]);
  expect(parked.waiting.why).toContain('It is a draft');
  const card = readCards({ repo: REPO }).find(({ rule }) => rule.includes('changelog.'));
  expect(card.evidence.map(({ pr_url }) => pr_url).sort()).toEqual(past.map(({ url }) => url));
  expect(latestOutcomes().map(({ pr_url }) => pr_url)).toEqual([pr.url]);

  const theirs = pushByHand('After');
  for (const body of REVIEW_COMMENTS) hub.comment(pr, { body });
  players.answersTogether = true;
  const gate = await players.play(await next(parked));
  expect([gate.node, hub.writes()]).toEqual(['approve-round', []]);
  await players.approve(gate);
  expect(git(repo.dir, ['rev-parse', `${pr.headRefOid}^`])).toBe(theirs);
  expect(pr.body).toMatch(/^Since I opened this, an AI agent.*\n\nMy words\.$/);
  expect(pr.isDraft).toBe(true);

  await superhuman(['abort', '--run', gate.run_id]);
  expect((await superhuman(['inbox', '--json'])).json.items).toMatchObject([{ is_followed: false, pr_url: pr.url }]);
  hub.merge(Object.assign(pr, { isDraft: false }));
  expect((await superhuman(['sync', '--json'])).json.ended).toMatchObject([{ state: 'merged', title: 'Add notes' }]);
});

test('adoption obeys a ban', async () => {
  const { hub, repo, players } = await sample({ files: { 'CONTRIBUTING.md': BAN } });
  const { url } = hub.openPullRequest(repo, { title: 'Mine', author: hub.login });
  expect((await players.play(await players.call(['start', url]))).ending.outcome).toBe('policy_refused');
});

test("our limit in a repo is a setting and counts what we opened, while a project's counts all", async () => {
  const { pr } = await opened();
  const byHand = { number: 99, url: 'by-hand' };
  const reached = (open, max_open_prs) =>
    repoLimitReached({ repo: REPO, ownOpenPullRequests: open }, { max_open_prs })?.message;
  expect([reached([byHand]), reached([byHand], 1), reached([pr])]).toEqual([
    undefined,
    expect.stringContaining('allows you 1 open pull request'),
    expect.stringContaining('raise maxOpenPerRepo'),
  ]);
  configure({ maxOpenPerRepo: 2 });
  expect(reached([pr, byHand])).toBeUndefined();
});

test("a collaborator's pull request is pushed to where it is, and a disclosure that it has is not repeated", async () => {
  const { hub, repo, players } = await sample({ script: REVIEW_SCRIPT });
  repo.collaborators[hub.login] = 'WRITE';
  const body = 'This change was written by an AI agent (Claude Code).';
  const pr = hub.openPullRequest(repo, { title: 'Mine', author: hub.login, body });
  const first = pr.headRefOid;
  for (const body of REVIEW_COMMENTS) hub.comment(pr, { body });
  players.answersTogether = true;
  await players.approve(await players.play(await players.call(['start', pr.url])));
  expect([git(repo.dir, ['rev-parse', `${pr.headRefName}^`]), pr.body, hub.world.repos]).toMatchObject([
    first,
    body,
    expect.not.arrayContaining([expect.objectContaining({ nameWithOwner: `${hub.login}/timespan` })]),
  ]);
});
