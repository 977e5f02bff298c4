import type { PolicyAnswer } from '../../schemas/types/answers/policy.ts';
import type { Doubt, Policy } from '../../schemas/types/policy.ts';
import { checkoutOf, writerOf } from '../contribution/context.ts';
import { policy } from '../contribution/facts.ts';
import { codeSpan } from '../lib/markdown.ts';
import { ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { bullets } from '../lib/text.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { block, brief, type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { readRunJson } from '../state/run-files.ts';
import { readState, writeState } from '../state/state.ts';
import type { PolicyDocument } from './documents.ts';
import { citationOf, demandOf } from './enforce.ts';
import type { Passage } from './passages.ts';
import { type PolicyScan, scanPolicy } from './scan.ts';
import { checkPolicyAnswer, policyDigest, settlePolicy } from './settle.ts';

export const DOCUMENTS_FILE = 'policy-documents.json';

export const hooks = {
  'reuse-policy': hook(reusePolicy, { gives: { known: [policy] }, outcomes: ['done', 'known'] }),
  'scan-policy': hook(scanOnly, { gives: [policy] }),
  'settle-policy': hook(takeReading, { answer: 'policy', gives: [policy] }),
  'obey-ban': hook(obeyBan, { needs: [policy], outcomes: ['done', 'stop'] }),
  'ask-about-doubts': hook(askAboutDoubts, { needs: [policy] }),
};

export const briefs = { policy: brief(policyBrief) };

/** The model is spared where there is nothing to read, where it has read the same before, or where it is unwanted. */
function reusePolicy(step: Step): HookResult<'known'> {
  const documents = documentsOf(step);
  const scan = scanPolicy(documents);
  const stored = readState('policy.json', { repo: step.repo });
  if (stored?.digest === policyDigest(scan) && stored.read_by === 'model') policy.set(step, stored);
  else if (scan.passages.length > 0 && !isUnwelcome(scan)) return pass();
  else keep(step, settlePolicy(scan, undefined, documents));
  return pass('known');
}

/** For a graph with no node in which the model reads the policy. An earlier reading of the model's still counts. */
function scanOnly(step: Step): HookResult {
  reusePolicy(step);
  const documents = documentsOf(step);
  if (!policy.find(step)) keep(step, settlePolicy(scanPolicy(documents), undefined, documents));
  return pass();
}

function isUnwelcome({ ai, traps }: PolicyScan): boolean {
  return ai === 'banned' || traps.length > 0;
}

function policyBrief(step: Step): Prose {
  return paragraphs(
    prose`Say what ${step.repo} asks of a contribution that an AI agent writes. Its checkout is ${ours(checkoutOf(step))}`,
    section('Passages', describePassages(scanPolicy(documentsOf(step)).passages)),
  );
}

function takeReading(step: Step<PolicyAnswer>): HookResult {
  const documents = documentsOf(step);
  const faults = checkPolicyAnswer(step.answer, documents);
  if (faults.length > 0) return block(...faults.map(ours));
  keep(step, settlePolicy(scanPolicy(documents), step.answer, documents));
  return pass();
}

function keep(step: Step, settled: Policy): void {
  policy.set(step, settled);
  const stamped = { ...settled, repo: step.repo, generated_at: step.now().toISOString() };
  writeState('policy.json', stamped, writerOf(step, 'repo-profiler'));
}

function obeyBan(step: Step): HookResult<'stop'> {
  const rules = policy.of(step);
  if (rules.ai === 'banned') {
    const line = demandOf(rules, 'verdict');
    const words = line && quote(citationOf(line));
    return stop(step, 'policy_refused', prose`${step.repo} does not accept contributions made with AI.${words}`);
  }
  const stopString = rules.doubts.find(({ kind }) => kind === 'stop_string');
  if (!stopString) return pass();
  return stop(
    step,
    'policy_refused',
    prose`${step.repo} holds a string meant to stop a model.${quote(placeOf(stopString))}`,
  );
}

function askAboutDoubts(step: Step): HookResult {
  const { digest, doubts } = policy.of(step);
  const subject = { policy: digest, doubts };
  if (doubts.length === 0 || approvalOf(step, subject)) return pass();
  const points = bullets(doubts.map((doubt) => `${doubt.reason} ${doubt.path ? codeSpan(placeOf(doubt)) : ''}`));
  const summary = `Go on only if you have checked that ${step.repo} welcomes a change written by an AI agent.\n${points}`;
  return askPerson(step, {
    subject,
    reason: prose`It is not certain that the project wants this contribution. Only the person can settle that.`,
    summary,
    preview: `# Does ${step.repo} want this?\n\n${summary}\n\nThe files are in ${checkoutOf(step)}`,
  });
}

function placeOf({ path = '', line }: Doubt): string {
  return line ? `${path}:${line}` : path;
}

const ROOM = 12_000;

/** The passages as a brief shows them. Those that do not fit are counted, so that the model can raise a doubt. */
export function describePassages(passages: readonly Passage[]): Prose {
  const distinct = [...new Map(passages.toReversed().map((passage) => [passage.text, passage])).values()].reverse();
  const shown: string[] = [];
  let room = ROOM;
  for (const { path, line, text } of distinct) {
    const entry = `--- ${path}:${line}\n${text}\n`;
    if (entry.length > room) continue;
    room -= entry.length;
    shown.push(entry);
  }
  const leftOut = distinct.length - shown.length;
  return paragraphs(
    quote(shown.join('\n'), 2 * ROOM),
    leftOut > 0 && prose`Passages left out for length: ${leftOut}. Say so in doubts.`,
  );
}

/** The repo's guides and templates as they were before the run edited anything, with its owner's. */
export function documentsOf(step: Step): PolicyDocument[] {
  return readRunJson(step.run.id, DOCUMENTS_FILE);
}
