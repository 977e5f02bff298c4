// What really became of a pull request. A sync records what GitHub tells, and the model may correct it later.
import type { ClassificationAnswer } from '../../schemas/types/answers/classification.ts';
import type { Ending } from '../../schemas/types/run.ts';
import { pullRequestOf } from '../contribution/context.ts';
import { project } from '../contribution/facts.ts';
import { closedAt, logOutcome } from '../contribution/outcome.ts';
import { mayBeOut } from '../delivery/outbox.ts';
import { fetchFeedback } from '../github/feedback.ts';
import { fetchClosing } from '../github/timeline.ts';
import { unlearned } from '../lessons/distil.ts';
import { prose } from '../lib/prose.ts';
import { hasQuotation } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import { block, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { aborting, type Move } from '../runtime/moves.ts';
import { moveTo, stepOf } from '../runtime/walk.ts';
import { hasClone } from './clone.ts';
import { ENDINGS, endingOfClosed, lastWords } from './closing.ts';
import { versionOf } from './comments.ts';
import { halted, isolate, screenedComments } from './halt.ts';
import { followedOf, newRound, type Round, round } from './round.ts';

const NO_PULL_REQUEST = { branch: '', baseBranch: '', head: '', title: '', body: '' };

const settled = fact<Ending>('settled_ending');
/** The round that was under way when the pull request was closed. It goes on if that is reopened. */
const interrupted = fact<Round>('interrupted_round');

export const hooks = {
  'settle-ending': hook(settleEnding, { needs: [project], drops: [round] }),
  'take-closing': hook(takeClosing, { answer: 'classification', needs: [round, project] }),
};

async function settleEnding(step: Step): Promise<HookResult> {
  const { run } = step;
  const current = round.find(step);
  const alreadyRead = current?.comments.filter(({ reading }) => reading) ?? [];
  if (current && run.ending?.outcome === 'closed_no_merge' && !closedAt.find(step)) interrupted.set(step, current);
  round.clear(step);
  if (!run.pull_request || !run.ending) return pass();
  // A run that is called off learns nothing more, and keeps an ending that it has recorded.
  const recorded = settled.find(step);
  if (recorded || run.ending.outcome === 'declined') unlearned.clear(step);
  if (recorded) run.ending = recorded;
  else if (run.ending.outcome === 'merged' || run.ending.outcome === 'closed_no_merge') {
    followedOf(step).handled.push(...alreadyRead.map(versionOf));
    await readClosing(step, run.ending.outcome === 'merged');
  }
  if (halted.find(step)) keepHalt(step);
  settled.set(step, run.ending);
  return pass();
}

/** Sets the run's ending, and opens a round for the last comments. */
async function readClosing(step: Step, isMerged: boolean): Promise<void> {
  const { run, repo, now } = step;
  const { number } = pullRequestOf(step);
  const github = await step.github();
  const [closing, feedback] = await Promise.all([
    fetchClosing(github, { repo, number }),
    fetchFeedback(github, repo, number),
  ]);
  if (!isMerged) run.ending = endingOfClosed(closing, project.of(step).viewer.login);
  closedAt.set(step, closing.at ?? now().toISOString());
  followedOf(step).endedAs = isMerged ? 'merged' : 'closed';
  const { comments, suspects } = screenedComments(step, feedback);
  isolate(step, suspects);
  round.set(step, newRound(step, NO_PULL_REQUEST, { comments: lastWords(comments, closing, isMerged) }));
}

function takeClosing(step: Step<ClassificationAnswer>): HookResult {
  const { closed } = step.answer;
  const { run } = step;
  if (!closed || followedOf(step).endedAs === 'merged') return pass();
  if (!round.of(step).comments.some(({ body }) => hasQuotation(body, closed.quote))) {
    return block(prose`In closed, quote words of one of the comments exactly.`);
  }
  // The person's own closing is no setback, whatever was said.
  const isKept = closed.because === 'other' || (run.ending?.outcome === 'declined' && closed.because !== 'landed');
  if (isKept) return pass();
  run.ending = ENDINGS[closed.because];
  settled.set(step, run.ending);
  logOutcome(step, run.ending);
  return pass();
}

/** Ends the run anew, whatever it has recorded: its pull request was left open, or was reopened and then merged. */
export function endingAs(ending: Ending): Move {
  return (walk) => {
    settled.clear(walk);
    aborting(ending)(walk);
  };
}

/** Some bots close a pull request until its author is assigned. Its closing then counts for nothing. */
export const followingAgain: Move = (walk) => {
  const step = stepOf(walk);
  delete walk.run.ending;
  delete followedOf(step).endedAs;
  const unfinished = interrupted.find(walk);
  for (const over of [settled, closedAt, round, interrupted]) over.clear(walk);
  logOutcome(step, { outcome: 'merge_ready', reason: 'It was reopened.' });
  if (unfinished) resumeRound(step, unfinished);
  moveTo(walk, onwardNode(step), 'reopened');
};

function onwardNode(step: Step): string {
  if (halted.find(step)) return 'halted';
  if (!round.find(step)) return 'parked';
  return mayBeOut(step) ? 'approve-round' : 'catch-up';
}

/** Its comments are read but not dealt with, and a yes from before the closing no longer counts. */
function resumeRound(step: Step, unfinished: Round): void {
  const record = followedOf(step);
  const open = unfinished.comments.map(versionOf);
  record.handled = record.handled.filter((version) => !open.includes(version));
  // Its work went with a clone that was deleted, so then it begins again.
  if (hasClone(step) || mayBeOut(step)) round.set(step, unfinished);
  delete step.run.approval;
  delete step.run.early;
}

/** The ending is about to replace the halt's row, and only the person may lift its cooldown. Nothing more is read. */
function keepHalt(step: Step): void {
  round.clear(step);
  unlearned.clear(step);
  if (step.run.ending?.outcome === 'merged') return;
  const unpublished = { ...step, run: { ...step.run, pull_request: undefined } };
  logOutcome(unpublished, { outcome: 'suspicious_halt', reason: 'Its pull request ended while it was halted.' });
}
