import type { Demand, DemandKind, Doubt, Policy } from '../../schemas/types/policy.ts';
import { splitLines } from '../lib/text.ts';
import { AI_NAME } from './keywords.ts';

const DEFAULT_TRAILER = 'Assisted-by: Claude Code';
const STARTER_LABEL = /good[ -]?first|first[ -]timer|beginner|newcomer|starter|\beasy\b/i;
const CREDIT_LINE = /^(?:co-[a-z]+-by|(?:assisted|generated)-(?:by|with)):|^\W*generated with\b/i;
const SIGN_OFF = /^signed-off-by: \S/i;

/** Each of these needs an act or a word of the person's, which `publish: "auto"` cannot give. */
const NEEDS_PERSON: DemandKind[] = ['human_review', 'own_words', 'assignment_first', 'dco', 'cla'];

export function demandOf({ demands }: Pick<Policy, 'demands'>, kind: DemandKind): Demand | undefined {
  return demands.find((demand) => demand.kind === kind);
}

/** Where a rule stands, and its words. It is outside text. */
export function citationOf({ path, line, quote }: Demand | Doubt): string {
  return [[path, line].filter(Boolean).join(':'), quote].filter(Boolean).join(': ');
}

/** The words that refuse work by an AI. */
export function banIn(policy: Pick<Policy, 'ai' | 'demands'>): Demand | undefined {
  return policy.ai === 'banned' ? demandOf(policy, 'verdict') : undefined;
}

/** The rule that keeps us off an issue with these labels. */
export function ruleAgainstIssue(policy: Pick<Policy, 'demands'>, labels: readonly string[]): Demand | undefined {
  return labels.some((label) => STARTER_LABEL.test(label)) ? demandOf(policy, 'no_ai_on_starter_issues') : undefined;
}

export function allowsUnattendedPublishing(policy: Policy): boolean {
  const isAccepted = policy.ai === 'none' || policy.ai === 'conditional';
  const needsPerson = NEEDS_PERSON.some((kind) => demandOf(policy, kind));
  return isAccepted && policy.doubts.length === 0 && !needsPerson;
}

/** The trailers for each commit. `signOff` is the person's `Name <email>`, given once they agree to the DCO. */
export function trailersFor(policy: Policy, signOff?: string): string[] {
  const credit = wantedTrailer(policy);
  return [...(credit ? [credit] : []), ...(signOff && demandOf(policy, 'dco') ? [`Signed-off-by: ${signOff}`] : [])];
}

/** Where a repo asks for no trailer we add none, so any that credits an AI is a fault, forbidden or not. */
export function commitMessageFaults(policy: Policy, message: string): string[] {
  const lines = splitLines(message).map((line) => line.trim());
  const wanted = wantedTrailer(policy);
  const credits = lines.filter((line) => CREDIT_LINE.test(line) || SIGN_OFF.test(line));
  const faults = [
    wanted !== undefined && !lines.includes(wanted) && 'The commit lacks the trailer that the repo asks for.',
    credits.some((line) => line !== wanted && AI_NAME.test(line)) &&
      'The commit credits an AI in a trailer that the repo has not asked for.',
    demandOf(policy, 'dco') !== undefined &&
      !lines.some((line) => SIGN_OFF.test(line)) &&
      "The commit lacks the person's sign-off.",
  ];
  return faults.filter((fault) => fault !== false);
}

/** Every disclosure of ours holds these words. */
export const AGENT = 'an AI agent (Claude Code)';

/** Every pull request discloses, asked or not. It claims a review only when the person approves what is sent. */
export function disclosureFor(policy: Policy, isApprovedByPerson: boolean, approver = 'I'): string {
  const review = isApprovedByPerson
    ? `${approver} approved it before it was sent.`
    : 'It was sent without human review.';
  return afterWording(policy, `This change was written by ${AGENT}. ${review}`);
}

/** For a pull request that the person began by hand. */
export function disclosureOfHelp(policy: Policy): string {
  const help = `Since I opened this, ${AGENT} has helped with its changes or replies.`;
  return afterWording(policy, `${help} I approved each before it was sent.`);
}

/** A repo's wording comes first, and never takes the place of ours, since it may not say what happened. */
export function afterWording(policy: Policy, ours: string): string {
  return policy.disclosure_wording ? `${policy.disclosure_wording}\n\n${ours}` : ours;
}

function wantedTrailer(policy: Policy): string | undefined {
  const trailer = policy.trailer ?? DEFAULT_TRAILER;
  const [name = ''] = trailer.toLowerCase().split(':');
  const wanted = demandOf(policy, 'trailer');
  const objection = demandOf(policy, 'no_trailer');
  // "Use Assisted-by, never Co-authored-by" is quoted for both, and names the wanted one too.
  const isRefused = objection?.quote !== wanted?.quote && objection?.quote.toLowerCase().includes(name);
  return wanted && !isRefused ? trailer : undefined;
}
