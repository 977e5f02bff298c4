// The two things that end all work on an open pull request: a suspicious comment, and a request to stop.

import { pullRequestOf, writerOf } from '../contribution/context.ts';
import { project, work } from '../contribution/facts.ts';
import { logOutcome } from '../contribution/outcome.ts';
import type { Feedback } from '../github/feedback.ts';
import { postedIds } from '../github/outbox/journal.ts';
import { withoutDelimiters } from '../lib/delim.ts';
import { ours, type Prose, paragraphs, prose } from '../lib/prose.ts';
import { terminalCommand } from '../runtime/commands.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { quarantine, quarantinedIds } from '../screen/quarantine.ts';
import { block } from '../state/blocklist.ts';
import { type NewComment, newComments, suspicionOf } from './comments.ts';
import { followedOf, round, setWorkAside } from './round.ts';

export interface Suspect {
  comment: NewComment;
  reason: string;
}

/** Why the run is halted, ready for a brief. Only `superhuman clear` removes it. */
export const halted = fact<string>('halted');

export const hooks = {
  'raise-alarm': hook(raiseAlarm, { needs: [project, work], drops: [round] }),
  'await-clearing': hook(awaitClearing),
};

/** The new comments that pass the screen, and those that do not. */
export function screenedComments(
  step: Step,
  feedback: readonly Feedback[],
): { comments: NewComment[]; suspects: Suspect[] } {
  const found = newComments(feedback, {
    viewer: project.of(step).viewer.login,
    posted: postedIds(step.run.id),
    quarantined: quarantinedIds(step.repo),
    handled: new Set(followedOf(step).handled),
    knownBots: followedOf(step).bots,
  }).map((comment) => ({ comment, reason: suspicionOf(comment) }));
  return {
    comments: found.flatMap(({ comment, reason }) => (reason === undefined ? comment : [])),
    suspects: found.flatMap(({ comment, reason }) => (reason === undefined ? [] : { comment, reason })),
  };
}

/** Quarantines them all, and says why to halt. Review bots address agents routinely, so theirs do not halt. */
export function isolate(step: Step, suspects: readonly Suspect[]): Prose | undefined {
  for (const { comment, reason } of suspects) quarantine(comment, reason, writerOf(step, 'resolve-comments'));
  const first = suspects.find(({ comment }) => comment.speaker !== 'bot');
  return first && prose`${ours(first.reason)} It is at ${ours(first.comment.url)}`;
}

export function haltFollowing(step: Step, why: Prose): HookResult<'halt'> {
  halted.set(step, String(why));
  return pass('halt');
}

async function raiseAlarm(step: Step): Promise<HookResult> {
  const current = round.find(step);
  if (current) await setWorkAside(step, current);
  round.clear(step);
  logOutcome(step, { outcome: 'suspicious_halt', reason: 'Something on the pull request tried to redirect an agent.' });
  return pass();
}

function awaitClearing(step: Step): HookResult {
  const why = halted.find(step);
  if (why === undefined) return pass();
  return wait(
    'person',
    paragraphs(
      prose`Halted: something on the pull request tries to redirect an agent. ${ours(why)}`,
      prose`Nothing is sent meanwhile. If it is a false alarm or a prank, they can clear it with \
        ${terminalCommand('clear', step.repo)}.`,
    ),
    `It is halted, and nothing is sent: something on it tries to redirect an agent.\n${withoutDelimiters(why)}`,
  );
}

/** Closing the pull request is left to the person. One that has ended already keeps its outcome. */
export function obeyStop(step: Step, { url }: Pick<Feedback, 'url'>): HookResult<'stop'> {
  const { run, repo, now } = step;
  block(repo, now(), { reason: `A maintainer asked for no more contributions: ${url}` });
  followedOf(step).askedToStop = url;
  const blocked = prose`A maintainer asked for no more contributions, so ${repo} is blocked: ${ours(url)}`;
  if (run.ending) return stop(step, run.ending.outcome, prose`${ours(run.ending.reason)}\n${blocked}`);
  return stop(step, 'abandoned', prose`${blocked}\nIts author should close ${ours(pullRequestOf(step).url)}`);
}
