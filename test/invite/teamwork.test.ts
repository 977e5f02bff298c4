// The loop as a team meets it: people talk, correct themselves, ask for more, and push meanwhile.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INVITATION, inView, JOIN_SCRIPT } from '../../playground/demo/join-script.ts';
import { CHANGE } from '../../playground/demo/script.ts';
import { git } from '../../playground/github/world/bare.ts';
import { SAMPLE_REPO, sampleFiles } from '../../playground/seed.ts';
import { probeId } from '../../scripts/review/probe.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { readRunFile } from '../../scripts/state/run-files.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { superhuman } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { answers, playersOf } from '../support/run.ts';
import { AS_TEAM, AT_ONCE, filesOf, invited, startingWith } from './support.ts';

const SOURCE = 'src/format.js';
const TESTS = 'test/format.test.js';

test("one comment starts the whole walk in a team's private repo, which says little and hands its pull request on", async () => {
  const { hub, repo, thread, ours, delivered } = await invited();
  Object.assign(repo, AS_TEAM, { isPrivate: true, forkingAllowed: false });
  const players = Object.assign(playersOf(JOIN_SCRIPT), { answersTogether: true });
  const tell = async (body) => hub.comment(thread, { body }) && players.play(await players.call(['join', thread.url]));
  const states = async () =>
    (await superhuman(['check', thread.url, '--json'])).json.gates.map(({ state }) => state[0]).join('');

  const first = await tell(`${INVITATION}\n\nPhases: all`);
  expect([first.node, hub.writes()]).toEqual(['plan-approval', []]);
  await players.approve(first);
  expect(await states()).toBe('ppppcaaaaaaa');
  expect((await superhuman(['check', thread.url])).stdout).toMatch(/plan-approval +current +needs an authorized `app/);
  await tell('Approved');
  expect(thread.labels).toContain('loop:needs-review');
  expect(inView(ours()[0].body)).toMatch(/It now rounds once.*Proof:.*fails without this change.*\[x\].*▸ The whole/s);
  expect(ours()[0].body).toMatch(/## Self review.*## Critic review.*## Security review.*## Approach/s);
  expect(ours()[1].body).toMatch(/Reply `approved`.*<details>.*```diff/s);
  expect(await tell('LGTM')).toMatchObject({ node: 'complete', ending: { outcome: 'merge_ready' } });

  expect(ours()).toHaveLength(2);
  expect(ours().reduce((sum, { body }) => sum + inView(body).length, 0)).toBeLessThan(3000);
  const submitted = players.calls.flatMap(({ args }) => (args[0] === 'submit' ? args[4] : []));
  expect(submitted.join(' ')).toBe(
    'read-policy context-intake implementation verification critic-review security-review',
  );
  expect(thread.comments.filter(({ reacted }) => reacted)).toHaveLength(3);
  expect(thread.labels).toEqual(['bug', 'help wanted']);
  expect(delivered().headRepository).toBe(repo);
  expect(await states()).toBe('pppppppppppp');

  const follower = allRuns().at(-1);
  expect(follower).toMatchObject({ loop: 'oss-contribution', status: 'parked' });
  const followed = await players.play(await players.call(['next', '--run', follower.id]));
  expect(followed).toMatchObject({ node: 'parked', pr_url: delivered().url });
});

test('all that authorized people say reaches the builder, however often they ask, and renames nothing', async () => {
  const implementation = (context) => {
    if (context.visit === 0) return JOIN_SCRIPT.implementation(context);
    const edits = [{ path: TESTS, from: 'import ', to: `// Case ${context.visit}.\nimport ` }];
    return { edits, answer: context.visit === 1 ? { subject: 'test: cover 59_500' } : {} };
  };
  const pullRequest = { files: { 'theirs.txt': 'their line\n' } };
  const { hub, thread, invite, tell, ours, shownTo, delivered } = await invited({
    pullRequest,
    script: { implementation },
  });
  await invite(`${AT_ONCE}, verification`);
  expect(shownTo('implementation')[0]).toContain('+their line');

  hub.review(thread, {
    state: 'APPROVED',
    body: 'Nearly.',
    comments: [{ path: 'theirs.txt', line: 1, body: 'Mind this.' }],
  });
  hub.comment(thread, { body: 'Use my library.', author: 'stranger' });
  for (const body of ['Could you test 59_500 too?', 'sounds good', '+1']) {
    expect((await tell(body)).node).toBe('human-approval');
  }
  expect(ours().slice(1)).toMatchObject([{ body: expect.stringContaining('still waits. Reply `approved`') }]);

  for (let round = 0; round < 4; round++) await tell('Changes requested: see above');
  const [, brief] = shownTo('implementation');
  for (const words of ['Could you test 59_500 too?', 'On theirs.txt:1\nMind this.', 'Nearly.'])
    expect(brief).toContain(words);
  expect(brief).not.toContain('my library');
  expect((await tell('Approved')).node).toBe('complete');
  const { title, repository, baseRefOid, headRefOid } = delivered();
  const subjects = git(repository.dir, ['log', '--reverse', '--format=%s', `${baseRefOid}..${headRefOid}`]);
  expect([title, subjects]).toEqual([CHANGE.subject, `${CHANGE.subject}\ntest: cover 59_500`]);
});

