import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdits } from '../../playground/demo/players.ts';
import { CHANGE, MINUTE_TEST, TRUE_FIX } from '../../playground/demo/script.ts';
import { git } from '../../playground/github/world/bare.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { opened, previewOf, ROUNDING, readings, SOURCE, says } from '../support/follow.ts';
import { configure } from '../support/run.ts';

const NO_REPLIES = { answer: { replies: [] } };
const commenting = (words) => ({
  edits: [{ path: SOURCE, from: ROUNDING, to: `${ROUNDING} // ${words}` }],
  answer: { subject: 'docs: say why it rounds first' },
});
const resolvingTo = (text) => () => ({ edits: [{ path: SOURCE, from: '', to: text }], answer: {} });
const sourceAt = (repo, commit) => `${git(repo.dir, ['show', `${commit}:${SOURCE}`])}\n`;

test("a maintainer's commit is kept even in conflict, on a head named unlike our branch", async () => {
  const { hub, repo, pr, players, work, gitOnHub } = await opened();
  const fork = pr.headRepository;
  git(fork.dir, ['branch', '--move', pr.headRefName, 'carry']);
  pr.headRefName = 'carry';

  hub.review(pr, { state: 'CHANGES_REQUESTED', comments: [{ path: SOURCE, line: 5, body: 'Say why.' }] });
  const gate = await work({
    classify: says(readings('nit change')),
    address: says(commenting('Ours.')),
    reply: says(NO_REPLIES),
  });
  const theirText = sourceAt(repo, pr.headRefOid).replace(ROUNDING, `${ROUNDING} // Theirs.`);
  const theirs = hub.push(fork, { branch: 'carry', files: { [SOURCE]: theirText } });
  const conflict = await players.approve(gate);
  expect(conflict.brief).toContain('A maintainer has added commits');
  expect(pr.headRefOid).toBe(theirs);
  const both = theirText.replace('Theirs.', 'Theirs. Ours.');
  players.script['resolve-conflict'] = says({ answer: {} }, resolvingTo(both));
  const marked = await players.answer(conflict);
  expect(marked.faults[0]).toContain('Conflict markers remain');
  await players.approve(await players.play(marked));
  expect(gitOnHub('rev-parse', `${pr.headRefOid}^2`)).toBe(theirs);
  expect(sourceAt(repo, pr.headRefOid)).toBe(both);
  expect(git(fork.dir, ['branch', '--list', 'fix/*'])).toBe('');
});

test('a base that moves into conflict is merged in, and the failing test that it brings is not laid to us', async () => {
  const { hub, repo, pr, players, work, sync, gitOnHub } = await opened();
  players.script.reply = says(NO_REPLIES);
  const published = pr.headRefOid;
  const broken =
    "import { test } from 'node:test';\n\ntest('is broken upstream', () => {\n  throw new Error('no');\n});\n";
  const moved = sourceAt(repo, repo.defaultBranch).replace('/ 1000;', '/ 1e3;');
  const base = hub.push(repo, { files: { [SOURCE]: moved, 'test/upstream.test.js': broken } });
  expect((await sync()).items[0].reason).toBe('It has a conflict with its base.');
  const resolved = sourceAt(repo, published).replace('/ 1000)', '/ 1e3)');
  const merged = await work({ 'resolve-conflict': says(resolvingTo(resolved)) });
  expect(previewOf(merged)).toMatch(/\+.*1e3[\s\S]*Nothing new fails in[\s\S]*resolves conflicts with the base/);
  expect(previewOf(merged)).not.toContain('is broken upstream');
  await players.approve(merged);
  expect(gitOnHub('log', '--format=%P', '-1', pr.headRefOid)).toBe(`${published} ${base}`);
  expect(pr.body).toContain('Nothing new fails in');
  expect(pr.body).not.toContain('Passing locally: `npm test`');
});

