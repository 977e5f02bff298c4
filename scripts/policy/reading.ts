// The model reads each version of a repo's guides once.

import type { PolicyAnswer } from '../../schemas/types/answers/policy.ts';
import type { Policy } from '../../schemas/types/policy.ts';
import { checkoutOf, writerOf } from '../contribution/context.ts';
import { policy } from '../contribution/facts.ts';
import { commitOf } from '../git/git.ts';
import { ours, type Prose, paragraphs, prose, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { isFirstSight } from '../runtime/seen.ts';
import { writeRunFile } from '../state/run-files.ts';
import { readState, writeState } from '../state/state.ts';
import { firstPolicy } from './accept.ts';
import { demandOf, trailersFor } from './enforce.ts';
import { describeGuides, versionOf } from './excerpts.ts';
import { guidesCommit, guidesOf } from './guides.ts';
import { textOf } from './pages.ts';
import { checkPolicyAnswer, settlePolicy } from './settle.ts';

/** The rules that shape a commit or a description have changed since those were written. */
const hasNewTerms = fact<true>('has_new_terms');

export const hooks = {
  'reuse-policy': hook(reusePolicy, { gives: { known: [policy] }, outcomes: ['done', 'known'] }),
  'settle-policy': hook(takeReading, { answer: 'policy', gives: [policy] }),
  'notice-new-terms': hook(noticeNewTerms, { outcomes: ['done', 'changed'] }),
};

export const briefs = { policy: brief(policyBrief) };

/** The model is spared where it has read the same before, or has nothing to read. */
async function reusePolicy(step: Step): Promise<HookResult<'known'>> {
  if (!policy.find(step)) guidesCommit.set(step, await commitOf(checkoutOf(step)));
  const pages = guidesOf(step);
  const stored = readState('policy.json', { repo: step.repo });
  if (stored?.digest === versionOf(pages) && stored.read_by === 'model') keep(step, stored);
  else if (pages.every((page) => textOf(page) === '')) keep(step, settlePolicy(undefined, pages));
  else return pass();
  return pass('known');
}

function policyBrief(step: Step): Prose {
  isFirstSight(step, 'guides');
  return paragraphs(
    policy.find(step) && prose`The last reading of the guides is out of date.`,
    section(
      'The guides',
      describeGuides(guidesOf(step), (name, text) => writeRunFile(step.run.id, name, text)),
    ),
  );
}

function takeReading(step: Step<PolicyAnswer>): HookResult {
  const pages = guidesOf(step);
  const faults = checkPolicyAnswer(step.answer, pages);
  if (faults.length > 0) return block(...faults.map(ours));
  keep(step, settlePolicy(step.answer, pages));
  return pass();
}

function noticeNewTerms(step: Step): HookResult<'changed'> {
  if (!hasNewTerms.find(step)) return pass();
  hasNewTerms.clear(step);
  return pass('changed');
}

function termsOf(rules: Policy): string {
  return [...trailersFor(rules, 'the person'), demandOf(rules, 'own_words')?.kind].join();
}

function keep(step: Step, settled: Policy): void {
  const earlier = policy.find(step);
  if (earlier && !firstPolicy.find(step)) firstPolicy.set(step, earlier);
  if (earlier && termsOf(earlier) !== termsOf(settled)) hasNewTerms.set(step, true);
  policy.set(step, settled);
  const stamped = { ...settled, repo: step.repo, generated_at: step.now().toISOString() };
  writeState('policy.json', stamped, writerOf(step, 'repo-profiler'));
}
