// Reads the pull request, and either begins a round or says whose turn it is.

import { excerptOf, failingTests } from '../checks/test-log.ts';
import { pullRequestOf } from '../contribution/context.ts';
import { PREPARED, project, work } from '../contribution/facts.ts';
import { type Feedback, fetchFeedback } from '../github/feedback.ts';
import { fetchSnapshots } from '../github/snapshot.ts';
import { codeSpan } from '../lib/markdown.ts';
import { ours, prose, quote, quoteCode } from '../lib/prose.ts';
import { DAY, elapsed, later, MINUTE } from '../lib/time.ts';
import { isOffered, needsOffering } from '../publish/checks.ts';
import { type Checked, endAs, fetchChecked, pushedAt, unstarted } from '../publish/pull-request.ts';
import { staysDraft } from '../review/assessment.ts';
import { type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { writeRunFile } from '../state/run-files.ts';
import { type FailedCheck, triageChecks } from './ci.ts';
import { callsForRound, type NewComment } from './comments.ts';
import { withoutCrowd } from './crowd.ts';
import { addFollowed } from './following.ts';
import { haltFollowing, isolate, screenedComments } from './halt.ts';
import { followedOf, openRound, type RedCheck, round } from './round.ts';
import { REMIND_AFTER_DAYS, reminderDueAt, STALE_AFTER_DAYS, staleAt } from './silence.ts';
import { needOfTask, openTasks } from './tasks.ts';
import { checkProblems, isRunning, type Situation, turnOf } from './turn.ts';
import { draftReminder } from './words.ts';

/** Red checks that outlast this many rounds are left to the person. */
const MAX_RED_ROUNDS = 3;
/** The snapshot misses an edit far back in a long thread, and a workflow that has started no job. */
const REREAD_MS = { quiet: 7 * DAY, running: 15 * MINUTE };

type Outcome = 'round' | 'nudge' | 'ready' | 'halt' | 'stop';

interface Fetched {
  pullRequest: Checked;
  feedback: Feedback[];
  failed: FailedCheck[];
}

export const hooks = {
  'read-pull-request': hook(readPullRequest, {
    needs: [...PREPARED, pushedAt],
    gives: { round: [round], nudge: [round] },
    outcomes: ['round', 'nudge', 'ready', 'halt', 'stop'],
  }),
};

async function readPullRequest(step: Step): Promise<HookResult<Outcome>> {
  const { run, repo, now } = step;
  const { number } = pullRequestOf(step);
  const github = await step.github();
  addFollowed(run.id, now());
  // The snapshot comes first, so that whatever happens during the reading changes the next one.
  const [snapshot] = await fetchSnapshots(github, [{ repo, number }]);
  const pullRequest = await fetchChecked(step);
  if (pullRequest.state !== 'open') return endAs(step, pullRequest.state);
  const { head, checks, baseBranch, title, isDraft } = pullRequest;
  const record = followedOf(step);
  // Somebody else's push may be moments old, and its checks yet to appear.
  if (checks.state === 'absent' && head !== work.of(step).anchor && head !== record.seen?.head) {
    pullRequest.checks = unstarted(checks);
  }
  record.seen = { snapshot: snapshot?.digest ?? '', head, title, isDraft };

  const feedback = await fetchFeedback(github, repo, number);
  const { comments, suspects } = screenedComments(step, feedback);
  const alarm = isolate(step, suspects);
  if (alarm) return haltFollowing(step, alarm);
  record.tasks = openTasks(record.tasks ?? [], { pullRequest, feedback, isHeadOurs: head === work.of(step).anchor });
  // A maintainer's comment may be a request to stop, which only the model can tell.
  const isUnread = comments.some(({ speaker }) => speaker === 'maintainer');
  if (!isUnread && needsOffering(step, pullRequest)) return pass('ready');

  const failed = checks.failed.length > 0 ? await triageChecks(github, { repo, baseBranch }, checks.failed) : [];
  const fetched = { pullRequest, feedback, failed };
  return beginRound(step, fetched, comments) ? pass('round') : awaitNews(step, fetched);
}

function beginRound(step: Step, { pullRequest, failed }: Fetched, comments: NewComment[]): boolean {
  const record = followedOf(step);
  if (pullRequest.checks.state === 'passed') record.redRounds = 0;
  const troubleOf = (name: string): string => `${pullRequest.head} ${name}`;
  const isUntried = (name: string): boolean => !record.tried.includes(troubleOf(name));
  const mayFix = record.redRounds < MAX_RED_ROUNDS;
  const red = failed.filter(({ cause, name }) => mayFix && cause === 'ours' && isUntried(`check ${name}`));
  const isConflicting = pullRequest.mergeable === 'conflicting' && isUntried('conflict');
  const isAsked = comments.some((comment) => callsForRound(comment, pullRequest));
  if (!isAsked && !isConflicting && red.length === 0) return false;
  openRound(step, pullRequest, {
    comments: withoutCrowd(record, pullRequest, comments),
    redChecks: red.map((check, index) => keepLog(step, check, index)),
    isConflicting,
    troubles: [...red.map(({ name }) => `check ${name}`), ...(isConflicting ? ['conflict'] : [])].map(troubleOf),
  });
  return true;
}

function keepLog({ run }: Step, { name, description, url, log = '' }: FailedCheck, index: number): RedCheck {
  const path = writeRunFile(run.id, `check-${index + 1}.log`, String(quoteCode(log, Number.POSITIVE_INFINITY)));
  return { name, description, url, excerpt: excerptOf(log, failingTests(log)[0]), log: path };
}

function awaitNews(step: Step, fetched: Fetched): HookResult<'nudge' | 'stop'> {
  const record = followedOf(step);
  const situation: Situation = {
    ...fetched,
    asked: (record.tasks ?? []).map(needOfTask),
    dismissed: record.dismissed ?? [],
    pushedAt: pushedAt.of(step),
    now: step.now(),
  };
  if (offersAnyway(step, fetched, situation)) return pass('nudge');
  const { on, why, needs } = turnOf(situation);
  const until = on === 'maintainer' && !fetched.pullRequest.isDraft ? [silenceDeadline(step, fetched)] : [];
  if (until.some((time) => elapsed(time, step.now()) >= 0)) return remindOrGiveUp(step, fetched);
  const patience = isRunning(situation) ? REREAD_MS.running : REREAD_MS.quiet;
  record.dueAt = [later(step.now(), patience), ...until].sort()[0];
  record.needs = needs;
  return wait(on, prose`Where ${ours(fetched.pullRequest.url)} stands, in words for the person:${quote(why)}`, why);
}

/** Opens a round that asks whether to mark a draft ready, if it is unproven or fails through no fault of ours. */
function offersAnyway(step: Step, { pullRequest, failed }: Fetched, situation: Situation): boolean {
  const offer = `${pullRequest.head} offer`;
  const mayOffer = pullRequest.isDraft && !isOffered(step) && !followedOf(step).tried.includes(offer);
  const isOurs = pullRequest.mergeable === 'conflicting' || failed.some(({ cause }) => cause === 'ours');
  const isUnproven = staysDraft(step) && !isRunning(situation);
  const checks = pullRequest.checks.state === 'passed' ? 'Its checks pass.' : 'Its checks have not passed.';
  const troubles = [
    ...(isUnproven ? [`No test proved the fix here. ${checks}`] : []),
    ...checkProblems(situation, failed),
  ];
  if (!mayOffer || isOurs || troubles.length === 0) return false;
  openRound(step, pullRequest, { nudge: 'ready', troubles: [offer], cautions: troubles.map(asCaution) });
  return true;
}

/** The lines after the first name checks, in outside text. */
function asCaution(trouble: string): string {
  const [point, ...checks] = trouble.split('\n- ');
  return `${point} ${checks.map(codeSpan).join(', ')}`;
}

function silenceDeadline(step: Step, { feedback }: Fetched): string {
  const { remindedAt } = followedOf(step);
  const { login } = project.of(step).viewer;
  return remindedAt
    ? staleAt(feedback, login, pushedAt.of(step), remindedAt)
    : reminderDueAt(feedback, login, pushedAt.of(step));
}

function remindOrGiveUp(step: Step, { pullRequest }: Fetched): HookResult<'nudge' | 'stop'> {
  if (followedOf(step).remindedAt) {
    const silence = prose`had no answer for ${STALE_AFTER_DAYS} days, so it is no longer followed. It stays open.`;
    return stop(step, 'abandoned', prose`${ours(pullRequest.url)} ${silence}`);
  }
  const caution = `Nobody has answered for ${REMIND_AFTER_DAYS} days or more. This is the only reminder offered.`;
  openRound(step, pullRequest, { nudge: 'reminder', cautions: [caution] });
  draftReminder(step);
  return pass('nudge');
}