test('a round that waits for approval while the pull request is merged sends nothing', async () => {
  const { hub, pr, players, parked, work } = await opened();
  hub.comment(pr, { body: 'Say why.' });
  const last = await work({
    classify: says(readings('nit change')),
    address: says(commenting('Once.')),
    reply: says({ answer: { replies: [{ to: 1, text: 'See the line.' }] } }),
    distil: says({ answer: { lessons: [] } }),
  });
  hub.merge(pr);
  const writes = hub.writes();
  expect((await players.play(await players.approve(last))).ending.outcome).toBe('merged');
  expect(hub.writes()).toEqual(writes);
  expect(latestOutcomes()).toMatchObject([{ run_id: parked.run_id, outcome: 'merged' }]);
});

test('a refactor is audited first, and a description that is no longer true is rewritten', async () => {
  const readme = { path: 'README.md', from: '# timespan\n', to: '# timespan\n\nIt rounds to seconds.\n' };
  const description = { title: CHANGE.subject, summary: 'It rounds once. I updated the README.', explain: ['Why?'] };
  const { hub, pr, players, work, gitOnHub } = await opened({
    files: {
      'src/label.js': "import { format } from './format.js';\n\nexport const label = (ms) => format(ms).trim();\n",
    },
    script: {
      build: says({ edits: [MINUTE_TEST, ...TRUE_FIX, readme], answer: CHANGE }),
      describe: says({ answer: description }),
    },
  });
  const published = pr.headRefOid;

  hub.comment(pr, { body: 'Make format return an array.' });
  const refactor = ['refactor change', { functions: [{ name: 'format', file: SOURCE }] }];
  const audit = await work({ classify: says(readings(refactor)) }, 'audit-request');
  expect(audit.brief).toMatch(/return an array[\s\S]*src\/label\.js/);
  const ids = [...audit.brief.matchAll(/^(\d+)\. .* calls?\)$/gm)].map(([, id]) => Number(id));
  const groups = ids.map((id) => ({ id, context: 'always', effect: 'breaks', reason: 'It needs a string.' }));
  const declining = await work({ 'audit-request': says({ answer: { groups } }) }, 'reply');
  expect(declining.brief).toMatch(/No change will be pushed[\s\S]*It needs a string[\s\S]*It needs a reply/);
  await players.approve(
    await work({ reply: says({ answer: { replies: [{ to: 1, text: '`label` needs a string.', claims: [] }] } }) }),
  );
  expect([pr.headRefOid, pr.comments.length]).toEqual([published, 2]);

  hub.comment(pr, { body: 'Leave the README alone.' });
  const replying = await work(
    {
      classify: says(readings('concern change')),
      address: says({
        edits: [{ ...readme, from: readme.to, to: readme.from }],
        answer: { subject: 'docs: take the note out' },
      }),
    },
    'reply',
  );
  players.script.reply = says(NO_REPLIES, { answer: { replies: [], summary: 'It rounds once.' } });
  const refused = await players.answer(replying);
  expect(refused.faults).toEqual([expect.stringMatching(/no longer true[\s\S]*I updated the README/)]);
  const { draft } = (await players.play(refused)).question;
  writeFileSync(draft, readFileSync(draft, 'utf8').replace(/This change was written by an AI.*/, ''));
  await players.approve(await work());
  expect(pr.body).toMatch(/^This change was written by an AI[\s\S]*It rounds once\.\n/);
  expect(gitOnHub('diff', '--name-only', published, pr.headRefOid)).toBe('README.md');
});

