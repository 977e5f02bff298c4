import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../../playground/github/world/bare.ts';
import { DRAFT_FILE } from '../../scripts/publish/draft.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import { approving } from '../../scripts/runtime/moves.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { writeRunFile } from '../../scripts/state/run-files.ts';
import { saveRun } from '../../scripts/state/runs.ts';
import { AS_TEAM, filesOf, invited, SHORT, startingWith } from '../invite/support.ts';
import { writeFiles } from '../support/files.ts';

const FIX = ['src/format.js', 'test/format.test.js'];
const UNSEEN = 'superhuman execute\nskip plan, review-chain, verification, human-approval';

test("the short walk opens a pull request against somebody's, where we may not push to it", async () => {
  const { hub, thread, invite, tell, walk, run, briefs, delivered, ours } = await invited({ pullRequest: {} });
  await invite();
  const { id, node } = await tell(SHORT);
  expect(node).toBe('human-approval');
  expect(briefs.map((brief) => brief.node)).toEqual(['read-policy', 'find-commands', 'implementation', 'verification']);
  expect(readFileSync(join(checkoutDir(id), 'docs/specs/issue-5/execution-log.md'), 'utf8')).toMatch(
    /scoped-plan: skipped by maintainer.*- \[x\] `format\(119_600\)`.*## Verification results/s,
  );
  expect(delivered()).toBeUndefined();

  writeFiles(checkoutDir(id), { 'src/later.js': 'export {};\n' });
  expect((await tell('LGTM')).node).toBe('human-approval');
  expect(briefs[4].brief).toContain('edited after its checks ran');
  expect(ours().at(-1).body).toContain('+export {};');
  expect(delivered()).toBeUndefined();

  const [unsent, statusComment] = [run(), { ...ours()[0] }];
  expect(await tell('LGTM')).toMatchObject({ node: 'complete', status: 'ended' });
  expect(ours()[0].body).toContain(delivered().url);
  // This is what a kill leaves that comes after the writes and before the run is saved.
  const writes = hub.writes();
  saveRun(unsent, hub.clock.now());
  Object.assign(ours()[0], statusComment);
  expect(await walk()).toMatchObject({ node: 'complete', pull_request: { url: delivered().url } });
  expect(hub.writes()).toEqual(writes);
  expect(delivered().repository).toBe(thread.headRepository);
  expect(delivered().baseRefName).toBe(thread.headRefName);
  expect(delivered().body).toContain('maintainer approved it before it was sent');
  expect(filesOf(delivered()).sort()).toEqual([...FIX, 'src/later.js'].sort());
});

