// What maintainers and the person ask to have done to an open pull request, and what happens to its branch meanwhile.
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun, saveRun } from '../../scripts/state/runs.ts';
import { filesOf } from '../invite/support.ts';
import { gitIn } from '../support/files.ts';
import { bodiesOf, opened, previewOf, ROUNDING, readings, SOURCE, says } from '../support/follow.ts';

const FIX = 'fix: carry rounded seconds into larger units';
const NO_REPLIES = says({ answer: { replies: [] } });
const asking = (...operations) => says(readings(['nit reply', { operations }]));
const COMMENTING = {
  classify: says(readings('nit change')),
  address: says({
    edits: [{ path: SOURCE, from: ROUNDING, to: `${ROUNDING} // Once.` }],
    answer: { subject: 'docs: say why' },
  }),
  reply: NO_REPLIES,
};

async function stage() {
  const scene = await opened();
  const { hub, pr, gitOnHub, players, parked } = scene;
  return {
    ...scene,
    log: (format = '%an: %s') =>
      gitOnHub('log', '--reverse', `--format=${format}`, `${pr.baseRefName}..${pr.headRefOid}`).split('\n'),
    addCommit: (author, path) =>
      hub.push(pr.headRepository, { branch: pr.headRefName, author, message: `Add ${path}`, files: { [path]: 'x\n' } }),
    pushes: () => hub.writes().filter((name) => name === 'git push').length,
    ask: async (...args) => players.play(await players.call(['pr', ...args, '--run', parked.run_id])),
  };
}

test("a rebase, squash and sign-off keep a maintainer's commit, and leave no merge even after a conflict", async () => {
  const { hub, repo, pr, players, work, gitOnHub, log, addCommit } = await stage();
  addCommit(hub.login, 'own.txt');
  const published = addCommit('maintainer', 'theirs.txt');
  const sourceAt = (commit) => `${gitOnHub('show', `${commit}:${SOURCE}`)}\n`;
  const resolved = sourceAt(published).replace('/ 1000)', '/ 1e3)');
  hub.push(repo, { files: { [SOURCE]: sourceAt('main').replace('/ 1000;', '/ 1e3;') } });
  hub.comment(pr, { body: 'Please rebase, we keep a linear history. Squash and sign off, too.' });

  const gate = await work({
    classify: asking({ do: 'rebase' }, { do: 'squash', message: 'fix: round once' }, { do: 'sign-off' }),
    'resolve-conflict': says({ edits: [{ path: SOURCE, from: '', to: resolved }], answer: {} }),
    reply: says({ answer: { replies: [{ to: 1, text: 'Rebased.', claims: ['rebase', 'squash'] }] } }),
  });
  expect(gate.question.summary).toMatch(
    /force-push 2 commits.*\nAs asked: .*squash[\s\S]*kept apart[\s\S]*By approving you sign off/,
  );
  expect(previewOf(gate)).toMatch(/How its history changes[\s\S]*\n3: .* = 2: .*Add theirs.txt/);
  await players.approve(gate);

  expect(log()).toEqual(['contributor: fix: round once', 'maintainer: Add theirs.txt']);
  expect(log('%(trailers:key=Signed-off-by,separator=%x2C)|')).toEqual([expect.stringContaining('contributor <'), '|']);
  expect(gitOnHub('rev-parse', `${pr.headRefOid}~2`)).toBe(gitOnHub('rev-parse', 'main'));
  expect(sourceAt(pr.headRefOid)).toBe(resolved);
  expect(gitIn(gate.checkout, 'rev-parse', `backup/${published.slice(0, 10)}`)).toBe(published);
});