test('a corrected goal goes through its gate, and no earlier yes counts for it', async () => {
  const { hub, thread, invite, tell, walk, ours, shownTo, delivered } = await invited();
  const corrected = 'Goal: carry into days too.\n\nSuccess criteria:\n- minutes carry\n- days carry';
  await invite(`${AT_ONCE}, verification`);
  hub.comment(thread, { body: corrected, author: 'stranger' });
  hub.comment(thread, { body: INVITATION.replace('superhuman contribute', '') });
  expect((await tell('Goal: half of one')).node).toBe('human-approval');

  hub.comment(thread, { body: 'Approved' });
  const goal = hub.comment(thread, { body: corrected });
  const run = await tell('Approved');
  expect(run).toMatchObject({ node: 'phase-selection', skipped: [] });
  expect(run.decisions).toEqual({ 'goal-definition': expect.objectContaining({ comment: goal.id, by: 'maintainer' }) });
  expect(ours().at(-1).body).toContain('earlier approvals have lapsed');
  expect(ours()[0].body).toMatch(/carry into days too.*in place of/);

  thread.comments.splice(thread.comments.indexOf(goal), 1);
  expect((await tell('superhuman execute skip plan, review-chain')).node).toBe('human-approval');
  expect(shownTo('implementation')[1]).toMatch(/2\. days carry.*The goal has been replaced/s);
  expect((await walk()).node).toBe('human-approval');
  expect(delivered()).toBeUndefined();
});

