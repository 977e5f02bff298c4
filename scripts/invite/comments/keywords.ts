import { oneLine } from '../../lib/text.ts';
import type { Config } from '../../state/config.ts';
import { anyOf, sentencesOf, spokenLines } from './lines.ts';

export type Keywords = Config['keywords'];
export type Command = keyof Keywords;

const CLAUSE_END = /[,;]| [-–—] /;
const CONDITION = /\b(?:before|until|unless|if|when|once)\b/;
/** Before a keyword, these make the sentence talk about the command instead of giving it. */
const TALK =
  /\b(?:not|never|cannot|dont|without|will|would|could|can|might|type|typed|say|says|said|like)\b|n't\b|'ll\b|["“]/;
/** So do these, but only in the keyword's own clause. */
const ADVICE = /\b(?:no|should|maybe|may|needs? to|try|tried|ran|comment|commented)\b/;
/** After a keyword, these put it off or report on it. */
const DELAY = anyOf(
  /^\W*(?:is|was|means|later|tomorrow|if|when|once|after|unless)\b/,
  /^ (?:(?:does|did|has|is)(?:n't)?|seems|fail(?:s|ed))\b|\?$/,
);
/** They often come with a complaint, and missing one costs more than heeding one. */
const BRAKES: Command[] = ['stop', 'pause'];

/** The command that a comment gives. One that gives two different ones gives none. */
export function commandIn(body: string, keywords: Keywords): Command | 'ambiguous' | undefined {
  const sentences = sentencesOf(spokenLines(body));
  const given = (Object.keys(keywords) as Command[]).filter((command) =>
    sentences.some((sentence) => gives(sentence, patternOf(keywords[command]), BRAKES.includes(command))),
  );
  return given.length > 1 ? 'ambiguous' : given[0];
}

export function withoutKeywords(text: string, keywords: Keywords): string {
  return text.replace(new RegExp(patternOf(Object.values(keywords).flat()), 'giu'), '').trim();
}

function gives(sentence: string, pattern: RegExp, isBrake: boolean): boolean {
  const match = pattern.exec(sentence);
  if (!match) return false;
  const [before, after] = [sentence.slice(0, match.index), sentence.slice(match.index + match[0].length)];
  const [lead = '', trail = ''] = [before.split(CLAUSE_END).at(-1), after.split(CLAUSE_END)[0]];
  if (CONDITION.test(before) || ADVICE.test(lead)) return false;
  return !TALK.test(isBrake ? lead : before) && !DELAY.test(isBrake ? trail : after);
}

/** With no phrase it matches nothing, which turns the command off. */
function patternOf(phrases: string[]): RegExp {
  const literals = phrases.map((phrase) => oneLine(phrase).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return new RegExp(`(?<![\\p{L}\\d_/-])[/@]?(?:${literals.join('|') || '(?!)'})(?![\\p{L}\\d_-])`, 'iu');
}
