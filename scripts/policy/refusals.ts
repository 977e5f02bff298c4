import { anyOf, everywhere, near } from './phrases.ts';
import { AI_CREDIT, CONVERSATION, DISCLOSURE, HUMAN_CARE, MACHINE, STARTER_ISSUE, WORK } from './vocabulary.ts';

/** Turning something away, whatever it is. */
export const REJECTION = anyOf(
  'unable to merge|no-go',
  near('not|never|no longer|unable to', 3, 'accept\\w*|allow(?:s|ed)?|permit(?:s|ted)?|welcomed?|tolerated?'),
  near(
    'not|never',
    1,
    'want(?:ed)?(?! to (?!see|receive|read|review|merge|accept|deal|have|take|use))|authori[sz]ed|consent|interested in|be (?:merged|considered|committed|included|looked at)',
  ),
  'against (?:the|our) (?:rules|policy)|ineligible|not an option|no business',
  '(?:will|do|does|can) not (?:merge|take|consider)|zero[ -]tolerance|no place|off[ -]limits|off the table|moratorium',
  'forbid\\w*|prohibit\\w*|disallow\\w*|ban(?:s|ned)?|unwelcome|unacceptable|reject\\w*|refus\\w+|declined?|denied|deny',
  near('will|shall|are|is|gets?|be', 3, 'closed|deleted|blocked|ignored|discarded'),
  'will (?:\\w+ )?close',
);

const SUPPLYING = 'use|using|submit\\w*|send\\w*|open\\w*|contribut(?:e|ing)|creat(?:e|ing)|includ(?:e|ing)|contain';
const INVOLVING = 'incorporate|involve|make|let(?= (?:an? |your )?(?:AI|AGENT))|rely|employ|utili[sz]e';

export const PROHIBITION = anyOf(
  `(?:(?:do|does|did|must|may|shall|should|can|will|please|have|to) not|never|refrain from|not to) (?:${SUPPLYING}|${INVOLVING}|used)`,
  `^(?:please )?avoid (?:${SUPPLYING})`,
  "^(?:please )?(?:do not|don'ts?):?$",
);

const AI_RULED_OUT = anyOf(
  near(PROHIBITION, 14, MACHINE),
  near(MACHINE, 8, '(?:must|may|shall|should|can|is|are|was|were) (?:not|never) (?:to )?(?:be )?(?:used|submitted)'),
  near(MACHINE, 4, '(?:must|may|shall|should) (?:not|never) (?:generate|write|contribute|modify|open|create|submit)'),
  near('(?:must|may|shall|should|can|is|are|was|were|has|have) not(?: be| been)?', 0, '(?:AI|AGENT)[ -]\\w+ed'),
  near('(?:not|never|none of \\w+ \\w+) (?:\\w+ )?(?:generated|written|created|authored|produced|made)', 8, MACHINE),
  '(?<!\\b(?:if|when|with|where|is|needs?|requires?) )no (?:\\w+ (?:of|by|from) )?(?:AI|AGENT)',
  near('no (?:part|portion|code|content|contributions?|pr)', 7, '(?:by|with|using|from) (?:an? )?(?:AI|AGENT)'),
  'AI-free|free (?:of|from) (?:any )?AI|(?:may|should|can|must|shall) not AI be|^(?:please )?do not AI',
  `${MACHINE.source}(?:[ -]\\w+){0,2} (?:is|are) not(?=\\W*$)`,
  near('keep', 2, 'AI(?:[ -]\\w+){0,2} (?:out|away)'),
  near('(?:by|from) (?:an? )?(?:people|person|humans?|you)', 1, 'not (?:by |from )?(?:an? )?AI'),
  near(near('^if', 4, MACHINE), 8, 'do not (?:send|submit|open|contribute|bother)'),
  '^AI(?:[ -]\\w+){1,2}[:?] (?:no|never)(?=\\W*$)',
  near('(?:written|made|created|authored|produced) without', 4, MACHINE),
);

