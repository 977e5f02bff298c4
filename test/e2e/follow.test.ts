import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PLAN } from '../../playground/demo/script.ts';
import { inboxNotice } from '../../scripts/follow/notice.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { readLease } from '../../scripts/state/lease.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { readState } from '../../scripts/state/state.ts';
import { superhuman } from '../support/cli.ts';
import { bodiesOf, opened, previewOf, ROUNDING, readings, SOURCE, says } from '../support/follow.ts';
import { answers, REPO } from '../support/run.ts';

const CHANGELOG = { 'CHANGELOG.md': '# Changes\n' };
const POINT = 'Every fix needs a line in CHANGELOG.md.';
const LESSON = (brief) => ({
  answer: {
    lessons: [
      {
        comment_id: /comment_id: (\S+)\n\nEvery/.exec(brief)[1],
        quote: POINT,
        rule: 'A fix adds a line to the changelog.',
        dimension: 'docs',
        check: { id: 'file_present', args: { glob: 'CHANGELOG.md' } },
      },
    ],
  },
});

test('a pull request is reviewed, fixed, turns red, is fixed and merged, and a point raised on three binds the fourth', async () => {
  const { hub, repo, issue, pr, players, work, sync, gitOnHub, ourPullRequests } = await opened({ files: CHANGELOG });
  const first = pr.headRefOid;
  expect(await sync()).toMatchObject({ moved: [], items: [{ turn: 'maintainer', command: null }] });
  expect(inboxNotice(new Date())).toBeUndefined();

  // Day 2: changes are requested with an empty body.
  hub.clock.advance(2 * DAY);
  const suggestion = `${ROUNDING} // Once, so that carries work.`;
  hub.review(pr, {
    state: 'CHANGES_REQUESTED',
    comments: [
      { path: SOURCE, line: 5, body: `\`\`\`suggestion\r\n${suggestion}\r\n\`\`\`` },
      { path: SOURCE, line: 8, body: 'Why floor here?' },
    ],
  });
  hub.comment(pr, { body: POINT });
  const { items } = await sync();
  expect(items).toMatchObject([
    { turn: 'you', reason: 'It has 3 new comments.', command: expect.stringContaining('next') },
  ]);
  expect(readLease(REPO)).toBeUndefined();
  expect(inboxNotice(new Date())).toContain(`1 pull request waits for you (${REPO}#${pr.number})`);

  const writes = hub.counts().writes;
  const gate = await work({
    classify: says(readings('nit change', 'nit change', 'question reply')),
    address: says({
      edits: [{ path: 'CHANGELOG.md', from: '# Changes\n', to: '# Changes\n\n- Carry rounded seconds.\n' }],
      answer: { subject: 'docs: note the carry in the changelog' },
    }),
    reply: says(
      { answer: { replies: [] } },
      { answer: { replies: [{ to: 3, text: 'I added a test for that, @maintainer.' }] } },
      { answer: { replies: [{ to: 3, text: 'The seconds are whole by then.' }] } },
    ),
    'distil-round': says(LESSON),
  });
  const refusals = players.calls.flatMap(({ position }) => position.faults ?? []).join('\n');
  expect(refusals).toContain('Give one reply to comment 3');
  expect(refusals).toContain('A mention notifies people');
  expect(hub.counts().writes).toBe(writes);
  expect(previewOf(gate)).toMatch(
    /Why floor here\?[\s\S]*The seconds are whole by then[\s\S]*\+ {2}let rest.*Once, so/,
  );
  expect(previewOf(gate)).not.toContain('119_600');

  // An edit after the preview voids the approval. The reply's response is then lost.
  const { draft } = gate.question;
  writeFileSync(draft, `\uFEFF${readFileSync(draft, 'utf8').replace('by then.', 'by now.').replaceAll('\n', '\r\n')}`);
  const again = await players.approve(gate);
  expect(again.question.digest).not.toBe(gate.question.digest);
  expect(hub.counts().writes).toBe(writes);
  hub.inject({ on: 'Reply', loseResponse: true });
  expect((await players.play(await players.approve(again))).waiting).toMatchObject({ on: 'maintainer' });
  expect(pr.reviewThreads.map(({ comments }) => bodiesOf(comments.slice(1)))).toEqual([
    [],
    ['The seconds are whole by now.'],
  ]);
  expect(gitOnHub('rev-parse', `${pr.headRefOid}^`)).toBe(first);
  expect(gitOnHub('show', `${pr.headRefOid}:${SOURCE}`)).toContain(`${suggestion}\n  const parts`);
  expect(readState('classified_comments.json', { repo: REPO }).map((one) => one.class)).toEqual([
    'nit',
    'nit',
    'question',
  ]);
  expect(readState('maintainer_tone.json', { repo: REPO }).maintainers.maintainer.prefers).toBe('terse replies');
  expect(readState('reviewer_intent_notes.md', { repo: REPO })).toContain('- maintainer: What it says.');

  // Day 3: the comments are dealt with and CI is red, once through us and once on the base too.
  hub.clock.advance(DAY);
  const log = '2027-01-01T00:00:00.000Z \u001b[31msrc/format.js:5 error: no trailing comments\u001b[0m';
  hub.setCheck(pr, { name: 'lint', conclusion: 'FAILURE', log });
  for (const checked of [pr, { repository: repo, headRefOid: pr.baseRefOid }]) {
    hub.setCheck(checked, { name: 'links', conclusion: 'FAILURE', log: 'error: a link is dead' });
  }
  expect((await sync()).items[0].reason).toMatch(/^It has 1 failing check.\n- lint http/);
  const red = await work({}, 'address');
  expect(red.brief).toContain('lint\n\nsrc/format.js:5 error: no trailing comments\n');
  expect(red.brief).not.toMatch(/link is dead|Why floor/);
  await players.approve(
    await work({
      address: says({
        edits: [{ path: SOURCE, from: suggestion, to: ROUNDING }],
        answer: { subject: 'style: satisfy the linter' },
      }),
      reply: says({ answer: { replies: [] } }),
    }),
  );
  expect(gitOnHub('rev-list', '--count', `${first}..${pr.headRefOid}`)).toBe('2');
  expect(pr.comments).toHaveLength(1);

  // Day 9: merged.
  hub.clock.advance(6 * DAY);
  hub.merge(pr);
  expect((await sync()).items).toEqual([]);
  expect(latestOutcomes()).toMatchObject([{ outcome: 'merged', pr_url: pr.url, closed_at: pr.closedAt }]);

  // The bug comes back, and twice more a maintainer makes the same point.
  const original = (path) => readFileSync(pluginPath('playground/sample', path), 'utf8');
  hub.push(repo, { files: Object.fromEntries(PLAN.files.map(({ path }) => [path, original(path)])) });
  const start = (until) => {
    const { number } = hub.openIssue(repo, { title: issue.title, body: issue.body, labels: issue.labels });
    return players.call(['start', `${REPO}#${number}`]).then((position) => players.play(position, until));
  };
  Object.assign(players.script, { 'last-comments': answers(readings('nit none').answer), distil: says(LESSON) });
  for (const _ of ['second', 'third']) {
    const { run_id } = await players.approve(await start());
    hub.comment(ourPullRequests().at(-1), { body: POINT });
    hub.close(ourPullRequests().at(-1));
    expect((await sync()).items[0].reason).toContain('have yet to be read');
    expect(latestOutcomes().at(-1)).toMatchObject({ run_id, outcome: 'closed_no_merge' });
    expect((await players.play(await players.call(['next', '--run', run_id]))).status).toBe('ended');
  }
  const planning = await start('plan');
  expect(planning.brief).toMatch(/A change that breaks one is capped:[\s\S]*CHANGELOG\.md/);
  expect(planning.brief).toMatch(/What reviewers meant:[\s\S]*What it says/);
  expect((await players.play(planning, 'apply')).score).toBe(75);
  expect((await superhuman(['state', 'check'])).exitCode).toBe(0);
});
