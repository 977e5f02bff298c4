// Whole flows, timed from end to end on inputs that grow. The model and the person are scripted.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JOIN_SCRIPT } from '../playground/demo/join-script.ts';
import { Players } from '../playground/demo/players.ts';
import { CHANGE, QUICK_SCRIPT, type Script } from '../playground/demo/script.ts';
import { SAMPLE_REPO } from '../playground/seed.ts';
import { MINUTE } from '../scripts/lib/time.ts';
import { THREAD_FILE } from '../scripts/prepare/thread.ts';
import { readRunFile } from '../scripts/state/run-files.ts';
import { type Cost, materialOf, trafficOf } from './costs.ts';
import { expect, type Flow, playInvited, publish } from './flows.ts';
import { addCrowd, readingsOfNothing } from './inputs/crowd.ts';
import { writeOwnWork } from './inputs/own-work.ts';
import { REVIEW_COMMENTS, REVIEW_READING, REVIEW_SCRIPT } from './inputs/review.ts';
import { readySample } from './inputs/sample.ts';
import { count } from './report.ts';
import type { Stage } from './stage.ts';
import { TimedPlayers } from './timed-players.ts';

const REQUEST = 'Please keep the old name as an alias.';

const NO_DUPLICATE: Script = {
  ...QUICK_SCRIPT,
  'search-issues': () => ({ note: '', answer: { searches: ['zebra'], vulnerability: false } }),
};

/** The maintainer's comments are read as in any review, and a passer-by's call for nothing. */
const CROWDED_REVIEW: Script = {
  ...REVIEW_SCRIPT,
  classify({ brief }) {
    const comments = readingsOfNothing([brief, ...materialOf(brief)].join('\n'), 'passer-by');
    return comments.length > 0 ? { note: '', answer: { comments } } : REVIEW_READING;
  },
};

export const SIZED_FLOWS: Flow[] = [
  ...sized((lines) => `own work of ${lines} lines, to its approval`, sendOwnWork, {
    500: { times: 400, megabytes: 160 },
    5000: { times: 400, megabytes: 180 },
    50000: { times: 520, megabytes: 220 },
  }),
  ...sized((size) => `a bug with no issue, among ${size} issues, to its approval`, reportBug, {
    10: { times: 300, megabytes: 150 },
    100: { times: 300, megabytes: 150 },
  }),
  ...sized((size) => `a round with ${size} comments`, answerCrowd, {
    100: { readBytes: 100_000, times: 350, megabytes: 200 },
    1000: { readBytes: 100_000, times: 430, megabytes: 200 },
  }),
  ...sized((size) => `invited loop on a thread of ${size} comments`, joinCrowd, {
    100: { readBytes: 60_000, times: 1000, megabytes: 150 },
    1000: { readBytes: 60_000, times: 1100, megabytes: 180 },
  }),
];

/** One flow for each size that has targets. Only the smallest is in every run of the benchmark. */
function sized(
  nameOf: (size: string) => string,
  play: (stage: Stage, size: number) => Promise<Cost>,
  targets: Record<number, Cost>,
): Flow[] {
  return Object.entries(targets).map(([size, target], index) => ({
    name: nameOf(count(Number(size))),
    target,
    isSlow: index > 0,
    play: (stage) => play(stage, Number(size)),
  }));
}

async function sendOwnWork({ hub, dir }: Stage, lines: number): Promise<Cost> {
  const { url, repository } = await readySample(hub);
  const clone = join(dir, 'clone');
  writeOwnWork(hub, repository, clone, lines);
  const players = new TimedPlayers({ ...QUICK_SCRIPT, build: () => ({ note: '', answer: CHANGE }) }, dir);
  const { run_id } = await players.play(await players.call(['start', url, '--from', clone]));
  await players.call(['submit', '--run', run_id], JSON.stringify({ ai: 'none' }));
  const { node, question, brief } = await players.play(await players.approve({ run_id }));
  expect(node === 'approve' && question, `a change to approve, but this:\n${brief}`);
  expect(readFileSync(question.preview, 'utf8').includes('src/table.js'), 'a preview of the diff');
  return players.cost();
}

async function reportBug({ hub, dir }: Stage, issues: number): Promise<Cost> {
  const { repository } = await readySample(hub);
  for (let index = 1; index < issues; index++) hub.openIssue(repository, { title: `Unit ${index} is missing` });
  const players = new TimedPlayers(NO_DUPLICATE, dir);
  const gate = await players.play(await players.call(['start', SAMPLE_REPO, '--about', 'format(119600) gives 1m 60s']));
  expect(gate.node === 'approve' && gate.question, 'a change to approve');
  return players.cost();
}

/** The maintainer speaks first, where a crowd would bury them. */
async function answerCrowd({ hub, dir }: Stage, size: number): Promise<Cost> {
  const { run_id } = await publish(new Players(QUICK_SCRIPT), (await readySample(hub)).url);
  const pullRequest = hub.world.pullRequests().at(-1);
  expect(pullRequest, 'a pull request');
  const head = pullRequest.headRefOid;
  for (const body of REVIEW_COMMENTS) hub.comment(pullRequest, { body });
  addCrowd(hub, pullRequest, size - REVIEW_COMMENTS.length);
  hub.requests.length = 0;
  const players = new TimedPlayers(CROWDED_REVIEW, dir);
  await players.play(await players.approve(await players.play(await players.call(['next', '--run', run_id]))));
  expect(pullRequest.headRefOid !== head && pullRequest.comments.length === size + 1, 'a push and a reply');
  return { ...players.cost(), ...trafficOf(hub) };
}

async function joinCrowd({ hub, dir }: Stage, size: number): Promise<Cost> {
  const issue = await readySample(hub);
  hub.comment(issue, { body: REQUEST });
  addCrowd(hub, issue, size - issue.comments.length);
  hub.clock.advance(MINUTE);
  const players = new TimedPlayers(JOIN_SCRIPT, dir);
  const { run_id } = await playInvited(hub, issue, players);
  expect(readRunFile(run_id, THREAD_FILE)?.includes(REQUEST), "the maintainer's request to the model");
  return { ...players.cost(), ...trafficOf(hub) };
}
