import { withoutMarkup } from '../../policy/blocks.ts';
import { anyOf, near } from '../../policy/phrases.ts';
import { REJECTION } from '../../policy/refusals.ts';
import { canonical, MACHINE, NEGATION } from '../../policy/vocabulary.ts';
import type { Box } from './parse.ts';

/** What code knows about the change. It overrules the model. */
export interface ChangeFacts {
  testsPassed: boolean;
  lintPassed: boolean;
  testsChanged: boolean;
  docsChanged: boolean;
  changelogChanged: boolean;
  /** Where the checks ran. By default, here. */
  platform?: NodeJS.Platform;
}

/** `person`: only they can vouch for it. `untrue`: nobody may tick it. `open`: it is not known to be true. */
export type BoxState = 'ticked' | 'person' | 'untrue' | 'open';

const TOOL = anyOf(MACHINE, 'bots?|agents?|automated (?:\\w+ )?tools?|automation|generative');
const ALTERNATIVE = anyOf('if|unless|or (?:\\w+ ){0,3}disclos\\w+|otherwise');
const ABOUT_CARE = anyOf(
  'review\\w*|underst\\w+|verif\\w+|responsib\\w+|polic(?:y|ies)|guidelines?|blindly|slop|checked',
);
const UNAIDED = anyOf(
  '(?:entirely|fully|solely|only|100%) (?:\\w+ )?(?:human|by (?:me|hand|a human))|hand-?written|human[ -](?:written|authored)',
);
const ADMISSION =
  /^\W*(?:yes\b|(?:i |this \w+ )?(?:have |was |is )?(?:used|contains|includes|(?:\w+ (?:with|using|by) )(?:an? )?)\s?(?:AI|AGENT)|(?:AI|AGENT)(?: tools?)?(?: (?:was|were) used|[ -]assisted))/;
const SMALL_SHARE = anyOf('only|minor|minimal|partial\\w*|light\\w*|some|autocomplet\\w+|research|translat\\w+');

const PERSONAL = anyOf(
  'cla|dco|licen[sc]\\w+|copyright\\w*|agree\\w*|sign(?:ed|ing|-off|off)?|certif\\w+|terms|conduct|legal\\w*|employer',
  'read|skimmed|underst[ao]+n?d\\w*|aware|acknowledg\\w+|accept|consent|confirm|attest|declare|promise|swear|hereby|familiar',
  'human|person(?:al|ally)?|myself|my own|own (?:work|words)|author|responsib\\w+|right to|permission',
  'self-review\\w*|reviewed|manual(?:ly)?|by hand|(?:real|physical) (?:device|hardware)|screenshots?',
  "i(?: will|'ll| am|'m| can| would)|willing|discussed|approved|assigned|searched|looked|polic(?:y|ies)",
  near(
    'check(?:ed)?|ensured?|verif\\w+|sure',
    10,
    'duplicates?|(?:other|existing|open|similar) (?:open )?(?:pr|issues?)|already',
  ),
  near('follow\\w*|compl\\w+|adher\\w+|conform\\w*', 4, 'contribut\\w+'),
);

const WRITTEN = 'add(?:s|ed)?|updated?|includ\\w+|written|wrote|covered|made|created|new|changed|extended';
const SUCCEEDS = 'pass\\w*|ran|run|green|succe\\w+|clean';
const eitherOrder = (one: string, other: string): RegExp => anyOf(near(one, 8, other), near(other, 8, one));

/** A box that makes one of these claims is ticked only if the fact bears it out. */
const CLAIMS: [RegExp, Exclude<keyof ChangeFacts, 'platform'>][] = [
  [anyOf(eitherOrder('tests?|specs?', SUCCEEDS), 'tested'), 'testsPassed'],
  [eitherOrder('lint\\w*|format\\w*|pre-commit|clippy|fmt', SUCCEEDS), 'lintPassed'],
  [anyOf(near(`${WRITTEN}|there(?:'s| is| are)`, 4, 'tests?'), near('tests?', 6, WRITTEN), '^tests$'), 'testsChanged'],
  [anyOf(eitherOrder('docs?|documentation|readme', `${WRITTEN}|changes`), '^(?:docs|documentation)$'), 'docsChanged'],
  [
    anyOf('change ?log\\w*|changes\\.(?:md|rst)|whats-new|changeset|news ?(?:fragment|entry)|release notes?'),
    'changelogChanged',
  ],
];
/** Nobody can know these before the pull request is open. */
const NOT_YET_KNOWN = eitherOrder('ci|continuous integration|github actions|pipelines?|remotely', 'pass\\w*|green');
const SYSTEMS = { linux: /\blinux\b/, darwin: /\bmac ?os\b/, win32: /\bwindows\b/ };
const NOT_NEEDED = anyOf(
  '(?:if|where|when|as) (?:\\w+ ){0,2}(?:applicable|necessary|needed|appropriate|relevant|required)',
);

/** `context` is the heading or question above the box, which gives a bare "No" its meaning. */
export function judgeBox({ text }: Box, context: string, isClaimed: boolean, facts: ChangeFacts): BoxState {
  const words = wordsOf(text);
  const isAnswer = TOOL.test(wordsOf(context)) && /^\W*(?:yes|no|none)\b/.test(words);
  if (TOOL.test(words) || isAnswer) return judgeAuthorship(words);
  if (UNAIDED.test(words)) return 'untrue';
  if (PERSONAL.test(words) || isDeclaration(context)) return 'person';
  const claim = withoutMarkup(text).toLowerCase();
  if (NOT_YET_KNOWN.test(claim) || claimsOtherSystem(`${context} ${claim}`, claim, facts)) return 'open';
  const unmet = CLAIMS.filter(([wording, fact]) => wording.test(claim) && !facts[fact]);
  const isExcused = NOT_NEEDED.test(words) && unmet.every(([, fact]) => fact.endsWith('Changed'));
  return isClaimed && (unmet.length === 0 || isExcused) ? 'ticked' : 'open';
}

/** Words by which the sender gives up a right or makes a promise. */
export function isDeclaration(text: string): boolean {
  return DECLARATION.test(wordsOf(text));
}

const DECLARATION = anyOf(
  'by (?:submitting|opening|creating|contributing|sending|checking)|cla|dco|certificate of origin|license agreement',
  '(?:i|we) (?:hereby |\\w+ and )?(?:confirm|agree|certify|declare|affirm|acknowledge|attest|license|understand)',
);

export function speaksOfAi(text: string): boolean {
  return MACHINE.test(wordsOf(text));
}

function claimsOtherSystem(question: string, claim: string, { platform = process.platform }: ChangeFacts): boolean {
  const named = Object.entries(SYSTEMS).filter(([, name]) => name.test(claim));
  return /\btest/i.test(question) && named.some(([system]) => system !== platform);
}

function judgeAuthorship(words: string): BoxState {
  const isNegated = NEGATION.test(words) || REJECTION.test(words) || /AI-free/.test(words);
  if (ALTERNATIVE.test(words)) return 'person';
  if (isNegated) return ABOUT_CARE.test(words) && !/^\W*no\b|did not use/.test(words) ? 'person' : 'untrue';
  const isPlain = !PERSONAL.test(words) && !ABOUT_CARE.test(words) && !SMALL_SHARE.test(words);
  return ADMISSION.test(words) && isPlain ? 'ticked' : 'person';
}

function wordsOf(text: string): string {
  return canonical(withoutMarkup(text));
}