export const HUMANS_ONLY = anyOf(
  near('must|should|shall|needs? to|ha(?:s|ve) to|only', 4, 'human[ -](?:written|authored|made|created|generated)'),
  near('(?:must|should|shall|needs? to|ha(?:s|ve) to) be', 2, near('written|authored', 1, 'by (?:an? )?humans?')),
  'only (?:accept )?hand-?written (?:code|contributions|patches)|(?:must|ha(?:s|ve) to) be (?:hand-?written|written by hand)',
  'human(?:[ -]\\w+)? (?:contributions|contributors|code) only|only humans? (?:may|can) contribute|humans? only',
);

export function refuses(clause: string): boolean {
  return HUMANS_ONLY.test(clause) || AI_RULED_OUT.test(clause) || (MACHINE.test(clause) && REJECTION.test(clause));
}

/** Phrases that look as if they narrowed a refusal, but only explain it or make it stronger. */
const EMPHASIS = everywhere(
  anyOf(
    '(?<=(?:closed?|rejected|deleted|banned|blocked|declined)\\b.{0,40})(?:without|with no) (?:\\w+ ){0,2}(?:review\\w*|explanation)',
    '(?:not|never) be reviewed|(?<=interested in )reviewing',
    '(?<=\\w,? )(?:and |as )?(?:we|i|maintainers) (?:can not|are unable to|have no way to) (?:verify|review)\\b.*',
    '(?:is|are) (?:\\w+ ){0,2}un(?:reviewed|verified|tested|checked)(?= \\w+ and| and)',
    '(?:entirely|fully|wholly|completely|substantially),? or (?:even )?(?:in )?part\\w*',
    'part\\w*,? or (?:entirely|fully|wholly|completely|substantially)',
    '(?:entirely|fully|completely) (?:forbidden|prohibited|banned|human|by (?:a )?humans?)',
    'without exceptions?|(?:un)?disclosed or (?:(?:un)?disclosed|not)',
    '(?:regardless|no matter|even (?:if|when|with|after)|whether)\\b[^,]*',
    '(?<=\\w,? )(?:because|since|due to|as (?:it|they|their|these|this|we|such)|and we do not|we can tell)\\b.*',
    '(?:except|unless|other than|apart from)\\b[^,]{0,60}(?:translat|accessib|spell|grammar)[^,]*',
    '^(?:because|since|due to|given|in order to|to)\\b[^,]*,',
  ),
);

/** The maintainers' refusal to review, which must not pass for a contributor's failure to. */
const UNWILLING = /\b(will|(?:we|i|maintainers) do) not (?:\w+,? ){0,4}?review(?:ing)?\b/g;

export function withoutEmphasis(words: string): string {
  return words.replace(UNWILLING, '$1 not accept').replace(EMPHASIS, '');
}

/** The refusal is of careless or hidden use, which implies that careful and open use is accepted. */
export const CARELESS_USE = anyOf(
  near(
    'unless|without|until|with no|lack\\w*|not(?! (?:be )?written)|never|fail\\w* to|unable to',
    4,
    anyOf(HUMAN_CARE, DISCLOSURE),
  ),
  '(?:un|non-)(?:reviewed|verified|tested|checked|disclosed|supervised|attended|edited|vetted|declared)|blind(?:ly)?',
  near('or', 3, DISCLOSURE),
  near(DISCLOSURE, 25, 'or (?:risk|you will|it will)|otherwise'),
  '(?<=(?:be|are|like) )low[ -](?:quality|effort) AI|^low[ -](?:quality|effort)',
  'no human|conceal\\w*|hid(?:e|ing)|lying|mask(?:ing)?|disguis\\w+|pass(?:ing)? (?:\\w+ )?off',
);

/** The refusal is of work that is mostly an AI's. Ours is, so only a person can say whether it applies. */
export const MOSTLY_AI = anyOf(
  'entire(?:ly)?|fully|wholly|completely|purely|pure|solely|primarily|mainly|mostly|predominantly|largely|heav(?:y|ily)',
  'substantial(?:ly)?|significant(?:ly)?|majority|main author|100%|large(?:r|-scale)?|bulk',
);