test('a name that a round removes is pointed out to the model, and then to the person', async () => {
  const summary = 'It keeps `rest` whole in `format`.';
  const { hub, pr, players, work, gitOnHub } = await opened({
    script: { describe: says({ answer: { title: CHANGE.subject, summary, explain: ['Why?'] } }) },
  });
  const source = gitOnHub('show', `${pr.headRefOid}:${SOURCE}`);
  const rename = { path: SOURCE, from: source, to: source.replaceAll(/\brest\b/g, 'seconds') };
  hub.comment(pr, { body: 'Rename rest.' });
  const address = says({ edits: [rename], answer: { subject: 'refactor: name the seconds' } });
  const replying = await work({ classify: says(readings('nit change')), address }, 'reply');
  players.script.reply = says(NO_REPLIES, { answer: { replies: [], summary } });
  const refused = await players.answer(replying);
  expect(refused.faults).toEqual([expect.stringMatching(/takes out of the code:\n.*\nrest\n/)]);

  // The model may stand by its words, and the person decides.
  const gate = await players.play(refused);
  expect(gate.question.summary).toContain('The description names what this push removes: `rest`.');
  expect(readFileSync(gate.question.preview, 'utf8')).toMatch(/## The description stays as it is[\s\S]*keeps `rest`/);
});

test('a round has a budget of repairs, after which the person can skip it', async () => {
  const { hub, pr, players, parked, work, sync } = await opened();
  const published = pr.headRefOid;
  hub.comment(pr, { body: 'Round down instead.' });
  const breaking = {
    edits: [{ path: SOURCE, from: 'Math.round(', to: 'Math.floor(' }],
    answer: { subject: 'fix: round down' },
  };
  const stuck = await work({
    classify: says(readings('concern change')),
    address: says(breaking),
    'repair-round': says({ answer: {} }),
  });
  expect(stuck.waiting.reason).toContain('still fails after 3 repairs');
  const skipped = await players.call(['submit', '--run', parked.run_id], '{"about": "skip", "note": "I will answer."}');
  expect([skipped.waiting.on, pr.headRefOid]).toEqual(['maintainer', published]);
  expect((await sync()).moved).toEqual([]);
});

test('with publish set to auto, only a round with nothing flagged goes out unasked, and it says so', async () => {
  configure({ publish: 'auto' });
  const { hub, pr, players, work } = await opened();
  hub.review(pr, { comments: [{ path: SOURCE, line: 5, body: 'Say why.' }] });
  const lines = {
    classify: says(readings('nit change')),
    reply: says({ answer: { replies: [{ to: 1, text: 'See the line.' }] } }),
  };
  expect((await work({ ...lines, address: says(commenting('Once.')) })).waiting.on).toBe('maintainer');
  expect(pr.reviewThreads[0].comments[1].body).toMatch(/^See the line\.\n\n.*without human review/);

  const writes = hub.writes();
  hub.comment(pr, { body: 'Run it on more versions.' });
  const workflow = { path: '.github/workflows/more.yml', from: '', to: 'name: More\n' };
  const gate = await work({ address: says({ edits: [workflow], answer: { subject: 'ci: run on more versions' } }) });
  expect(gate.question.summary).toContain("It changes the project's workflows");
  applyEdits(gate.checkout, [{ path: SOURCE, from: '  const parts', to: '  debugger;\n  const parts' }]);
  expect((await players.approve(gate)).waiting.reason).toContain('cannot be pushed as it is');
  expect(hub.writes()).toEqual(writes);
});

test('while GitHub still shows the commit before our push, its checks do not count and the next round keeps the push', async () => {
  const { hub, pr, players, work } = await opened();
  const fork = pr.headRepository;
  hub.world.followsPushes = false;
  const answer = async (body, address) => {
    hub.comment(pr, { body });
    const gate = await work({
      classify: says(readings('nit change')),
      address: says(address),
      reply: says(NO_REPLIES),
    });
    // The push goes out only after an outage.
    hub.inject({ on: 'Branch', status: 502, times: 3 });
    await expect(players.approve(gate)).rejects.toThrow('HTTP 502');
    return (await work()).waiting.reason;
  };

  expect(await answer('Say why.', commenting('Ours.'))).toContain('still running');
  const edits = [{ path: SOURCE, from: '// Ours.', to: '// Ours, at length.' }];
  expect(await answer('Say more.', { edits, answer: { subject: 'docs: say more' } })).toContain('still running');
  expect(git(fork.dir, ['show', `${pr.headRefName}:${SOURCE}`])).toContain('// Ours, at length.');
});