test('commits go onto a branch that we may push to, and a repo that keeps the files is sent links', async () => {
  const { hub, thread, invite, tell, delivered } = await invited({
    pullRequest: {},
    settings: AS_TEAM,
    files: {
      '.the-loop/harness-config.yaml': 'workflow:\n  specDir: work\n  phaseLabelPrefix: "bot:"\n',
      '.the-loop/graph.yaml': 'nodes: {}',
    },
  });
  await invite();
  expect(thread.comments.at(-1).body).toContain('own graph in `.the-loop/` is ignored');
  await tell('superhuman execute skip review-chain');
  const link = /\[contribution\.md\]\(\S+\/blob\/(\w+)\/(\S+?)\)/.exec(thread.comments.at(-1).body);
  expect(git(hub.world.findRepo('contributor/timespan').dir, ['show', `${link[1]}:${link[2]}`])).toContain(
    '## Approach',
  );
  await tell('Approved');
  expect(thread.labels).toEqual(['bot:needs-review']);

  const theirs = hub.push(thread.headRepository, { branch: thread.headRefName, files: { 'more.txt': 'more\n' } });
  expect((await tell('Approved')).node).toBe('complete');
  expect(git(thread.repository.dir, ['merge-base', theirs, thread.headRefOid])).toBe(theirs);
  expect(filesOf(thread)).toEqual([
    'change-5.txt',
    'more.txt',
    ...FIX,
    'work/issue-5/contribution.md',
    'work/issue-5/execution-log.md',
  ]);
  expect(thread.labels).toEqual([]);
  expect(thread.comments.filter(({ body }) => /Approach|```diff/.test(body))).toEqual([]);
  expect(thread.comments.at(-2).body).toMatch(/\[the diff\]\(\S+\/compare\//);
  expect(delivered()).toBeUndefined();
});

test('nothing is delivered once the project bans AI', async () => {
  const { hub, repo, thread, invite, tell } = await invited({ pullRequest: {}, settings: AS_TEAM });
  await invite();
  await tell(SHORT);
  hub.push(repo, { files: { 'CONTRIBUTING.md': 'We do not accept AI-generated contributions.\n' } });
  expect((await tell('Approved')).ending.reason).toContain('does not accept');
  expect(hub.writes()).not.toContain('git push');
  expect(thread.labels).toEqual([]);
});

test('with every gate skipped, failing tests deliver nothing, end in a comment that says what is needed, and can be resumed', async () => {
  const breaking = [{ path: 'src/format.js', from: "|| '0s'", to: "|| 'nothing'" }];
  const fixing = [{ path: 'src/format.js', from: "|| 'nothing'", to: "|| '0s' /* Zero. */" }];
  const implementation = ({ visit }) => ({
    answer: { subject: 'docs: say what zero is', untestable: 'It is plain.' },
    edits: { 0: breaking, 4: fixing }[visit],
  });
  const { hub, invite, tell, command, ours, shownTo } = await invited({
    script: { implementation },
  });
  await invite();
  expect(await tell(UNSEEN)).toMatchObject({ node: 'escalated', status: 'ended' });
  expect(ours().at(-1).body).toMatch(/verification sent the work back 4 times.*Broke npm test.*superhuman resume/s);
  expect(hub.writes()).not.toContain('git push');

  expect(await command('Keep writing 0s.\n\nsuperhuman resume')).toMatchObject({ node: 'complete', status: 'ended' });
  expect(shownTo('implementation')[4]).toMatch(/Keep writing 0s.*Why the work came back/s);
  expect(latestOutcomes().map(({ outcome }) => outcome)).toContain('merge_ready');
});

test('an unmet criterion and a blocking finding send the work back, and a sign-off, a CLA and own words wait for the operator', async () => {
  const unmet = { number: 2, met: false, evidence: 'The hour is not tested.' };
  const finding = { place: 'src/format.js:5', blocking: true, description: 'Negative values go wrong.' };
  const rules = [
    'All commits must be signed off under the DCO (`git commit -s`).',
    'You must sign the Contributor License Agreement.',
    'Write the pull request in your own words.',
  ];
  const { invite, tell, walk, shownTo, delivered, runtime, run } = await invited({
    files: { 'CONTRIBUTING.md': `# Contributing\n\n${rules.join('\n\n')}\n` },
    script: {
      verification: startingWith(
        'verification',
        { answer: { criteria: [unmet] } },
        { answer: { criteria: [{ ...unmet, number: 1, met: true }, unmet] } },
      ),
      'critic-review': startingWith('critic-review', {
        answer: { examined: 'Tried negative values.', findings: [finding] },
      }),
    },
  });
  await invite();
  const { id, waiting } = await tell('superhuman execute skip plan, self-review, security-review, human-approval');
  expect(shownTo('verification')[1]).toContain('Answer for each criterion');
  expect(shownTo('implementation').slice(1)).toEqual([
    expect.stringContaining(unmet.evidence),
    expect.stringContaining(finding.description),
  ]);
  expect(waiting.reason).toContain('own words');
  writeRunFile(id, DRAFT_FILE, '# Round once\n\nI wrote this. Fixes #4\n');
  const { question } = await walk();
  expect(question.summary).toMatch(/your sign-off.*CLA.*own words/s);
  expect(delivered()).toBeUndefined();

  await driveToRest(id, runtime, approving(question.digest));
  expect(run().node).toBe('complete');
  expect(filesOf(delivered())).toEqual(FIX);
  expect(delivered().body).toMatch(/written by an AI agent.*I wrote this\. Fixes #4/s);
});

test('with the implementation skipped, a pull request is only judged', async () => {
  const { hub, invite, tell, briefs } = await invited({ pullRequest: {} });
  await invite();
  const { node } = await tell('superhuman execute skip plan, implementation, review-chain');
  expect(node).toBe('human-approval');
  expect(briefs.slice(2)).toMatchObject([{ node: 'verification', brief: expect.stringContaining('change-5.txt') }]);
  expect((await tell('Approved')).node).toBe('complete');
  expect(hub.writes()).not.toContain('git push');
});
