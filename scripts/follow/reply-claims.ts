// Holds a round's replies to what it sends. The model says what each claims to have been done, and code checks that.
import type { Claim, RepliesAnswer } from '../../schemas/types/answers/replies.ts';
import { commandsRun, currentEvidence } from '../build/evidence.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import type { Change } from '../git/change.ts';
import { readCommits } from '../git/history.ts';
import { type OptionalProse, ours, type Prose, present, prose } from '../lib/prose.ts';
import { THREAD_FILE } from '../prepare/thread.ts';
import { statementFaults } from '../publish/description/description.ts';
import { probeOutputs } from '../review/probe.ts';
import type { Step } from '../runtime/hook.ts';
import { readRunFile } from '../state/run-files.ts';
import type { NewComment } from './comments.ts';
import { asked, operationsOf, REWRITING } from './operations.ts';
import { publishedStart } from './published.ts';
import { round } from './round.ts';

/** A text with such a word may claim the operation, so it has to say whether it does. */
const HINTS: [operation: Claim, word: RegExp][] = [
  ['squash', /squash/i],
  ['rebase', /rebas/i],
  ['merge-in-base', /\bmerged\b/i],
  ['reword', /reword|amend|commit message/i],
  ['sign-off', /sign(?:ed)?.?off/i],
  ['change-base', /retarget|base branch/i],
  ['convert-to-draft', /draft/i],
  ['close', /\bclos(?:ed|ing)\b/i],
];

export function answerable(step: Step): NewComment[] {
  return round.of(step).comments.filter(({ reading }) => reading && reading.action !== 'none');
}

export function needsReply({ reading, speaker }: NewComment, isPushing: boolean): boolean {
  if (speaker === 'bot' || reading?.operations?.length) return false;
  return reading?.action === 'reply' || (reading?.action === 'change' && !isPushing);
}

/** A reply about a change is held to `addition`, which the push would make, and any other to the whole pull request. */
export async function replyFaults(step: Step<RepliesAnswer>, addition: Change): Promise<Prose[]> {
  const { replies, comment: note, comment_claims } = step.answer;
  const comments = answerable(step);
  const whole = await changeOf(step);
  const done = await trueClaims(step, addition);
  const faults = replies
    .filter(({ to }) => !comments.some(({ number, speaker }) => number === to && speaker !== 'bot'))
    .map(({ to }) => prose`Comment ${to} takes no reply.`);
  for (const comment of comments) {
    const { number, reading, body } = comment;
    const [reply, second] = replies.filter(({ to }) => to === number);
    if (second || (!reply && needsReply(comment, addition.files.length > 0))) {
      faults.push(prose`Give one reply to comment ${number}.`);
    } else if (reply) {
      const found = present([
        claimFault(reply, done, reading?.intent !== 'question'),
        ...(await textFaults(step, reply.text, reading?.action === 'change' ? addition : whole, body)),
      ]);
      faults.push(...found.map((fault) => prose`The reply to ${number}: ${fault}`));
    }
  }
  if (note === undefined) return faults;
  const logs = round.of(step).redChecks.map(({ name, excerpt }) => `${name}\n${excerpt}`);
  const found = present([
    claimFault({ text: note, claims: comment_claims }, done, true),
    ...(await textFaults(step, note, addition, logs.join('\n'))),
  ]);
  return [...faults, ...found.map((fault) => prose`The comment: ${fault}`)];
}

async function trueClaims(step: Step, { base, head, files }: Change): Promise<Claim[]> {
  const names: Claim[] = operationsOf(step).map((operation) => operation.do);
  // A conflict brings the base in without anybody asking.
  if (round.of(step).pathsBeforeMerge) {
    const merges = await readCommits(checkoutOf(step), ['--merges', head, '--not', base, '--remotes']);
    names.push(merges.length > 0 ? 'merge-in-base' : 'rebase');
  }
  // A squash can bring a message of its own.
  if (asked(step, 'squash')?.message) names.push('reword');
  const done = names.filter((name) => base !== head || !(REWRITING.includes(name) || name === 'merge-in-base'));
  return files.length > 0 ? ['edit', ...done] : done;
}

/** Claims may be left out only where the text can hardly claim too much. */
function claimFault(
  { text, claims }: { text: string; claims?: Claim[] },
  done: Claim[],
  answersRequest: boolean,
): OptionalProse {
  const untrue = claims?.filter((claim) => !done.includes(claim)) ?? [];
  if (untrue.length > 0) return prose`This round holds no ${ours(untrue.join(' or '))}, so it must not say so.`;
  if (claims) return false;
  const hinted = HINTS.flatMap(([operation, word]) => (word.test(text) ? operation : []));
  const doubts = hinted.concat(answersRequest ? 'edit' : []).filter((claim) => !done.includes(claim));
  return (
    doubts.length > 0 &&
    prose`This round holds no ${ours(doubts.join(' or '))}. Give its claims: all that it says was done, or [].`
  );
}

/** `context` is text whose names the writer may repeat. */
export async function textFaults(step: Step, text: string, change: Change, context = ''): Promise<Prose[]> {
  const found = await currentEvidence(step);
  return statementFaults(text, {
    checkout: checkoutOf(step),
    change,
    ran: found ? commandsRun(found) : [],
    recorded: [...(await probeOutputs(step)), ...(await probesBeforeBase(step))],
    issue: step.run.issue?.number,
    context: `${context}\n${readRunFile(step.run.id, THREAD_FILE) ?? ''}`,
  });
}

/** The base is taken in after the model has measured. Without a conflict, those figures are still of this change. */
async function probesBeforeBase(step: Step): ReturnType<typeof probeOutputs> {
  const { pathsBeforeMerge, hadConflicts, gated, published } = round.of(step);
  if (!pathsBeforeMerge || hadConflicts) return [];
  return probeOutputs(step, { base: await publishedStart(step), head: gated ?? published });
}