test('a rewrite takes in a commit that arrives first, and pushes once despite a lost response and a kill', async () => {
  const { hub, pr, players, parked, work, next, log, addCommit, pushes } = await stage();
  addCommit(hub.login, 'own.txt');
  hub.comment(pr, { body: 'Squash, please.' });
  const gate = await work({ classify: asking({ do: 'squash' }), reply: NO_REPLIES });
  const before = pushes();

  const theirs = addCommit('maintainer', 'theirs.txt');
  const again = await players.play(await players.approve(gate));
  expect([again.node, pr.headRefOid]).toEqual(['approve-round', theirs]);

  let atPush;
  hub.inject({ on: 'git push', loseResponse: true, meanwhile: () => (atPush = readRun(parked.run_id)) });
  await players.approve(again);
  const [head, made] = [pr.headRefOid, pushes()];
  // This is what a kill leaves that comes while the push is under way.
  saveRun(atPush, hub.clock.now());
  expect(await players.play(await next(parked))).toMatchObject({ node: 'parked', waiting: { on: 'maintainer' } });

  expect(log()).toEqual([`contributor: ${FIX}`, 'maintainer: Add theirs.txt']);
  expect(filesOf(pr)).toEqual(expect.arrayContaining(['own.txt', 'theirs.txt']));
  // Git itself repeats a request whose response is lost, and the lease refuses that.
  expect([pr.headRefOid, pushes()]).toEqual([head, made]);
  expect(made - before).toBeLessThanOrEqual(2);
});

test("a squash by hand is sent as it is, unless it swallows somebody's commit", async () => {
  const { hub, pr, players, parked, work, log, addCommit } = await stage();
  const squashByHand = (...message) => {
    gitIn(parked.checkout, 'reset', '-q', '--soft', 'origin/main');
    gitIn(parked.checkout, 'commit', '-q', ...message.flatMap((part) => ['-m', part]));
  };
  addCommit('maintainer', 'theirs.txt');
  hub.comment(pr, { body: 'Say why.' });
  await players.approve(await work(COMMENTING));

  squashByHand('fix: my own words');
  expect((await work()).waiting.reason).toContain("leaves out other people's commits");
  squashByHand('fix: my own words', `Co-authored-by: maintainer <${log('%ae')[1]}>`);
  const request = JSON.stringify({ about: 'code', note: 'Done.', operations: [{ do: 'squash' }] });
  await players.approve(await players.play(await players.call(['submit', '--run', parked.run_id], request)));

  expect(log()).toEqual(['contributor: fix: my own words']);
});

test('a commit that a maintainer takes off the branch stays off, and a deleted clone is made again', async () => {
  const { hub, pr, players, work, log, addCommit } = await stage();
  addCommit('maintainer', 'theirs.txt');
  hub.comment(pr, { body: 'Say why.' });
  rmSync((await work(COMMENTING)).checkout, { recursive: true });
  const gate = await work();

  hub.forcePush(pr.headRepository, { branch: pr.headRefName });
  const again = await players.play(await players.approve(gate));
  expect(again.question.summary).toContain('Somebody has rewritten its branch');
  await players.approve(again);

  expect(log()).toEqual([`contributor: ${FIX}`, 'contributor: docs: say why']);
  expect(filesOf(pr)).not.toContain('theirs.txt');
});

test('the person rewords, changes the base, makes it a draft and closes it, with no model', async () => {
  const { hub, repo, pr, players, log, ask } = await stage();
  gitIn(repo.dir, 'branch', 'release', 'main~1');
  hub.push(repo, { branch: 'release', files: { 'release.txt': 'x\n' } });
  expect((await ask('change-base', '--base', 'nowhere')).faults).toEqual([expect.stringContaining('existing branch')]);
  expect((await ask('reword', '--message', 'Fixes #77')).faults).toEqual([expect.stringContaining('Fixes #77')]);

  players.script.reply = NO_REPLIES;
  const gate = await ask('reword', 'change-base', 'convert-to-draft', '--message', 'fix: anew', '--base', 'release');
  expect(gate.question.summary).toMatch(/force-push 1 commit.*change its base to release and convert it to a draft/);
  await players.approve(gate);
  expect([pr.baseRefName, pr.isDraft, log()]).toEqual(['release', true, ['contributor: fix: anew']]);

  await players.approve(await ask('close'));
  expect(pr.state).toBe('CLOSED');
});

