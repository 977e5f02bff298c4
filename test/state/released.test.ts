import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { REVIEW_COMMENTS, REVIEW_SCRIPT } from '../../bench/inputs/review.ts';
import { INVITATION, JOIN_SCRIPT } from '../../playground/demo/join-script.ts';
import { throughDialog } from '../../playground/demo/players.ts';
import { QUICK_SCRIPT, SAMPLE_SCRIPT } from '../../playground/demo/script.ts';
import { git } from '../../playground/github/world/bare.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { shellWord } from '../../scripts/lib/terminal.ts';
import { trustRepo } from '../../scripts/state/config.ts';
import { FORMAT } from '../../scripts/state/migrations.ts';
import { latestOutcomes } from '../../scripts/state/outcomes.ts';
import { checkoutDir, runDir } from '../../scripts/state/paths.ts';
import { readRun } from '../../scripts/state/runs.ts';
import { statePath } from '../../scripts/state/state.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn, writeFiles } from '../support/files.ts';
import { bodiesOf } from '../support/follow.ts';
import { playersOf, REPO } from '../support/run.ts';
import { hasSandbox } from '../support/sandbox.ts';
import { restore, stopsOf } from './released/restore.ts';

const MAX_WAITS = 8;
const FIX = 'let rest = Math.round(milliseconds / 1000);';

/** The recorded run had a true fix that lacked a test, as the sample's has at its second review. */
const SECOND_REVIEW = {
  review: ({ visit, brief }) => SAMPLE_SCRIPT.review({ visit: visit + 1, brief }),
  apply: ({ visit, brief }) => SAMPLE_SCRIPT.apply({ visit: visit + 1, brief }),
};

/** Restores a run, and has `move` act for the people each time that it waits, until it ends. */
async function finish(history, node, script, move) {
  const { hub, repo, run } = await restore(history, node);
  if (!(await hasSandbox())) trustRepo(REPO);
  expect((await superhuman(['state', 'check', '--json'])).json.invalid).toEqual([]);
  const players = playersOf(script);
  const ours = () => hub.world.pullRequests().filter(({ author }) => author === hub.login);
  const next = () => players.call(['next', '--run', run]);

  let position = await players.play(await next());
  for (let waits = 0; position.status !== 'ended'; waits++) {
    expect(waits, position.brief).toBeLessThan(MAX_WAITS);
    if (!position.question) await move({ hub, repo, position, pullRequest: ours()[0] });
    position = await players.play(await (position.question ? players.approve(position) : next()));
  }

  expect(ours(), position.brief).toHaveLength(1);
  const [pullRequest] = ours();
  const source = git(repo.dir, ['show', `${pullRequest.headRefOid}:src/format.js`]);
  expect(source).toContain(FIX);
  expect(readRun(run).version).toBe(FORMAT);
  expect((await superhuman(['state', 'check', '--json'])).json.invalid).toEqual([]);
  return { hub, repo, position, pullRequest, source };
}

test('a checkout that 0.1.0 left in the middle of a proof gets its fix back, and no edit is lost', async () => {
  const { run } = await restore('contribution', 'score');
  const checkout = checkoutDir(run);
  const fix = gitIn(checkout, 'rev-parse', 'HEAD');
  gitIn(checkout, 'checkout', 'HEAD^', '--', 'src/format.js');
  writeFiles(checkout, { 'notes.txt': 'mine' });
  writeFiles(runDir(run), { 'borrowed.json': '["src/format.js"]' });

  await superhuman(['next', '--run', run]);

  expect(gitIn(checkout, 'status', '--porcelain')).toBe('');
  expect(gitIn(checkout, 'rev-parse', 'HEAD')).toBe(fix);
  const left = readdirSync(runDir(run), { recursive: true }).filter((path) =>
    /^rescued-.*\/|^borrowed/.test(`${path}`),
  );
  expect(left).toEqual([expect.stringMatching(/\/notes\.txt$/)]);
});

