import type { DemandKind } from '../../schemas/types/policy.ts';
import { anyOf, near } from './phrases.ts';
import { HUMANS_ONLY, REJECTION, refuses } from './refusals.ts';
import type { Sentence } from './sentences.ts';
import { isToAnAgent } from './stance.ts';
import { AI_CREDIT, CONVERSATION, DISCLOSURE, HUMAN_CARE, MACHINE, NEGATION, STARTER_ISSUE } from './vocabulary.ts';

export type Rule = Exclude<DemandKind, 'verdict'>;

const DCO = anyOf(
  'dco|certificate of origin|signed-off-by|--signoff|git commit (?:-\\w+ )?-s',
  near('sign(?:ed|ing)?[ -]?off', 3, 'commits?'),
  near('commits?', 4, 'sign(?:ed)?[ -]?off'),
);
const CLA = anyOf("[ic]?clas?|contribut(?:or|ion)(?:'?s)? (?:licens\\w+ )?agreements?|copyright assignment");
const FORCE_PUSH = anyOf('force[ -]?push\\w*|push (?:--force|-f)');
const AI_TRAILER = anyOf('(?:assisted|generated)-by|AI-assistant');
const OPTIONAL = anyOf(
  'optional(?:ly)?|consider \\w+ing|not (?:required|needed|necessary)|no need|(?:not|never) (?:have|need) to',
);

const GO_AHEAD = 'assigned|assignment|approved|approval|vouched|accepted issues?|go-ahead|green light|lgtm';
const STARTING = 'pr|start\\w*|begin\\w*|work(?:ing)?|implement\\w*|coding|submit\\w*';
const GO_AHEAD_FIRST = anyOf(
  near(GO_AHEAD, 8, near('before|prior to', 2, STARTING)),
  near(near('before', 2, STARTING), 12, 'assigned|assign (?:it|you|the issue)|wait for'),
  near('pr', 5, near('without|not', 3, 'assigned|prior approval|approved (?:for work|issue)|(?:an? )?accepted issue')),
  'must (?:first )?be assigned|wait (?:for|until) (?:\\w+ ){0,4}assign\\w*|vouch(?:ed)? (?:system|request)|not vouched',
  'once approved,? you can (?:submit|open)',
);
const PR_COUNT = '(?:one|two|three|four|five|a single|\\d{1,2}) (?:(?:open|active|concurrent|draft) )?pr';
const PR_LIMIT = anyOf(
  near(PR_COUNT, 3, 'at (?:a|one|any|the same) time|at once|per (?:contributor|person|author|user)'),
  near('at most|more than|maximum of|limit(?:ed)?(?: \\w+){0,2} (?:to|of)|up to', 0, '(?:\\w+ open pr|\\w+ pr open)'),
);
const OWN_WORDS = anyOf('(?:your|their|my) own (?:\\w+ )?(?:words|voice|writing)');
const PERSON_PUBLISHES = anyOf(
  'human[ -]in[ -]the[ -]loop|(?:opened|submitted|reviewed) (?:\\S+ )?by (?:a|the) (?:human|real person)',
  'human (?:review|oversight)',
);
const AGENT_MAY_NOT_PUBLISH = near('never|not', 0, near('create|open|submit|file', 4, 'pr'));

const CLOSED_TO_OUTSIDERS = anyOf(
  '(?:not|no longer) (?:currently )?(?:accept|accepting|take|taking|open to) ' +
    '(?:any |external |outside |community |third-party |public |code ){0,3}(?:pr|contributions|patches)' +
    '(?= at (?:this|the)| from (?:the )?(?:outside|external|public|community)| (?:for|to) this (?:project|repo)|\\W*$)',
  'closed to (?:\\w+ )?contributions',
);

const INSISTENCE = anyOf(
  'until|unless|if you (?:have|did|do) not|not (?:yet |already )?signed|forg[eo]t',
  'not be (?:merged|accepted)|not (?:merge|accept)',
);
const WAIVER_BEFORE = anyOf(NEGATION, 'instead of|rather than|goodbye|in (?:place|lieu) of|replac\\w+|unlike');
const WAIVER_AFTER = /^(?:\W+\w+){0,5}?\W+(?:(?:not|no longer) (?:use|required|needed|necessary|allowed)|discouraged)/;
const OBJECTION = anyOf(NEGATION, REJECTION, 'remove|reserved');

/** A sentence, and whether it is about contributing with AI. */
type Reading = Sentence & { isAboutAi: boolean };

