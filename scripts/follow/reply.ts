// The model writes a round's words, which are held to the diff and the receipts like a description.

import type { RepliesAnswer } from '../../schemas/types/answers/replies.ts';
import { aboutRewording, describePatch } from '../build/background.ts';
import { commandsRun, currentEvidence, evidence } from '../build/evidence.ts';
import { aboutCheckout, changeOf, checkoutOf } from '../contribution/context.ts';
import { description, policy, work } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { commitOf } from '../git/git.ts';
import { list, type OptionalProse, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { THREAD_FILE } from '../prepare/thread.ts';
import { wantsOwnWords } from '../publish/body.ts';
import { statementFaults } from '../publish/description/description.ts';
import { testingNote } from '../publish/testing-note.ts';
import { probeOutputs } from '../review/probe.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { readRunFile } from '../state/run-files.ts';
import { readState } from '../state/state.ts';
import { mayAnswerAhead } from './classify.ts';
import { describeComment, type NewComment } from './comments.ts';
import { REPLIES_FILE, replyName, type Texts, YOUR_WORDS } from './draft.ts';
import { aboutOperations } from './operations.ts';
import { additionOf } from './published.ts';
import { removedNames } from './removed-names.ts';
import { claimFaults } from './reply-claims.ts';
import { round } from './round.ts';
import { bodyOf, claimsOf, summaryOf, writeDraft } from './words.ts';

const OWN_WORDS = prose`This project wants the person's own words. What you write is shown to them as a briefing, and \
  is never posted.`;

export const hooks = {
  'need-words': hook(needWords, { needs: [round, work], outcomes: ['done', 'unneeded'] }),
  'take-words': hook(takeWords, { answer: 'replies', needs: [round, work, description, policy] }),
};

export const briefs = {
  replies: brief(repliesBrief, { needs: [round, work, description, policy] }),
  'replies-ahead': brief(repliesAheadBrief, { needs: [round, policy] }),
};

function answerable(step: Step): NewComment[] {
  return round.of(step).comments.filter(({ reading }) => reading && reading.action !== 'none');
}

async function needWords(step: Step): Promise<HookResult<'unneeded'>> {
  const { written, request, published, redChecks } = round.of(step);
  const head = await commitOf(checkoutOf(step));
  const hasEdits = head !== published && (await additionOf(step)).files.length > 0;
  const hasMatter = hasEdits || answerable(step).length > 0 || redChecks.length > 0;
  return request || (hasMatter && written?.head !== head) ? pass() : pass('unneeded');
}

function repliesAheadBrief(step: Step, reader: Reader): OptionalProse {
  const questions = reader.isNew ? answerable(step).filter(({ reading }) => reading?.action === 'reply') : [];
  return (
    mayAnswerAhead(step, reader) &&
    round.of(step).request === undefined &&
    paragraphs(
      section(
        'The replies',
        prose`Give "reply" too, even if it is empty: one for each comment that calls for words or whose change you \
          decline, and none for a bot.`,
        wantsOwnWords(step) && OWN_WORDS,
      ),
      section('Comments that you have read, and that call for words', ...questions.map((one) => describeComment(one))),
      aboutTone(step),
      aboutDescription(step),
    )
  );
}

function aboutDescription(step: Step, stale: Prose[] = []): OptionalProse {
  const { title, body } = round.of(step).pullRequest;
  return section('The title and description, which must stay true', quote(`${title}\n\n${body}`), list(stale));
}

async function repliesBrief(step: Step, { isNew }: Reader): Promise<Prose> {
  const { notes, request, redChecks } = round.of(step);
  const { files, patch } = await additionOf(step);
  const isPushing = files.length > 0;
  const stale = isPushing ? await staleClaims(step) : [];
  return paragraphs(
    isNew && aboutCheckout(step),
    wantsOwnWords(step) ? OWN_WORDS : prose`Write the words of this round.`,
    isPushing ? section('What will be pushed', describePatch(step, patch)) : prose`No change will be pushed.`,
    aboutOperations(step),
    section('Left undone', notes.length > 0 && quote(notes.join('\n'))),
    section('Checks that were failing', redChecks.length > 0 && quote(redChecks.map(({ name }) => name).join('\n'))),
    section('The comments', ...answerable(step).map((comment) => describeComment(comment, dutyOf(comment, isPushing)))),
    aboutTone(step),
    aboutDescription(step, stale),
    request?.about === 'text' && aboutRewording(step, request.note, REPLIES_FILE),
  );
}

function needsReply({ reading, speaker }: NewComment, isPushing: boolean): boolean {
  if (speaker === 'bot' || reading?.operations?.length) return false;
  return reading?.action === 'reply' || (reading?.action === 'change' && !isPushing);
}

function dutyOf(comment: NewComment, isPushing: boolean): Prose {
  if (comment.reading?.action === 'person') return prose`The person answers this one.`;
  if (comment.speaker === 'bot') return prose`A bot gets no reply.`;
  return needsReply(comment, isPushing)
    ? prose`It needs a reply.`
    : prose`Reply only if the diff is not answer enough.`;
}

function aboutTone(step: Step): OptionalProse {
  const logins = new Set(round.of(step).comments.map(({ author }) => author.login));
  const tones = Object.entries(readState('maintainer_tone.json', { repo: step.repo })?.maintainers ?? {});
  const lines = tones.flatMap(([login, { prefers, signals }]) =>
    logins.has(login) ? `${login}: ${prefers} (${signals.join(', ')})` : [],
  );
  return section('How they write', lines.length > 0 && quote(lines.join('\n')));
}

async function takeWords(step: Step<RepliesAnswer>): Promise<HookResult> {
  const { answer } = step;
  const current = round.of(step);
  const addition = await additionOf(step);
  const faults = [
    ...claimFaults(step, addition),
    ...(await replyFaults(step, addition)),
    ...(await redescriptionFaults(step, addition)),
  ];
  if (faults.length > 0) return block(...faults);

  const posts: Texts = Object.fromEntries(answer.replies.map(({ to, text }) => [replyName(to), text]));
  if (answer.comment) posts.comment = answer.comment;
  const forPerson = answerable(step).flatMap(({ number, reading }) =>
    reading?.action === 'person' ? replyName(number) : [],
  );
  for (const name of wantsOwnWords(step) ? [...Object.keys(posts), ...forPerson] : forPerson) {
    if (posts[name]) current.notes.push(`For your ${name}: ${posts[name]}`);
    posts[name] = YOUR_WORDS;
  }
  const isPushing = addition.files.length > 0;
  writeDraft(
    step,
    { ...posts, ...(answer.title && { title: answer.title }), ...redescribed(step, isPushing) },
    addition.head,
  );
  delete current.request;
  return pass();
}

/** A reply about a change is held to this round's diff, and any other to the whole pull request. */
async function replyFaults(step: Step<RepliesAnswer>, addition: Change): Promise<Prose[]> {
  const { replies, comment } = step.answer;
  const comments = answerable(step);
  const whole = await changeOf(step);
  const faults = replies
    .filter(({ to }) => !comments.some(({ number, speaker }) => number === to && speaker !== 'bot'))
    .map(({ to }) => prose`Comment ${to} takes no reply.`);
  for (const comment of comments) {
    const [reply, second] = replies.filter(({ to }) => to === comment.number);
    if (second || (!reply && needsReply(comment, addition.files.length > 0))) {
      faults.push(prose`Give one reply to comment ${comment.number}.`);
    } else if (reply) {
      const found = await faultsIn(
        step,
        reply.text,
        comment.reading?.action === 'change' ? addition : whole,
        comment.body,
      );
      faults.push(...found.map((fault) => prose`The reply to ${comment.number}: ${fault}`));
    }
  }
  const logs = round.of(step).redChecks.map(({ name, excerpt }) => `${name}\n${excerpt}`);
  return [...faults, ...(comment ? await faultsIn(step, comment, addition, logs.join('\n')) : [])];
}

async function redescriptionFaults(step: Step<RepliesAnswer>, addition: Change): Promise<Prose[]> {
  const { title, summary } = step.answer;
  if (summary && !summaryOf(step)) return [prose`The description is in somebody else's words, so leave summary out.`];
  const fresh = joinBlocks(title, summary);
  return [
    ...(fresh === '' ? [] : await faultsIn(step, fresh, await changeOf(step))),
    ...(summary || addition.files.length === 0 ? [] : await staleClaims(step)),
  ];
}

async function staleClaims(step: Step): Promise<Prose[]> {
  const summary = summaryOf(step);
  if (!summary) return [];
  const faults = await faultsIn(step, summary, await changeOf(step));
  const gone = await removedNames(step, summary, await additionOf(step));
  if (gone.length > 0) faults.push(prose`It names what this round takes out of the code:${quote(gone.join('\n'))}`);
  return faults.map((fault) => prose`The description is no longer true, so give a new summary. ${fault}`);
}

async function faultsIn(step: Step, text: string, change: Change, context = ''): Promise<Prose[]> {
  const found = await currentEvidence(step);
  return statementFaults(text, {
    checkout: checkoutOf(step),
    change,
    ran: found ? commandsRun(found) : [],
    recorded: await probeOutputs(step),
    issue: step.run.issue?.number,
    context: `${context}\n${readRunFile(step.run.id, THREAD_FILE) ?? ''}`,
  });
}

/** The description with its summary and its note on testing brought up to date. The person's own is theirs to edit. */
function redescribed(step: Step<RepliesAnswer>, isPushing: boolean): Texts {
  const known = claimsOf(step);
  const isOurs = summaryOf(step) !== undefined;
  let body = bodyOf(step);
  const replace = (earlier: string[], fresh: string): void => {
    const present = earlier.filter((text) => body.includes(text)).sort((one, other) => other.length - one.length)[0];
    if (present) body = body.replace(present, () => fresh);
    if (!earlier.includes(fresh)) earlier.push(fresh);
  };
  if (step.answer.summary) replace(known.summaries, step.answer.summary.trim());
  const tested = evidence.find(step);
  if (isPushing && tested) replace(known.testing, testingNote(tested));
  return body !== bodyOf(step) || (isPushing && !isOurs) ? { description: body } : {};
}
