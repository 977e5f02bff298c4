// Reads a person's answer to a plan or a result. Only a plain yes is a yes.
import type { Post } from '../../github/comments.ts';
import { lastOfEach } from '../../lib/collections.ts';
import { anyOf, sentencesOf, spokenLines } from './lines.ts';

/** `withheld` speaks of approval without giving it or saying what to change. */
export type Stance = 'approved' | 'approved-with-comments' | 'changes-requested' | 'withheld';

export interface Consensus {
  stance: Stance;
  /** The comments that it rests on, oldest first. */
  posts: Post[];
}

const THING = '(?:it|this|that|(?:the |this )?(?:plan|change|result|diff)s?)';
const APPROVED = `(?:i |${THING} (?:is )?)?approved?(?: ${THING})?`;
const YES = `(?:${APPROVED}|lgtm|(?:${THING} )?looks (?:good|great)(?: to me)?|ship it|go ahead|👍)`;
const WITH_COMMENTS = /^approved?,? with (?:\w+ ){0,2}(?:comments?|nits?|notes?|suggestions?)\b/;
const PLAIN_YES = new RegExp(`^${YES}$`, 'u');
const ANY_YES = /\b(?:approv\w*|lgtm|looks (?:good|great)|ship|go ahead)\b|👍/u;
const COURTESY = /^(?:thanks?(?: you| a lot)?|ok(?:ay)?|yes|great|nice(?: work)?|perfect|please|)$/;
const ASIDE = anyOf(
  /^(?:(?:one|a) )?(?:(?:small|tiny) )?(?:nit(?:pick)?s?|notes?|minor|optional(?:ly)?|suggestions?)\b/,
  /^(?:(?:one|a) )?(?:(?:small|tiny) )?(?:fyi|follow-up|feel free|thanks?|nice|great|good)\b/,
);

const REQUEST = anyOf(
  /^(?:changes? (?:are )?(?:requested|needed|required)|(?:i )?request(?:ing|ed)? (?:some )?changes?)\b/,
  /^(?:(?:this |it )?needs (?:more )?(?:changes|work)|rejected)\b/,
);
const INSTRUCTION =
  /^please (?:also )?(?:change|fix|add|remove|drop|use|rename|revise|rework|redo|update|cover|keep)\b/;
const GOING_ON = /approv|ship|merg|push|deliver|send|submit|publish|open (?:the|a) p|proceed|go ahead|ready|yet|lgtm/;
const REFUSAL = anyOf(
  new RegExp(`(?:\\b(?:not|never|cannot|dont)|n't) (?:\\w+ ){0,2}(?:${GOING_ON.source})`),
  /^(?:actually )?(?:no|nope|nack|stop)$|👎/u,
  /\b(?:hold (?:on|off|it)|wait|scratch that|take (?:it|that) back|changed my mind|kidding)\b/,
  /\b(?:(?:dis|un)approv|retract|withdraw|revok)/,
);
const CONDITION = anyOf(
  /\b(?:once|if|when|after|until|till|unless|before|first|provided|assuming|pending|then)\b/,
  /\b(?:but|however|though|except|otherwise|only|as (?:long|soon) as|subject to|apart from|modulo)\b/,
  /\b(?:must|needs?|fail\w*|broken|wrong|not)\b|\?$/,
);

const WAIVER = /^(?:i )?waived?(?: (?:it|them|both|all)|(?: criteri(?:on|a))?((?:[ ,#]+(?:and )?\d+)+))?[.!]*$/;

/** Which of the open criteria a comment waives. A reason may follow a colon, and anything else makes it no waiver. */
export function waivedIn(body: string, open: readonly number[]): number[] {
  const matches = sentencesOf(spokenLines(body)).map((sentence) => WAIVER.exec(sentence.split(':')[0] ?? ''));
  return open.filter((number) =>
    matches.some((match) => match && (match[1]?.match(/\d+/g)?.includes(String(number)) ?? true)),
  );
}

/** Nothing for a comment that is about something else. */
export function stanceOf(body: string): Stance | undefined {
  const sentences = sentencesOf(spokenLines(body));
  const clauses = sentences.flatMap(clausesOf);
  const has = (pattern: RegExp): boolean => clauses.some((clause) => pattern.test(clause));
  if (has(REQUEST)) return 'changes-requested';
  const approval = !has(REFUSAL) && approvalIn(sentences);
  if (approval) return approval;
  if (has(INSTRUCTION)) return 'changes-requested';
  return has(REFUSAL) || has(ANY_YES) ? 'withheld' : undefined;
}

/** Each person's latest stance counts, and one person's yes does not outvote another's no. */
export function consensusOf(posts: Post[]): Consensus | undefined {
  const read = posts.map((post) => ({ post, stance: stanceOf(post.body) })).filter(({ stance }) => stance);
  const latest = lastOfEach(read, ({ post }) => post.author.login);
  const order: Stance[] = ['changes-requested', 'withheld', 'approved-with-comments', 'approved'];
  const stance = order.find((candidate) => latest.some((one) => one.stance === candidate));
  const isGround = (one: (typeof read)[number]): boolean =>
    one.stance === stance && (stance === 'changes-requested' || latest.includes(one));
  return stance && { stance, posts: read.filter(isGround).map(({ post }) => post) };
}

function approvalIn(sentences: string[]): Stance | undefined {
  const meant = sentences
    .map((sentence) => clausesOf(sentence).filter((clause) => !COURTESY.test(clause)))
    .filter((clauses) => clauses.length > 0);
  const opening = meant[0]?.[0] ?? '';
  // Whoever uses our own phrase has said that the rest is no condition, unless one follows in the same sentence.
  const [beforeColon = ''] = sentences.find((sentence) => sentence.includes(opening))?.split(':') ?? [];
  if (WITH_COMMENTS.test(opening) && !CONDITION.test(beforeColon)) return 'approved-with-comments';
  // Later in a sentence, as in "Bob said: LGTM", the yes may be somebody else's.
  const hasYes = meant.some(([lead = '']) => PLAIN_YES.test(lead));
  if (!hasYes || sentences.some((sentence) => CONDITION.test(sentence))) return undefined;
  const comments = meant.flatMap((clauses) => clauses.find((clause) => !PLAIN_YES.test(clause)) ?? []);
  if (comments.length === 0) return 'approved';
  // No list of conditions is whole. So other words must be marked as asides, or follow a formal approval.
  const isFormal = meant[0]?.length === 1 && PLAIN_YES.test(opening) && opening.includes('approve');
  return isFormal || comments.every((comment) => ASIDE.test(comment)) ? 'approved-with-comments' : undefined;
}

function clausesOf(sentence: string): string[] {
  return sentence
    .replace(/:(?:\+1|shipit):/g, '👍')
    .replace(/(?<!\S)@[\w-]+|[🎉🚀✅🙏]|\p{Emoji_Modifier}/gu, '')
    .split(/[,;:]| [-–—] |(?=👍)/u)
    .map((clause) => clause.replace(/^[\s/]+|[\s.!]+$/g, ''));
}
