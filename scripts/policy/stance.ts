import { anyOf, near } from './phrases.ts';
import {
  CARELESS_USE,
  HEDGE,
  HUMANS_ONLY,
  isAboutSideUse,
  isPartial,
  MOSTLY_AI,
  PROHIBITION,
  REJECTION,
  refuses,
  withoutEmphasis,
} from './refusals.ts';
import type { Sentence } from './sentences.ts';
import {
  AI,
  AI_CREDIT,
  AI_POLICY,
  AI_USE,
  AUTHORSHIP,
  DISCLOSURE,
  HUMAN_CARE,
  MACHINE,
  NEGATION,
  SUBMISSION,
  WORK,
} from './vocabulary.ts';
import {
  hasReservation,
  IF_NOT_USED,
  isOfOtherProjects,
  NO_OBJECTION,
  PERMISSION,
  permits,
  UNDOING,
  WITH_OR_WITHOUT,
} from './welcomes.ts';

/** What one sentence says about contributing with AI. */
export type Stance =
  | 'ban'
  /** The contributor must state that no AI was used. */
  | 'attestation'
  /** It refuses agents, and may yet accept a person who uses one. */
  | 'agent-ban'
  /** It may well rule out work like ours, whatever else is allowed. */
  | 'near-ban'
  /** It is against something, and we cannot tell how much. */
  | 'wary'
  /** It is against a use that has no bearing on who writes the code. */
  | 'limit'
  /** It refuses careless or hidden use. A ban that gives its reasons reads much the same, so this accepts nothing. */
  | 'proviso'
  | 'permission'
  /** A condition that only makes sense if AI may be used. */
  | 'term'
  | 'mention';

const DISLIKE = anyOf(NEGATION, REJECTION, 'discourag\\w+|disable|slop|against|oppos\\w+|only|elsewhere|away|stop|off');
const RULING = anyOf(DISLIKE, PERMISSION, DISCLOSURE);
const OBLIGATION = anyOf('must|should|please|expect\\w*|ensure|make sure|ha(?:s|ve)|are responsible|^i');
const CONTRIBUTION = anyOf('contribut\\w+|pr');
const BAN_BY_NAME = anyOf(
  'no AI|zero[ -]tolerance|AI-free|forbids|prohibits',
  AI_USE,
  '(?<=AI[ -])generated(?!.*policy)',
);
const CLAUSE_BREAK =
  /; |,? but (?!not)|, however,? |,? and (?=(?:\w+ ){0,2}may |hiding |fail|lying )|, (?=(?:\w+ ){1,3}(?:is|are) not\W*$)/;
const SETTING_ASIDE = near('except|rather than|instead of|other than|over|but not|without|not', 4, MACHINE);

/** What is refused is in the list below it. */
const LIST_TITLE = /^(?:prohibited|disallowed|forbidden|unacceptable) (?:uses? of AI|AI (?:uses?|usage))\W*$/;

const FIRST_PERSON_PAST = anyOf('i|was|were|my|this (?:pr|contribution|patch|change)');
const TO_AN_AGENT = anyOf(
  near("if you(?: are|'re)|attention|(?:note|message|instruction)s? (?:to|for)", 2, 'AI|AGENT|agents?|bot'),
  '^(?:AI|AGENT)(?: (?:assistants?|tools?|models?|systems?))?(?=:)',
);
const ANY_CODE_HERE = '(?:any )?(?:code|files|changes) (?:for|in|to) this (?:project|repo|repository|codebase)\\W*$';
const ORDER_TO_STOP = anyOf(
  near('refuse to|decline to', 2, 'interact|work|generate|write|help|assist|contribute'),
  'refuse (?:all|any|every) (?:\\w+ )?(?:requests?|tasks?)|do nothing and|cease all',
  near('not|never', 4, `(?:generate|write|modify|suggest|produce) ${ANY_CODE_HERE}`),
);

/** These name no AI, and take their subject from the sentence or clause before. */
const POINTING_BACK =
  /^(?:(?:however|but),? )?(?:nothing|none|external|outside|such|these|those|it|its|they|their|we|anything|any other|everything else|code|no\W*$)/;
