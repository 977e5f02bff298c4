// Keeps the description of an open pull request true of its change.
import type { RepliesAnswer } from '../../schemas/types/answers/replies.ts';
import { evidence } from '../build/evidence.ts';
import { changeOf } from '../contribution/context.ts';
import { description } from '../contribution/facts.ts';
import { type Prose, present, prose, quote } from '../lib/prose.ts';
import { joinBlocks, splitLines } from '../lib/text.ts';
import { unwelcomeFaults } from '../publish/description/description.ts';
import { BOX } from '../publish/template/markup.ts';
import { testingNote } from '../publish/testing-note.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import type { Texts } from './draft.ts';
import { additionOf } from './published.ts';
import { removedNames } from './removed-names.ts';
import { textFaults } from './reply-claims.ts';
import { round } from './round.ts';

/** The two parts of the description that we can find again, in every form that we have given them. */
interface Claims {
  summaries: string[];
  testing: string[];
}

type Correction = NonNullable<RepliesAnswer['corrections']>[number];

export const claims = fact<Claims>('statements');

function claimsOf(step: Step): Claims {
  const { summary, testing } = description.of(step);
  const known = claims.find(step) ?? { summaries: [summary.trim()], testing: [testing] };
  claims.set(step, known);
  return known;
}

/** An edit on GitHub changes the line ends. */
export function bodyOf(step: Step): string {
  return splitLines(round.of(step).pullRequest.body).join('\n');
}

/** Our summary, if the description still holds it. */
export function summaryOf(step: Step): string | undefined {
  return claimsOf(step).summaries.findLast((summary) => bodyOf(step).includes(summary));
}

export async function descriptionFaults(step: Step<RepliesAnswer>, isPushing: boolean): Promise<Prose[]> {
  const { title, summary, corrections = [] } = step.answer;
  if ((summary || corrections.length > 0) && !summaryOf(step)) {
    return [prose`The description is in somebody else's words, so leave summary and corrections out.`];
  }
  const fresh = joinBlocks(title, summary, ...corrections.map(({ to }) => to));
  return [
    ...corrections.flatMap((correction) => correctionFaults(bodyOf(step), correction)),
    ...splicingFaults(step, corrections),
    ...(fresh === '' ? [] : await textFaults(step, fresh, await changeOf(step))),
    ...(isPushing ? await staleClaims(step, step.answer) : []),
  ];
}

function correctionFaults(body: string, { from, to }: Correction): Prose[] {
  const marksIn = (text: string): string =>
    splitLines(text)
      .flatMap((line) => BOX.exec(line)?.[2] ?? [])
      .join();
  return present([
    !body.includes(from) && prose`A correction's from must be exact words of the description:${quote(from, 300)}`,
    marksIn(corrected(body, [{ from, to }])) !== marksIn(body) && prose`Leave the description's boxes to the person.`,
  ]);
}

/** A harmless passage can complete a mention or a closing keyword beside it, as `#13` does after `Fixes`. */
function splicingFaults(step: Step, corrections: readonly Correction[]): Prose[] {
  const [before, after] = [splitLines(bodyOf(step)), splitLines(corrected(bodyOf(step), corrections))];
  const faultsOnlyIn = (lines: string[], others: string[]): Prose[] =>
    unwelcomeFaults(lines.filter((line) => !others.includes(line)).join('\n'), step.run.issue?.number);
  const faults = faultsOnlyIn(after, before);
  return faults.length > faultsOnlyIn(before, after).length ? faults : [];
}

/** What the push would make untrue in a description of ours, apart from the passages that the answer replaces. */
export async function staleClaims(step: Step, answer: Partial<RepliesAnswer> = {}): Promise<Prose[]> {
  const summary = summaryOf(step);
  if (!summary) return [];
  const replaced = [
    ...claimsOf(step).testing,
    ...(answer.summary ? [summary] : []),
    ...(answer.corrections ?? []).map(({ from }) => from),
  ];
  const left = (text: string): string => replaced.reduce((rest, passage) => rest.replaceAll(passage, ''), text);
  const faults = await textFaults(step, left(summary), await changeOf(step));
  const gone = await removedNames(step, left(bodyOf(step)), await additionOf(step));
  if (gone.length > 0) faults.push(prose`It names what this round takes out of the code:${quote(gone.join('\n'))}`);
  return faults.map((fault) => prose`The description is no longer true, so give a summary or corrections. ${fault}`);
}

/** The description with the answer's words and a fresh note on testing. The person's own is theirs to edit. */
export function redescribed(step: Step<RepliesAnswer>, isPushing: boolean): Texts {
  const known = claimsOf(step);
  const summary = summaryOf(step);
  const { corrections = [] } = step.answer;
  const tested = isPushing && evidence.find(step);
  const note = known.testing.filter((text) => bodyOf(step).includes(text)).sort((a, b) => b.length - a.length)[0];
  const freshSummary = summary && (step.answer.summary?.trim() ?? corrected(summary, corrections));
  const freshNote = tested ? testingNote(tested) : note;
  const parts = [
    { from: summary, to: freshSummary },
    { from: note, to: freshNote },
  ].filter((part): part is Correction => Boolean(part.from && part.to));
  if (freshSummary && !known.summaries.includes(freshSummary)) known.summaries.push(freshSummary);
  if (freshNote && !known.testing.includes(freshNote)) known.testing.push(freshNote);
  const body = corrected(bodyOf(step), [...parts, ...corrections]);
  return body !== bodyOf(step) || (isPushing && !summary) ? { description: body } : {};
}

/** Earlier corrections come first, and none touches what another has written. */
function corrected(text: string, [first, ...rest]: readonly Correction[]): string {
  if (!first) return text;
  const parts = text.split(first.from).map((part) => corrected(part, rest));
  return parts.join(first.to);
}
