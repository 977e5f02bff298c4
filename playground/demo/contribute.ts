import { readFileSync } from 'node:fs';
import { evidence } from '../../scripts/build/evidence.ts';
import { paintMarkdown } from '../../scripts/cli/paint.ts';
import { testingNote } from '../../scripts/publish/testing-note.ts';
import { readRun } from '../../scripts/state/runs.ts';
import type { StandIn } from '../github/stand-in.ts';
import { SAMPLE_REPO, seedSample } from '../seed.ts';
import { say, trustUnlessSandboxed } from './narration.ts';
import { Players, type Position } from './players.ts';
import { SAMPLE_SCRIPT } from './script.ts';

export async function contribute(hub: StandIn): Promise<void> {
  console.log(
    'GitHub is a local stand-in, and the model and the person are scripted. The git, tests and gates are real.\n',
  );
  const { issue } = seedSample(hub);
  await trustUnlessSandboxed(SAMPLE_REPO);
  passChecksOnceOpen(hub);
  let iteration = 0;
  const announceScore = (position: Position): void => {
    if (position.iteration > iteration) say('superhuman', `Iteration ${position.iteration} scores ${position.score}.`);
    iteration = position.iteration;
  };
  const players = new Players(SAMPLE_SCRIPT, (position, { note }) => {
    announceScore(position);
    if (position.node === 'review') say('superhuman', testingNote(evidence.of({ run: readRun(position.run_id) })));
    say('scripted model', `${position.node}: ${note}`);
  });
  players.answersTogether = true;

  say('scripted person', `/contribute ${SAMPLE_REPO}#${issue.number}  (${issue.title})`);
  const gate = await players.play(await players.call(['start', `${SAMPLE_REPO}#${issue.number}`]));
  if (!gate.question) throw new Error(`The run did not reach the approval gate:\n${gate.brief}`);
  say('superhuman', `Waits for approval, after ${hub.counts().writes} writes to GitHub. The person sees:`);
  console.log(`\n${paintMarkdown(readFileSync(gate.question.preview, 'utf8'), process.stdout)}`);

  say('scripted person', 'Approves.');
  const parked = await players.approve(gate);
  const pullRequest = hub.world.pullRequests().at(-1);
  if (!parked.pr_url || !pullRequest) throw new Error(`No pull request was opened:\n${parked.brief}`);
  say('superhuman', `Opened ${parked.pr_url}, saw its checks pass and marked it ready.`);

  say('stand-in', 'The maintainer merges it.');
  hub.merge(pullRequest);
  const { ending } = await players.play(await players.call(['next', '--run', parked.run_id]));
  say('superhuman', `Recorded the outcome: ${ending?.outcome}.`);
}

/** Stands in for the project's CI, by reporting success just before we first ask. */
export function passChecksOnceOpen(hub: StandIn): void {
  hub.inject({
    on: 'PullRequest',
    times: 100,
    meanwhile() {
      for (const pullRequest of hub.world.pullRequests().filter(({ state }) => state === 'OPEN')) {
        hub.setCheck(pullRequest, { name: 'test', conclusion: 'SUCCESS' });
      }
    },
  });
}
