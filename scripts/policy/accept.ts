// What a reading means for the run: a ban ends it, and a doubt goes to the person.
import type { Demand, Doubt, Policy } from '../../schemas/types/policy.ts';
import { checkoutOf } from '../contribution/context.ts';
import { policy } from '../contribution/facts.ts';
import { codeSpan } from '../lib/markdown.ts';
import { type Prose, prose, quote } from '../lib/prose.ts';
import { bullets, joinBlocks } from '../lib/text.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { banIn, citationOf, demandOf } from './enforce.ts';

/** The policy under which the work began, where the guides have been read again since. */
export const firstPolicy = fact<Policy>('first_policy');

/** The digest of the guides whose doubts the person has settled. A later question at the same node voids their yes. */
const doubtsSettled = fact<string>('doubts_settled');

export const hooks = {
  'obey-ban': hook(obeyBan, { needs: [policy], outcomes: ['done', 'stop'] }),
  'ask-about-doubts': hook(askAboutDoubts, { needs: [policy] }),
};

/** The key of the policy that spells out a rule of each of these kinds. */
const DETAILS = {
  trailer: 'trailer',
  disclosure: 'disclosure_wording',
  pr_limit: 'max_open_prs',
  base_branch: 'base_branch',
  verdict: 'ai',
} as const;

/** Why nothing may be sent to this repo. There is no override. */
export function refusalOf(step: Step): Prose | undefined {
  const rules = policy.find(step);
  const ban = rules && banIn(rules);
  return ban && prose`${step.repo} does not accept contributions made with AI.${quote(citationOf(ban))}`;
}

/** The doubts and rules that came after the work began, in Markdown. */
export function policyChanges(step: Step): string[] {
  const [now, first] = [policy.find(step), firstPolicy.find(step)];
  if (!now || !first) return [];
  const keyOf = ({ kind, path, quote, reason }: Doubt): string => [kind, path, quote ?? reason].join();
  const settled = new Set(first.doubts.map(keyOf));
  const isNew = ({ kind }: Demand): boolean => {
    const detail = DETAILS[kind as keyof typeof DETAILS];
    return !demandOf(first, kind) || now[detail] !== first[detail];
  };
  return [
    ...now.doubts.filter((doubt) => !settled.has(keyOf(doubt))).map(describeDoubt),
    ...now.demands.filter(isNew).map((rule) => `The project has a new rule: ${codeSpan(citationOf(rule))}`),
  ];
}

function obeyBan(step: Step): HookResult<'stop'> {
  const refusal = refusalOf(step);
  return refusal ? stop(step, 'policy_refused', refusal) : pass();
}

function askAboutDoubts(step: Step): HookResult {
  const { digest, doubts } = policy.of(step);
  const subject = { policy: digest, doubts };
  if (approvalOf(step, subject)) doubtsSettled.set(step, digest);
  if (doubts.length === 0 || doubtsSettled.find(step) === digest) return pass();
  const condition = `Go on only if you have checked that ${step.repo} welcomes a change written by an AI agent.`;
  const summary = `${condition}\n${bullets(doubts.map(describeDoubt))}`;
  return askPerson(step, {
    subject,
    reason: prose`It is not certain that the project wants this contribution. Only the person can settle that.`,
    summary,
    preview: joinBlocks(`# Does ${step.repo} want this?`, summary, `The files are in ${checkoutOf(step)}`),
  });
}

function describeDoubt(doubt: Doubt): string {
  return doubt.path ? `${doubt.reason} ${codeSpan(citationOf(doubt))}` : doubt.reason;
}
