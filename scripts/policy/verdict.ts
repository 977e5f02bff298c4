import type { AiVerdict } from '../../schemas/types/policy.ts';
import { countEach } from '../lib/collections.ts';
import type { Page, Sentence } from './sentences.ts';
import type { Stance } from './stance.ts';
import { DISCLOSURE } from './vocabulary.ts';
import { isPlainWelcome } from './welcomes.ts';

export interface Statement {
  sentence: Sentence;
  stance: Stance;
}

export interface AiFinding {
  ai: AiVerdict;
  basis: Sentence[];
}

const LENIENT_TO_STRICT: AiVerdict[] = ['none', 'conditional', 'unclear', 'banned'];

export function stricter(one: AiVerdict, other: AiVerdict): AiVerdict {
  return LENIENT_TO_STRICT.indexOf(one) >= LENIENT_TO_STRICT.indexOf(other) ? one : other;
}

/**
 * Of two files that conflict, the stricter wins. One file that both bans and permits was probably misread, and so was a
 * ban among many terms: these are doubts. `conditional` needs words that accept AI: failing to find a ban is never enough.
 */
export function verdictOf(statements: readonly Statement[]): AiFinding {
  const saying = (...stances: Stance[]): Sentence[] =>
    statements.filter(({ stance }) => stances.includes(stance)).map(({ sentence }) => sentence);
  const permissions = saying('permission');
  const terms = saying('term');
  const offeringChoice = new Set(statements.filter(offersAiAsChoice).map(({ sentence }) => sentence.page));
  const refusals = [...saying('ban'), ...saying('attestation').filter(({ page }) => !offeringChoice.has(page))];

  const conditions = saying('term', 'proviso');
  const [permitting, termCounts] = [countByPage(permissions), countByPage(conditions)];
  const refusalCounts = countByPage(refusals);
  const isMostlyTerms = (page: Page): boolean => (termCounts.get(page) ?? 0) > (refusalCounts.get(page) ?? 0);
  const bans = refusals.filter(({ page }) => !permitting.has(page) && !isMostlyTerms(page));
  if (permissions.length + conditions.length === 0) bans.push(...saying('agent-ban').slice(0, 1));
  const isOutnumbered = permissions.length + conditions.length > 2 * bans.length;
  if (bans.length > 0 && !isOutnumbered) return { ai: 'banned', basis: bans };
  const nearBans = [...refusals, ...saying('agent-ban', 'near-ban')];
  if (nearBans.length > 0) return { ai: 'unclear', basis: nearBans };
  const isOutweighed = saying('wary').length > 2 * (permissions.length + conditions.length);
  const isBorneOut =
    permissions.length + conditions.length > 1 || permissions.some(({ words }) => isPlainWelcome(words));
  if (permissions.length > 0 && isBorneOut && !isOutweighed) return { ai: 'conditional', basis: permissions };
  const termsNeeded = saying('limit').length > 0 ? 2 : 1;
  const isUnopposed = saying('wary').length === 0 && terms.length > 0 && conditions.length >= termsNeeded;
  // A project that keeps asking how AI was used expects it to be, however much it grumbles.
  const expectsAi = terms.length > 0 && conditions.filter(({ words }) => DISCLOSURE.test(words)).length > 1;
  if (isUnopposed || expectsAi) return { ai: 'conditional', basis: terms };
  const basis = [...saying('wary'), ...saying('permission', 'proviso', 'limit', 'term', 'mention', 'attestation')];
  return { ai: basis.length > 0 ? 'unclear' : 'none', basis };
}

function countByPage(sentences: readonly Sentence[]): Map<Page, number> {
  return countEach(sentences.map(({ page }) => page));
}

/** Beside one of these, "no AI was used" is one answer among several. */
function offersAiAsChoice({ sentence, stance }: Statement): boolean {
  if (stance === 'permission' || stance === 'term') return true;
  return sentence.isCheckbox && stance === 'mention' && !sentence.words.includes('policy');
}