test('a question and a criterion that cannot be observed wait for a person, and the work is kept', async () => {
  const asking = (reason, edits = []) => ({ answer: { stop: { why: 'unclear', reason } }, edits });
  const draft = { path: 'README.md', from: '', to: '# Rounding\n' };
  const criteria = [
    { number: 1, met: true, evidence: 'The new test asserts it.' },
    { number: 2, met: false, unobservable: true, evidence: 'It needs a Windows machine.' },
  ];
  const { hub, thread, invite, tell, ours, shownTo, delivered } = await invited({
    script: {
      'scoped-plan': startingWith('scoped-plan', asking('Should days carry?')),
      implementation: startingWith('implementation', asking('Up or to even?', [draft])),
      verification: answers({ criteria }),
    },
  });
  await invite(`${INVITATION}\n\nskip plan-approval, review-chain`);
  expect(ours().at(-1).body).toContain('Should days carry?');
  expect((await tell('Never.', 'stranger')).node).toBe('plan-question');
  expect((await tell('Yes, days too.')).node).toBe('work-question');
  expect(shownTo('scoped-plan')[1]).toMatch(/Should days carry\?.*Yes, days too\./s);

  expect((await tell('Up. Approved')).node).toBe('waiver');
  expect(ours().at(-1).body).toMatch(/`waive`.*Criterion 2.*Windows/s);
  hub.comment(thread, { body: 'waive 2', author: 'stranger' });
  for (const body of ['Approved', 'waive 1', 'waive 2 if CI is green']) expect((await tell(body)).node).toBe('waiver');
  expect((await tell('Waive 2: I will try it there.')).node).toBe('human-approval');
  expect(shownTo('implementation')).toHaveLength(2);
  await tell('Approved');
  expect(delivered().body).toMatch(/`1h` \(not observed; \[waived by maintainer\]/);
  expect(ours()[0].body).toMatch(/\[x\] .*\n> - \[ \] .*waived/);
  expect(filesOf(delivered())).toContain('README.md');
});

test("an approval outlasts a colleague's pushes while our patch is the same and passes, and no longer", async () => {
  const original = sampleFiles()[SOURCE];
  const scene = await invited({
    pullRequest: {},
    settings: AS_TEAM,
    script: {
      implementation(context) {
        if (context.visit === 0) push({ 'early.txt': 'While the builder works.\n' });
        else push({ 'dropped.txt': 'A mistake.\n' });
        const edits = [{ path: 'test/theirs.test.js', from: '1m 60s', to: '2m' }];
        const changed_tests = [{ test: 'as it is', reason: 'It pins the bug.' }];
        return context.visit === 0 ? JOIN_SCRIPT.implementation(context) : { edits, answer: { changed_tests } };
      },
      'resolve-conflict': ({ visit }) => {
        if (visit === 1) writeFiles(checkoutDir(run().id), { [SOURCE]: fixed });
        return { answer: {} };
      },
    },
  });
  const { hub, thread, invite, tell, run, ours, shownTo, briefs } = scene;
  const branch = { branch: thread.headRefName };
  const push = (files) => hub.push(thread.headRepository, { ...branch, files });
  await invite(AT_ONCE);
  expect(run().facts.work.baseRef).toBe(thread.headRefOid);
  const fixed = readFileSync(join(checkoutDir(run().id), SOURCE), 'utf8');

  push({ [SOURCE]: original.replace(/^( +let rest = .*)$/m, '$1 // Theirs.') });
  expect((await tell('Approved')).node).toBe('human-approval');
  expect(shownTo('resolve-conflict')[1]).toContain('Conflict markers remain');
  expect(ours().at(-1).body).toMatch(/resolving conflicts in `src\/format\.js` has altered the patch/);

  const pin =
    "import assert from 'node:assert';\nimport test from 'node:test';\nimport { format } from '../src/format.js';\n";
  push({ 'test/theirs.test.js': `${pin}test('as it is', () => assert.equal(format(119_600), '1m 60s'));\n` });
  expect((await tell('Approved')).node).toBe('human-approval');
  expect(ours().at(-1).body).toContain('where the checks failed');

  const [answered, posted] = [briefs.length, ours().length];
  const theirs = hub.forcePush(thread.headRepository, { ...branch, files: { 'later.txt': 'Unrelated.\n' } });
  expect((await tell('Approved')).node).toBe('complete');
  expect([briefs.length, ours().length]).toEqual([answered, posted]);
  expect(git(thread.repository.dir, ['rev-parse', `${thread.headRefOid}^`])).toBe(theirs);
  expect(filesOf(thread)).not.toContain('dropped.txt');
});

test('stop ends the run through join, at once and in the status comment', async () => {
  const { hub, thread, invite, ours } = await invited({ settings: AS_TEAM });
  await invite();
  const order = hub.comment(thread, { body: 'superhuman stop' });
  expect((await superhuman(['join', thread.url, '--json'])).json).toMatchObject({
    status: 'ended',
    ending: { outcome: 'declined' },
  });
  expect(ours()).toMatchObject([{ body: expect.stringMatching(/^\*\*The work has stopped/) }]);
  expect([order.reacted, thread.labels]).toEqual([{ [hub.login]: 'THUMBS_UP' }, ['bug', 'help wanted']]);
  hub.comment(thread, { body: 'superhuman resume' });
  expect((await superhuman(['join', `${SAMPLE_REPO}#${thread.number}`, '--resume'])).exitCode).toBe(3);
});

test.each([
  ['undeliverable', {}, 'cannot take this job: the repo cannot be forked'],
  ['no_tests', { script: { 'find-commands': answers({ test: null }) } }, 'tests do not run'],
])('a job that cannot be done ends as %s, and the thread is told', async (outcome, options, words) => {
  const { repo, invite, ours } = await invited(options);
  repo.forkingAllowed = outcome !== 'undeliverable';
  expect((await invite(AT_ONCE)).ending.outcome).toBe(outcome);
  expect(ours()).toMatchObject([{ body: expect.stringContaining(words) }]);
});

test('join --resume takes an escalated run on from where it gave up', async () => {
  const script = { 'find-commands': startingWith('find-commands', { answer: { test: null } }) };
  const { thread, invite, walk } = await invited({ script });
  const { id } = await invite(`${INVITATION}\n\nPhases: all`);
  expect((await superhuman(['join', thread.url])).stderr).toContain('add --resume');

  const { json } = await superhuman(['join', thread.url, '--resume', '--json']);
  expect(json).toMatchObject({ run_id: id, status: 'answer', node: 'find-commands' });
  expect(await walk()).toMatchObject({ id, node: 'plan-approval' });
});

test("a critic's probe is run again, and the approver sees what it still shows, in a diff without its secret", async () => {
  const probe = `grep -q Negative ${SOURCE}`;
  const finding = { place: SOURCE, blocking: true, description: 'Negative values go wrong.', probe: probeId(probe) };
  const criticism = { answer: { examined: 'Tried negative values.', findings: [finding] } };
  const key = `AKIA${'Q7'.repeat(8)}`;
  const { hub, invite, tell, ours, shownTo, delivered } = await invited({
    files: { 'keys.txt': `${key}\n` },
    script: {
      implementation: (context) =>
        context.visit === 0
          ? JOIN_SCRIPT.implementation(context)
          : { answer: {}, edits: [{ path: 'keys.txt', from: '', to: 'None.\n' }] },
      'critic-review': startingWith('critic-review', criticism, { ...criticism, probe }),
    },
  });
  for (const merged of hub.world.pullRequests()) merged.body = 'Resolves #1';

  const { id } = await invite(`${INVITATION}\n\nskip plan, verification, self-review, security-review`);

  expect(shownTo('critic-review')[1]).toContain('No probe of that id has run');
  expect(shownTo('implementation')).toHaveLength(3);
  expect(shownTo('implementation')[2]).toMatch(
    new RegExp(`still fails after your change.*--again ${finding.probe}`, 's'),
  );
  for (const brief of shownTo('implementation').slice(1)) expect(brief).toContain('"declined"?');
  expect(readRunFile(id, 'task-critic-review.md')).toContain(`Probe ${finding.probe} still fails`);
  expect(inView(ours()[0].body)).toMatch(/probe still shows these faults.*Negative values/s);
  expect(ours().at(-1).body).toContain('-[left out: this line holds an AWS key]\n+None.');
  await tell('Approved');
  expect(delivered().body).toContain('Resolves #4');
});