test('a passer-by cannot ask for an operation, a ban on force-pushes holds, and a reply claims only what is sent', async () => {
  const { hub, pr, players, parked, work, next, pushes } = await stage();
  const run = readRun(parked.run_id);
  run.facts.policy.demands.push({
    kind: 'no_force_push',
    path: 'CONTRIBUTING.md',
    line: 1,
    quote: 'Never force-push.',
  });
  saveRun(run, hub.clock.now());
  const before = pushes();
  hub.comment(pr, { body: 'Close this.', author: 'passer-by' });
  const faultsOf = async (position, answer) => {
    players.script[position.node] = says({ answer });
    return (await players.answer(position)).faults.join('\n');
  };
  const reading = await next(parked);
  expect(await faultsOf(reading, readings(['nit reply', { operations: [{ do: 'close' }] }]).answer)).toContain(
    "Only a maintainer's",
  );
  await work({ classify: says(readings('none none')) });

  hub.comment(pr, { body: 'Reword the commit message.' });
  const operations = [{ do: 'reword', message: 'fix: anew' }];
  expect(await faultsOf(await next(parked), readings(['nit reply', { operations }]).answer)).toContain('Never force');
  const replying = await work({ classify: says(readings('nit reply')) }, 'reply');
  const reply = { to: 1, text: 'Reworded the commit message.' };
  expect(await faultsOf(replying, { replies: [reply] })).toContain('Give its claims');
  expect(await faultsOf(replying, { replies: [{ ...reply, claims: ['reword'] }] })).toContain('holds no reword');
  const text = 'The guide forbids force-pushes.';
  await players.approve(await work({ reply: says({ answer: { replies: [{ to: 1, text, claims: [] }] } }) }));
  expect(bodiesOf(pr.comments).at(-1)).toBe(text);

  appendFileSync(join(parked.checkout, 'README.md'), 'More.\n');
  gitIn(parked.checkout, 'commit', '-qa', '--amend', '-m', 'fix: by hand');
  expect((await work({ reply: NO_REPLIES })).waiting.reason).toContain('Never force-push.');
  expect(pushes()).toBe(before);
});

test('a rebase off a dropped commit still goes out when a maintainer pushes before it is approved', async () => {
  const { hub, repo, pr, players, log, addCommit, ask } = await stage();
  players.script.reply = NO_REPLIES;
  hub.push(repo, { message: 'Soon dropped', files: { 'dropped.txt': 'x\n' } });
  await players.approve(await ask('rebase'));
  hub.forcePush(repo, { branch: 'main' });
  const gate = await ask('rebase');

  addCommit('maintainer', 'theirs.txt');
  const again = await players.play(await players.approve(gate));
  expect(again.node).toBe('approve-round');
  await players.approve(again);
  expect([log(), pr.state]).toEqual([[`contributor: ${FIX}`, 'maintainer: Add theirs.txt'], 'OPEN']);
});

test('the base is merged in on request, even after a rebase, and the reply cannot call that a rebase', async () => {
  const { hub, repo, pr, players, work, gitOnHub, ask } = await stage();
  players.script.reply = NO_REPLIES;
  await ask('rebase');
  const sourceAt = (commit) => `${gitOnHub('show', `${commit}:${SOURCE}`)}\n`;
  const published = pr.headRefOid;
  const base = hub.push(repo, { files: { [SOURCE]: sourceAt('main').replace('/ 1000;', '/ 1e3;') } });
  hub.comment(pr, { body: 'CI is fixed on main. Please merge that in.' });
  const edits = [{ path: SOURCE, from: '', to: sourceAt(published).replace('/ 1000)', '/ 1e3)') }];
  const lines = { classify: asking({ do: 'merge-in-base' }), 'resolve-conflict': says({ edits, answer: {} }) };
  const replying = await work(lines, 'reply');
  const claiming = (claim) => ({ answer: { replies: [{ to: 1, text: 'Done.', claims: [claim] }] } });
  players.script.reply = says(claiming('rebase'), claiming('merge-in-base'));
  const refused = await players.answer(replying);
  expect(refused.faults).toEqual([expect.stringContaining('holds no rebase')]);
  await players.approve(await players.answer(refused));
  expect(gitOnHub('log', '-1', '--format=%P', pr.headRefOid)).toBe(`${published} ${base}`);
});
