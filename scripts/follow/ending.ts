// What really became of a pull request. It needs no model, so a sync can record it.
import type { Ending } from '../../schemas/types/run.ts';
import { pullRequestOf } from '../contribution/context.ts';
import { project } from '../contribution/facts.ts';
import { closedAt, logOutcome } from '../contribution/outcome.ts';
import { fetchClosing } from '../github/closing.ts';
import { type Feedback, fetchFeedback } from '../github/feedback.ts';
import { unlearned } from '../lessons/distil.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { endingOfClosed, requestToStop } from './closing.ts';
import { type NewComment, versionOf } from './comments.ts';
import { halted, isolate, obeyStop, screenedComments } from './halt.ts';
import { followedOf, openRound, round } from './round.ts';

/** "Thanks!" and "LGTM" at a merge are not worth a model's time. */
const MIN_LAST_WORDS = 40;
const NO_PULL_REQUEST = { branch: '', baseBranch: '', head: '', title: '', body: '' };

const settled = fact<Ending>('settled_ending');

export const hooks = { 'settle-ending': hook(settleEnding, { needs: [project], drops: [round] }) };

async function settleEnding(step: Step): Promise<HookResult> {
  const { run } = step;
  const alreadyRead = round.find(step)?.comments.filter(({ reading }) => reading) ?? [];
  round.clear(step);
  if (!run.pull_request || !run.ending) return pass();
  // A run that is called off learns nothing more, and keeps an ending that it has recorded.
  const recorded = settled.find(step);
  if (recorded || run.ending.outcome === 'declined') unlearned.clear(step);
  if (recorded) run.ending = recorded;
  else if (run.ending.outcome === 'merged' || run.ending.outcome === 'closed_no_merge') {
    followedOf(step).handled.push(...alreadyRead.map(versionOf));
    const { comments, suspects } = screenedComments(step, await lookCloser(step, run.ending));
    isolate(step, suspects);
    openRound(step, NO_PULL_REQUEST, { comments: comments.filter((comment) => mayTeach(step, comment)) });
  }
  if (halted.find(step)) keepHalt(step);
  settled.set(step, run.ending);
  return pass();
}

/** For a run that ended while its pull request was open. */
export async function recordLateEnding(step: Step, ending: Ending): Promise<void> {
  await lookCloser(step, ending);
  logOutcome(step, step.run.ending ?? ending);
  step.save();
}

/** Sets the run's ending, and gives all that was said. */
async function lookCloser(step: Step, plain: Ending): Promise<Feedback[]> {
  const { run, repo, now } = step;
  const { number } = pullRequestOf(step);
  const github = await step.github();
  const [closing, feedback] = await Promise.all([
    fetchClosing(github, { repo, number }),
    fetchFeedback(github, repo, number),
  ]);
  run.ending = plain.outcome === 'merged' ? plain : endingOfClosed(closing, feedback, project.of(step).viewer.login);
  closedAt.set(step, closing.at ?? now().toISOString());
  const request = requestToStop(feedback);
  if (request) obeyStop(step, request);
  return feedback;
}

function mayTeach({ run }: Step, { speaker, thread, body }: NewComment): boolean {
  const isWorthReading = run.ending?.outcome !== 'merged' || thread !== undefined || body.length >= MIN_LAST_WORDS;
  return speaker === 'maintainer' && isWorthReading;
}

/** The ending is about to replace the halt's row, and only the person may lift its cooldown. Nothing more is read. */
function keepHalt(step: Step): void {
  round.clear(step);
  unlearned.clear(step);
  if (step.run.ending?.outcome === 'merged') return;
  const unpublished = { ...step, run: { ...step.run, pull_request: undefined } };
  logOutcome(unpublished, { outcome: 'suspicious_halt', reason: 'Its pull request ended while it was halted.' });
}
