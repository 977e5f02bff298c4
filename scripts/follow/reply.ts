// The model writes a round's words, which are held to the diff and the receipts like a description.

import type { RepliesAnswer } from '../../schemas/types/answers/replies.ts';
import { aboutRewording, describePatch } from '../build/background.ts';
import { aboutCheckout, checkoutOf } from '../contribution/context.ts';
import { description, policy, project, work } from '../contribution/facts.ts';
import { commitOf } from '../git/git.ts';
import { list, type OptionalProse, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { wantsOwnWords } from '../publish/body.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { readState } from '../state/state.ts';
import { mayAnswerAhead } from './classify.ts';
import { describeComment, type NewComment } from './comments.ts';
import { descriptionFaults, redescribed, staleClaims } from './description.ts';
import { REPLIES_FILE, replyName, type Texts, YOUR_WORDS } from './draft.ts';
import { aboutOperations } from './operations.ts';
import { additionOf } from './published.ts';
import { answerable, needsReply, replyFaults } from './reply-claims.ts';
import { round } from './round.ts';
import { writeDraft } from './words.ts';

const OWN_WORDS = prose`This project wants the person's own words. What you write is shown to them as a briefing, and \
  is never posted.`;

export const hooks = {
  'need-words': hook(needWords, { needs: [round, work], outcomes: ['done', 'unneeded'] }),
  'take-words': hook(takeWords, { answer: 'replies', needs: [round, work, description, policy, project] }),
};

export const briefs = {
  replies: brief(repliesBrief, { needs: [round, work, description, policy, project] }),
  'replies-ahead': brief(repliesAheadBrief, { needs: [round, policy] }),
};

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
  return section(
    'The title and description, which must stay true',
    prose`Code keeps its results of tests up to date.${quote(`${title}\n\n${body}`)}`,
    list(stale),
  );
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
  const isPushing = addition.files.length > 0;
  const faults = [...(await replyFaults(step, addition)), ...(await descriptionFaults(step, isPushing))];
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
  writeDraft(
    step,
    { ...posts, ...(answer.title && { title: answer.title }), ...redescribed(step, isPushing) },
    addition.head,
  );
  delete current.request;
  return pass();
}