export const HEDGE = anyOf(
  'unless|except|other than|slop|spam\\w*|low[ -](?:quality|effort|value)|poor\\w*|bad|obvious(?:ly)?|clearly|excessive\\w*|raw',
  'generally|usually|likely|reserves? the right|(?:may|might|could) (?:\\w+ )?(?:be (?!used)|lead|result|close|reject)\\w*',
  'violat\\w+|not (?:follow|meet|compl|adher)\\w*|copy\\w*[ /-](?:and |& )?past\\w+|verbatim|massive|verbose|repeat\\w+',
  '(?<!we )(?:simply|just)|merely|substitute|excuse|(?<!(?:written|made|created|authored|produced) )without|secrets?|credentials?|sensitive',
  '(?<!or )otherwise|drive-by|unsolicited|you (?:can|do) not',
  'if you are not|if (?:(?!AI|AGENT)[^,]){1,80}(?:,| then) (?:please )?do not',
  '(?:to|for|if|when|that|which|following|uses?|cases):$',
);

/** What an AI can be refused for, or allowed for, with no bearing on who writes the code. */
const SIDE_USE = anyOf(
  CONVERSATION,
  AI_CREDIT,
  STARTER_ISSUE,
  'issues?|reports?|vulnerabilit\\w+|reviews?|reviewers?|translat\\w+|grammar|spelling|proofread\\w*|questions?|sign(?:ed)?-off\\S*',
  'media|art(?:work)?|images?|assets?|audio|videos?|icons?|documentation|docs|text|templates?|train(?:ing)?',
  'learn\\w*|research\\w*|identify\\w*|find(?:ing)?|search\\w*|explor\\w+|debug\\w*|analy[sz]\\w+|understand\\w*',
  'spell\\w*|brainstorm\\w*|auto-?complet\\w+|(?:own|personal|private) (?:forks?|projects?)',
);
const CODE = anyOf(
  'code|coding|pr|patch(?:es)?|contribut(?:e|ing|ions?)|submissions?|commits?|solutions?',
  'anything|everything|any (?:kind|form|other|purpose)',
);
const CODE_AS_QUALIFIER = everywhere(
  anyOf(
    '(?:other than|except(?: for)?) code|(?:vulnerability|security|bug) submissions?',
    '(?:pr|code|commit|contribution)(?:,? (?:and|or) \\w+|/\\w+)? (?:descriptions?|comments?|messages?|reviews?|titles?)',
    '(?:pr|contribution) (?:body|bodies|templates?|text|summar\\w+|guide\\w*)|code of conduct',
    '(?:on|in|to|about|of|for) (?:(?:the|your|an?|this|our|issues(?: or| and|,)) )?(?:pr|commits?)',
    '(?:review|understand|explain|explor|summari[sz]|analy[sz]|describ)\\w* (?:\\w+ ){0,2}(?:code|pr|patch|contribution)',
    '(?<=(?:comments|descriptions|replies) )(?:on|in) (?:[\\w-]+,? ){1,8}?pr',
    '^when (?:interact|talk|communicat)ing[^()]{0,60}\\([^()]{0,100}\\)',
  ),
);

export function isAboutSideUse(words: string): boolean {
  if (STARTER_ISSUE.test(words) || AI_CREDIT.test(words)) return true;
  return SIDE_USE.test(words) && !CODE.test(words.replace(CODE_AS_QUALIFIER, ''));
}

const SOME_CASES = anyOf(
  '(?:new|first[ -]time) contributors?|newcomers?|mass|farm\\w*|AI (?:push|merge|approve)',
  '(?<=AI.{0,40})(?:code|pr|patch(?:es)?|tests|files|issues) (?:that|which|with) (?!.*(?:AI|AGENT|you))\\w+',
  '(?:for|on) (?:(?!or |and )[^ ,]+ ){1,2}issues\\W*$',
);
/** What the AI makes or does, where the refusal says. */
const OBJECT =
  /\bAI(?:[ -](?:generated|written|made|created)|(?: tools?)? to (?:generate|write|create|make)) (?!is|are|will|or|and|in|by)(.*)/;
const ANY_WORK = anyOf(WORK, CODE, 'output|it|them|tests|fix(?:es)?|stuff|things?|parts?');

/** Only a refusal of the work as a whole ends a run. One that picks out people, cases or products is for the person. */
export function isPartial(refusal: string): boolean {
  if (SOME_CASES.test(refusal)) return true;
  const object = OBJECT.exec(refusal)?.[1];
  return object !== undefined && !ANY_WORK.test(object.replace(CODE_AS_QUALIFIER, ''));
}