describe('a contribution that 0.1.0 left is merged', () => {
  const stops = ['unknown-commands', 'contribution'].flatMap((name) => stopsOf(name).map((node) => [node, name]));
  const WITH_ROUND = ['classify', 'address', 'approve-round', 'halted'];

  test.each(stops)('from %s', async (node, history) => {
    const script = {
      ...QUICK_SCRIPT,
      ...REVIEW_SCRIPT,
      ...(node === 'review' && SECOND_REVIEW),
    };
    const { hub, pullRequest, source } = await finish(history, node, script, async ({ hub, position, pullRequest }) => {
      if (position.node === 'halted') await superhuman(await throughDialog(['clear', REPO]));
      else if (pullRequest) hub.merge(pullRequest);
    });

    expect(latestOutcomes()).toContainEqual(expect.objectContaining({ outcome: 'merged', pr_url: pullRequest.url }));
    const replies = bodiesOf(pullRequest.comments.filter(({ author }) => author === hub.login));
    const hasRound = WITH_ROUND.includes(node);
    expect(replies).toEqual(hasRound ? [expect.stringContaining('Yes, it rounds before splitting.')] : []);
    expect(source.includes('// Rounded once')).toBe(hasRound);
  });
});

describe('an invitation that 0.1.0 left is delivered', () => {
  const WORDS = {
    'goal-definition': INVITATION.replace('superhuman contribute\n\n', ''),
    'phase-selection': 'superhuman execute',
  };

  test.each(stopsOf('invited'))('from %s', async (node) => {
    const { hub, repo, position } = await finish('invited', node, JOIN_SCRIPT, ({ hub, repo, position }) =>
      hub.comment(repo.threads[0], { body: WORDS[position.node] ?? 'Approved.' }),
    );

    expect(position.node).toBe('complete');
    const posted = bodiesOf(repo.threads[0].comments.filter(({ author }) => author === hub.login));
    expect(posted).toEqual([...new Set(posted)]);
  });
});

test.each(['/plugins/superhuman/0.1.0/bin/superhuman', "/Ann's plugins/0.1.0/bin/superhuman"])(
  "a stored command that names %s gets this release's launcher",
  async (launcher) => {
    const { run, files } = await restore('contribution', 'halted');
    const stored = JSON.parse(files[`runs/${run}/run.json`]);
    const reasonWith = (path) => stored.waiting.reason.replace(/\S+\/bin\/superhuman/, () => shellWord(path));
    const ending = { outcome: 'suspicious_halt', reason: reasonWith(launcher) };
    const waiting = { ...stored.waiting, reason: ending.reason };
    writeFileSync(statePath('run.json', { run }), JSON.stringify({ ...stored, waiting, ending }));

    const reason = reasonWith(pluginPath('bin/superhuman'));
    expect(reason).not.toBe(ending.reason);
    expect(readRun(run)).toMatchObject({ waiting: { reason }, ending: { reason } });
  },
);

test('a run goes on after a watcher of 0.1.0 has written its own words into the upgraded record', async () => {
  const { run, files } = await restore('contribution', 'classify');
  const stored = JSON.parse(files[`runs/${run}/run.json`]);
  writeFileSync(statePath('run.json', { run }), JSON.stringify({ ...stored, version: FORMAT }));

  const { json, stderr } = await superhuman(['next', '--run', run, '--json']);

  expect(json, stderr).toMatchObject({ node: 'classify', brief: expect.stringContaining(REVIEW_COMMENTS[0]) });
});

test('a run that a newer release stored is refused, and left as it is', async () => {
  const { run } = await restore('contribution', 'dossier');
  const path = statePath('run.json', { run });
  const newer = JSON.stringify({ id: run, version: FORMAT + 1, shape: 'unknown' });
  writeFileSync(path, newer);

  const refused = await superhuman(['next', '--run', run]);

  expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/newer superhuman.*Update superhuman/) });
  expect(readFileSync(path, 'utf8')).toBe(newer);
});
