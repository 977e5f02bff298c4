import { anyOf, near } from './phrases.ts';
import { isAboutSideUse } from './refusals.ts';
import { DISCLOSURE, HUMAN_CARE, MACHINE, NEGATION } from './vocabulary.ts';

const WELCOME = 'welcomed?|allowed|permitted|acceptable|accepted|fine|ok(?:ay)?|encouraged';
export const PERMISSION = anyOf(
  near(MACHINE, 9, `(?:is|are|may be|can be) (?:\\w+ly |also )?(?:${WELCOME})`),
  near('(?:we|i|project|team) (?:\\w+ )?(?:welcome|accept|allow|permit|encourage|embrace|support)s?', 12, MACHINE),
  near('welcomes', 3, MACHINE),
  near(`(?:may|can|(?:free|${WELCOME}) to) (?:use|leverage)`, 3, MACHINE),
  near(MACHINE, 4, '(?:may|can) be (?:used|utili[sz]ed)'),
  near('(?:fine|ok(?:ay)?|happy) with|(?<=^|may |can |to )use (?:any|whatever|whichever) tools?', 8, MACHINE),
);
const OTHER_PROJECTS = anyOf('(?:some|other|many) projects');
const OTHERS_AS_SUBJECT = anyOf(`(?<=^|: )${OTHER_PROJECTS.source}`);
const OURSELVES = anyOf('we|our|us|i|this|here');
const NOT_OURS = anyOf(OTHER_PROJECTS, 'used to|previously|formerly');
export const NO_OBJECTION = anyOf(
  near('not', 1, 'ban(?:ned|ning)?|prohibit\\w*|forbid\\w*|against|opposed|anti-AI|mind|police'),
  'nothing against|no (?:issue|problem|objection)s? (?:with|to)',
);
export const WITH_OR_WITHOUT = /with or without|whether or not/;
export const IF_NOT_USED = /\b(?:if|when|unless) (?:\w+ ){0,4}(?:not|no) (?:\w+ ){0,2}(?:AI|AGENT)[^,]*/;

/** What happens to work that is not wanted after all. */
export const UNDOING = anyOf(
  'remov\\w+|revert\\w*|rewrit\\w+|redo|discard\\w*|disqualif\\w+|withdraw\\w*|skip|abstain|boycott|by hand|from scratch|untouched|never read',
  near('turn\\w*|thr[oe]w\\w*|stays?|keep\\w*|kept|leave|left', 3, 'down|away|out|from'),
);
const RESERVATION = anyOf(
  NEGATION,
  '^maintainers (?:are|may|can)|only|until|(?:but|except|save)(?: for)? (?:\\w+ )?(?:code|patches|pr)\\W*$',
);
const PART_BREAK = /[,;:] | (?=(?:and|provided|as long as|so long as) )/;

/** A welcome can be withdrawn in endless ways, so it counts only if each of its reservations is of a kind that we know. */
export function hasReservation(words: string): boolean {
  return words
    .replace(NO_OBJECTION, '')
    .replace(IF_NOT_USED, '')
    .replace(WITH_OR_WITHOUT, '')
    .split(PART_BREAK)
    .some((part) => !isAboutSideUse(part) && (UNDOING.test(part) || (RESERVATION.test(part) && !isOfCare(part))));
}

function isOfCare(words: string): boolean {
  return HUMAN_CARE.test(words) || DISCLOSURE.test(words);
}

export function permits(clause: string): boolean {
  const match = PERMISSION.exec(clause);
  if (!match || NOT_OURS.test(clause)) return false;
  const [grant = ''] = clause.split(/ (?:as long as|so long as|provided|if|when) /);
  return !NEGATION.test(clause.slice(0, match.index + match[0].length)) && !isAboutSideUse(grant);
}

const WELCOME_ENDING = anyOf(`(?:${WELCOME}|code|contributions|development|AI(?: tools)?)\\W*$`);

/** With nothing else to bear it out, a welcome that runs on into words we do not know may be a refusal. */
export function isPlainWelcome(words: string): boolean {
  return isOfCare(words) || WELCOME_ENDING.test(words);
}

export function isOfOtherProjects(words: string): boolean {
  return OTHERS_AS_SUBJECT.test(words) && !OURSELVES.test(words);
}