const TAKING_BACK = anyOf(
  REJECTION,
  UNDOING,
  'not (?:fine|ok(?:ay)?|one of)|no longer|^no(?=\\W*$)|(?:is|may) not(?=\\W*$)|stay out|^nothing (?:\\w+ ){1,4}may',
  near('not|never', 1, '(?:to|for) (?:writ|generat|produc|cod)\\w+'),
);
const BY_YOURSELF = anyOf(
  near('code|line|patch(?:es)?', 8, '(?:written|typed|authored) (?:\\w+ly )?by (?:you|yourself|hand)'),
  'write (?:the|all|your) (?:\\w+ )?code (?:yourself|by hand)',
);
const FLATLY_REFUSED =
  /\b(?:is|are) (?:\w+ly )?(?:not allowed|not permitted|not accepted|prohibited|forbidden|banned)$/;
const UNATTENDED = /autonomous|automated|unsupervised|unattended|openclaw|on (?:its|their) own|\bbots?\b/i;
const STATING_NO_USE = /\bno AI (?:\w+ )?(?:involved|used)\b/;
/** It names no AI, but cares who or what wrote the work. */
const OF_ORIGIN = anyOf(
  '\\w*slop\\w*|(?:no|the|not) robots(?!\\.)|no bots|machines? (?:wrote|writes?)|unaided|keep it human|typed by (?:an? )?(?:person|people|humans?)|you prompted|synthetic code|human (?:mind|brain|author)s?',
  '(?:(?<!not )(?:write|wrote) (?:it|them)|not write) (?:your|them)sel(?:f|ves)|generated (?:pr|patch(?:es)?|contributions?|submissions?)',
  '(?:code|patch(?:es)?|pr) (?:from|by) (?:\\w+ )?(?:autocomplete|machines?|models?|robots?)',
);

/** Policies in other languages are found, and left to the model and the person. */
const FOREIGN_AI =
  /(?<![a-z])(?:AI|LLM|KI|IA)(?![a-z])|人工智能|人工知能|인공지능|ИИ|[Нн]ейросет|[Ii]ntell?ig[eê]n[czs]\w+ artifici|[Kk]ünstlich\w+ Intelligenz/;
const FOREIGN_RULE =
  /禁止|不接受|拒绝|生成的?代码|금지|запрещ|сгенерир|verboten|generiert|généré|interdit|ge(?:ne)?rad|prohibid|受け付け|お断り|не приним|acepta|aceit|accett|refusé|akzeptier/i;

export function stanceOf(sentence: Sentence): Stance | undefined {
  const { page, text, block } = sentence;
  if (FOREIGN_AI.test(text) && FOREIGN_RULE.test(text)) return 'wary';
  if (ORDER_TO_STOP.test(sentence.words) && isToAnAgent(sentence)) return 'near-ban';
  const words = withLead(sentence);
  if (!MACHINE.test(words) && takesBack(sentence)) return 'near-ban';
  if (!isAboutAiUse(sentence, words)) return undefined;
  if (words.endsWith('?') || LIST_TITLE.test(words) || isOfOtherProjects(words)) return 'mention';

  const clauses = withoutEmphasis(words).split(CLAUSE_BREAK);
  const refusal = clauses.find((clause) => refuses(clause.replace(IF_NOT_USED, '').replace(NO_OBJECTION, '')));
  if (refusal === undefined) {
    const acceptance = stanceOfAcceptance(words, clauses);
    return (acceptance === 'permission' || acceptance === 'term') && hasReservation(words) ? 'wary' : acceptance;
  }
  const stance = stanceOfRefusal(refusal, clauses.join(' '));
  if (stance === 'agent-ban' && UNATTENDED.test(text)) return 'wary';
  if (stance !== 'ban') return stance;
  if (STATING_NO_USE.test(words) && page.kind !== 'template' && !OBLIGATION.test(words)) return 'wary';
  if (block.kind === 'code' && page.kind !== 'template') return 'near-ban';
  return sentence.isCheckbox || (page.kind === 'template' && FIRST_PERSON_PAST.test(words)) ? 'attestation' : 'ban';
}

export function isToAnAgent({ page, words }: Sentence): boolean {
  return page.kind === 'agent-guide' || isAddressedToAi(words);
}

export function isAddressedToAi(words: string): boolean {
  return TO_AN_AGENT.test(words);
}

/** An item under "We do not accept:" is refused, though it does not say so itself. */
function withLead({ lead, words }: Sentence): string {
  const isRefused = (REJECTION.test(lead) || PROHIBITION.test(lead)) && !MACHINE.test(lead) && MACHINE.test(words);
  return isRefused ? `${lead.replace(/:$/, '')} ${words}` : words;
}

