// The texts of a round, in the file where the person can edit them.

import { clip, oneLine } from '../lib/text.ts';
import { wantsOwnWords } from '../publish/body.ts';
import type { Step } from '../runtime/hook.ts';
import { readRunFile, writeRunFile } from '../state/run-files.ts';
import { parseTexts, printTexts, REPLIES_FILE, replyName, type Texts, YOUR_WORDS } from './draft.ts';
import { round } from './round.ts';

const REMINDER =
  "Is there anything I can do to make this easier to review? No hurry, and if it isn't wanted, feel free to close it.";

export function draftReminder(step: Step): void {
  writeDraft(step, { comment: wantsOwnWords(step) ? YOUR_WORDS : REMINDER }, round.of(step).published);
}

/** The texts as they stand now. */
export function textsOf(step: Step): Texts {
  const { written } = round.of(step);
  if (!written) return {};
  const draft = readRunFile(step.run.id, REPLIES_FILE);
  return draft === undefined ? written.texts : parseTexts(draft);
}

/** What the person has rewritten, with an empty text for what they have deleted. */
export function editsOf(step: Step): Texts {
  const [written, now] = [round.of(step).written?.texts ?? {}, textsOf(step)];
  const names = Object.keys({ ...written, ...now }).filter((name) => (written[name] ?? '') !== (now[name] ?? ''));
  return Object.fromEntries(names.map((name) => [name, now[name] ?? '']));
}

/** The person's words are never overwritten, unless they ask for new ones. Every person's comment gets a place. */
export function writeDraft(step: Step, texts: Texts, head: string): void {
  const current = round.of(step);
  const edits = current.request?.about === 'text' ? {} : editsOf(step);
  const answerable = current.comments.filter(({ speaker, number }) => speaker !== 'bot' || texts[replyName(number)]);
  const hints = Object.fromEntries(
    answerable.map(({ number, author, body }) => [replyName(number), `to ${author.login}: ${clip(oneLine(body), 60)}`]),
  );
  const places = Object.fromEntries([...Object.keys(hints), 'comment'].map((name) => [name, '']));
  writeRunFile(step.run.id, REPLIES_FILE, printTexts({ ...places, ...texts, ...edits }, hints));
  current.written = { texts: parseTexts(printTexts(texts, {})), head, over: current.pullRequest.body };
}
