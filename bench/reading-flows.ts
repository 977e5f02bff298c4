// What a contribution costs a model that gives every answer that a brief asks for, and whose review is clean.
import { Players, type Position } from '../playground/demo/players.ts';
import { type Cost, readingOf, suiteRunsOf } from './costs.ts';
import { expect, type Flow } from './flows.ts';
import { ONE_OFF_READING, REVIEW_COMMENTS, REVIEW_SCRIPT } from './inputs/review.ts';
import { readySample } from './inputs/sample.ts';

export const READING_FLOWS: Flow[] = [
  {
    name: 'to the first approval, on a new repo',
    target: { answers: 2, calls: 5, suiteRuns: 2, files: 0 },
    async play({ hub }) {
      const players = newPlayers();
      return costOf(players, await reachApproval(players, (await readySample(hub)).url));
    },
  },
  {
    name: 'to the first approval, on a known repo',
    target: { answers: 1 },
    async play({ hub }) {
      const { url, repository, title, body } = await readySample(hub);
      const earlier = newPlayers();
      await earlier.call(['abort', '--run', (await reachApproval(earlier, url)).run_id]);
      const players = newPlayers();
      return costOf(players, await reachApproval(players, hub.openIssue(repository, { title, body }).url));
    },
  },
  {
    name: "a pull request through one round of a maintainer's review",
    target: { briefBytes: 25_000, suiteRuns: 3 },
    async play({ hub }) {
      const players = newPlayers();
      const { run_id } = await players.approve(await reachApproval(players, (await readySample(hub)).url));
      const pullRequest = hub.world.pullRequests().at(-1);
      expect(pullRequest, 'a pull request');
      for (const body of REVIEW_COMMENTS) hub.comment(pullRequest, { body });
      const gate = await players.play(await players.call(['next', '--run', run_id, '--continue']));
      const parked = await players.play(await players.approve(gate));
      expect(pullRequest.comments.length === 3, 'a reply');
      return costOf(players, parked);
    },
  },
];

function newPlayers(): Players {
  return Object.assign(new Players({ ...REVIEW_SCRIPT, classify: () => ONE_OFF_READING }), { answersTogether: true });
}

async function reachApproval(players: Players, target: string): Promise<Position> {
  const gate = await players.play(await players.call(['start', target]));
  expect(gate.node === 'approve' && gate.question, 'a change to approve');
  return gate;
}

function costOf({ calls }: Players, { run_id }: Position): Cost {
  return { ...readingOf('contribute', calls), suiteRuns: suiteRunsOf(run_id) };
}