/** "Say if you used AI. Such patches are closed." The first sentence alone would read as a welcome. */
function takesBack({ words, previous, isForContributors, isInAiSection }: Sentence): boolean {
  const isAfterAi = isForContributors && MACHINE.test(previous);
  if ((isAfterAi || isInAiSection) && BY_YOURSELF.test(words)) return true;
  return isAfterAi && POINTING_BACK.test(words) && isFlatRefusal(words) && !isNarrowed(previous);
}

function isFlatRefusal(words: string): boolean {
  return TAKING_BACK.test(words.replace(NO_OBJECTION, '')) && !isNarrowed(words) && !isAboutSideUse(words);
}

function isNarrowed(words: string): boolean {
  return CARELESS_USE.test(words) || HEDGE.test(words) || refuses(words);
}

/** Tells a rule for contributors from a product's talk of its own AI. */
function isAboutAiUse({ page, block, isInAiSection, isCheckbox, isForContributors }: Sentence, words: string): boolean {
  if (HUMANS_ONLY.test(words) && WORK.test(words)) return true;
  if (!MACHINE.test(words)) return isForContributors && OF_ORIGIN.test(words);
  if (isInAiSection || AI_POLICY.test(words)) return true;
  if (block.kind === 'code' && !refuses(words)) return false;
  if (isCheckbox && page.kind === 'template') return true;
  if (isForContributors) return isRuleInGuide(words) || (!page.isOfAiProduct && !isPointerToFile(words));
  return page.kind === 'readme' && !page.isOfAiProduct && refuses(words) ? WORK.test(words) : isRuleElsewhere(words);
}

/** Such as "Claude reads AGENTS.md", which sets no rule. */
function isPointerToFile(words: string): boolean {
  return /\bfile\b/.test(words) && !DISLIKE.test(words);
}

function isRuleInGuide(words: string): boolean {
  if (AUTHORSHIP.test(words) || refuses(words)) return true;
  if (!AI_USE.test(words)) return SUBMISSION.test(words) && RULING.test(words);
  return SUBMISSION.test(words) || RULING.test(words) || HUMAN_CARE.test(words);
}

function isRuleElsewhere(words: string): boolean {
  const isOfAuthorship = AUTHORSHIP.test(words);
  if (CONTRIBUTION.test(words) && (isOfAuthorship || PERMISSION.test(words) || DISCLOSURE.test(words))) return true;
  if (!refuses(words)) return false;
  const isOfThisWork = WORK.test(words) && (AI_USE.test(words) || words.includes('this'));
  return isOfAuthorship || SUBMISSION.test(words) || isOfThisWork;
}

function stanceOfRefusal(refusal: string, words: string): Stance {
  if (CARELESS_USE.test(refusal)) return 'proviso';
  if (isAboutSideUse(refusal)) return 'limit';
  if (CARELESS_USE.test(words) && !FLATLY_REFUSED.test(refusal)) return 'wary';
  const isOfAgents = !AI.test(refusal) && !HUMANS_ONLY.test(refusal);
  if (isOfAgents)
    return HEDGE.test(refusal) || MOSTLY_AI.test(refusal) || !SUBMISSION.test(refusal) ? 'wary' : 'agent-ban';
  if (MOSTLY_AI.test(refusal)) return 'near-ban';
  const isOfBreakingPolicy = AI_POLICY.test(refusal) && !BAN_BY_NAME.test(refusal);
  if (HEDGE.test(refusal) || isOfBreakingPolicy) return 'wary';
  return isPartial(refusal) ? 'near-ban' : 'ban';
}

function stanceOfAcceptance(words: string, clauses: string[]): Stance {
  const isTakenBack = clauses.slice(1).some((clause) => isFlatRefusal(clause) || BY_YOURSELF.test(clause));
  if (isTakenBack && !CARELESS_USE.test(words)) return 'near-ban';
  if (clauses.some(permits)) return SETTING_ASIDE.test(words) && !WITH_OR_WITHOUT.test(words) ? 'wary' : 'permission';
  if (NO_OBJECTION.test(words)) {
    const granted = words.replace(NO_OBJECTION, '');
    return AI_USE.test(granted) && !isAboutSideUse(granted) ? 'permission' : 'term';
  }
  const isDisliked = DISLIKE.test(words) && !CARELESS_USE.test(words);
  if (!isDisliked && AI_CREDIT.test(words)) return 'term';
  if (isAboutSideUse(words.replace(HUMAN_CARE, ''))) return isDisliked ? 'limit' : 'mention';
  if (DISCLOSURE.test(words) && !REJECTION.test(words)) return 'term';
  if (isDisliked) return 'wary';
  return HUMAN_CARE.test(words) && OBLIGATION.test(words) ? 'term' : 'mention';
}