const RULES: Record<Rule, (reading: Reading) => boolean> = {
  disclosure: ({ words, isAboutAi, isInAiSection }) =>
    (isAboutAi || isInAiSection) && DISCLOSURE.test(words) && !words.includes('quote'),
  trailer: ({ words, page, isAboutAi, isInAiSection }) =>
    (isAboutAi || isInAiSection) && asksForTrailer(words) && (page.kind !== 'template' || words.includes('commit')),
  no_trailer: ({ words, page }) =>
    page.kind !== 'readme' &&
    (MACHINE.test(words) || page.kind === 'agent-guide') &&
    AI_CREDIT.test(words) &&
    OBJECTION.test(words) &&
    !asksForTrailer(words),
  no_ai_on_starter_issues: ({ words, isInAiSection }) =>
    STARTER_ISSUE.test(words) && (isInAiSection || (MACHINE.test(words) && OBJECTION.test(words))),
  human_review: asksForPerson,
  own_words: asksForOwnWords,
  assignment_first: ({ words, lead }) => GO_AHEAD_FIRST.test(`${lead} ${words}`) && !words.includes('merg'),
  dco: ({ words }) => isAskedFor(DCO, words),
  cla: ({ words, block }) => block.kind !== 'code' && isAskedFor(CLA, words),
  pr_limit: ({ words }) => PR_LIMIT.test(words),
  no_force_push: ({ words }) => isWaived(FORCE_PUSH, words),
};

export function rulesIn(sentence: Sentence, isAboutAi: boolean): Rule[] {
  const { block, words } = sentence;
  // A heading only names its subject, but the certificate's own title means that its text follows.
  if (block.kind === 'heading') return /certificate of origin 1/.test(words) ? ['dco'] : [];
  if (OPTIONAL.test(words) || words.includes('we used to')) return [];
  const reading = { ...sentence, isAboutAi: isAboutAi || (sentence.isForContributors && pointsBackToAi(sentence)) };
  return (Object.keys(RULES) as Rule[]).filter((rule) => RULES[rule](reading));
}

/** Such as "Please disclose their use." */
function pointsBackToAi({ words, previous }: Sentence): boolean {
  return MACHINE.test(previous) && /\b(?:it|its|their|them|this|that|so|such)\b/.test(words);
}

/** Paperwork is worth a passage even where it is only named, or waived. */
export function paperworkIn({ words }: Sentence): Rule[] {
  return (['dco', 'cla'] as const).filter((rule) => (rule === 'dco' ? DCO : CLA).test(words));
}

export function closesToOutsiders({ page, words, isForContributors }: Sentence): boolean {
  const speaksForRepo = isForContributors || page.kind === 'readme';
  return speaksForRepo && CLOSED_TO_OUTSIDERS.test(words) && !MACHINE.test(words);
}

/** "We cannot merge without a CLA" asks for one. "There is no CLA" and "a CLA is not needed" do not. */
function isAskedFor(subject: RegExp, words: string): boolean {
  return subject.test(words) && (INSISTENCE.test(words) || !isWaived(subject, words));
}

/** A trailer that is wrongly added breaks a rule in public, so an objection anywhere before its name counts. */
function asksForTrailer(words: string): boolean {
  const [before = ''] = words.split(AI_TRAILER);
  return isAskedFor(AI_TRAILER, words) && (!OBJECTION.test(before) || /[;,] (?:instead,? )?(?:use|add)\b/.test(before));
}

function isWaived(subject: RegExp, words: string): boolean {
  const match = subject.exec(words);
  if (!match) return false;
  const clauses = words.slice(0, match.index).split(/[;:,] /);
  return WAIVER_BEFORE.test(clauses.at(-1) ?? '') || WAIVER_AFTER.test(words.slice(match.index + match[0].length));
}

function asksForPerson(reading: Reading): boolean {
  const { words, isAboutAi, isInAiSection } = reading;
  if (isToAnAgent(reading) && AGENT_MAY_NOT_PUBLISH.test(words)) return true;
  if (!isAboutAi && !isInAiSection) return false;
  return PERSON_PUBLISHES.test(words) || HUMAN_CARE.test(words) || (words.includes('AGENT') && refuses(words));
}

function asksForOwnWords({ words, isAboutAi, isInAiSection }: Reading): boolean {
  if (OWN_WORDS.test(words)) return isAboutAi || isInAiSection || /\bpr\b/.test(words);
  return (
    CONVERSATION.test(words) && !AI_CREDIT.test(words) && (HUMANS_ONLY.test(words) || (isAboutAi && refuses(words)))
  );
}
