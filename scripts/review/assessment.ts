// What the person must weigh before they approve. Each line leads the preview and rules out `publish: "auto"`.

import { type Evidence, evidence, failureOf, hasNewFailure, isUnproven } from '../build/evidence.ts';
import type { ChangedExpectation } from '../checks/receipt.ts';
import type { Assessment } from '../contribution/facts.ts';
import { assessment, statement } from '../contribution/facts.ts';
import { groupBy } from '../lib/collections.ts';
import { codeSpan, inertText } from '../lib/markdown.ts';
import { oneLine } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import { isOpen, isSerious, placeOf, type TrackedFinding, wasFixed } from './findings.ts';
import { findingsOf, reviewOf } from './record.ts';

export const plain = (text: string): string => inertText(oneLine(text));

/** A fix that nothing proved here is left to the project's CI, and only the person can mark it ready. */
export function staysDraft(step: Step): boolean {
  const found = evidence.find(step);
  return found !== undefined && isUnproven(found);
}

/** `shortfalls` are the caller's own reasons, as Markdown, not to call the change ready. */
export function assess(step: Step, shortfalls: string[] = []): Assessment {
  const found = evidence.of(step);
  const findings = findingsOf(step);
  const binding = findings.filter((finding) => isOpen(finding) && isSerious(finding));
  const against = [...binding.flatMap(noteOn), ...evidenceShortfalls(step, found), ...shortfalls];
  const limits = new Set([...(statement.find(step)?.limits ?? []), ...(reviewOf(step)?.limits ?? [])]);
  const assessed = {
    commit: found.receipt.commit,
    isReady: against.length === 0,
    reservations: [
      ...against,
      ...findings.filter((finding) => !binding.includes(finding)).flatMap(noteOn),
      ...changedExpectations(found.receipt.changedExpectations ?? []),
      ...machineTroubles(found),
      ...[...limits].map((limit) => `Known limit: ${plain(limit)}`),
    ],
  };
  assessment.set(step, assessed);
  return assessed;
}

/** Nothing for a finding that was fixed. */
function noteOn(finding: TrackedFinding): string[] {
  const { severity, description, refusals, closed, probeFails } = finding;
  const refusal = refusals.at(-1);
  if (wasFixed(finding)) return [];
  const sentences = [
    `${isOpen(finding) ? 'Open' : 'Disputed'} ${severity} finding at ${codeSpan(placeOf(finding))}:`,
    plain(description),
    probeFails && 'Its probe still fails.',
    refusal !== undefined && `The author declined: ${plain(refusal)}`,
    closed !== undefined && `The reviewer closed it: ${plain(closed)}`,
  ];
  return [sentences.filter(Boolean).join(' ')];
}

/** The description says nothing of these, as they are no news to a maintainer. */
function machineTroubles({ receipt }: Evidence): string[] {
  const unfinished = receipt.checks.filter(({ status }) => status === 'did-not-finish');
  return [
    ...unfinished.map(({ command }) => `The check ${codeSpan(command)} did not finish on this machine.`),
    ...(receipt.failedSetUp ?? []).map((command) => `The set-up step ${codeSpan(command)} failed on this machine.`),
  ];
}

const FATES = { fails: 'now expects something else', gone: 'is gone', skipped: 'is skipped' };

/** One line for each reason, since a table of cases changes together. */
function changedExpectations(changed: ChangedExpectation[]): string[] {
  return [...groupBy(changed, ({ how, reason }) => `${FATES[how]}: ${plain(reason)}`)].map(
    ([fate, tests]) => `The project's test ${tests.map(({ test }) => codeSpan(test)).join(', ')} ${fate}`,
  );
}

function evidenceShortfalls({ run }: Step, found: Evidence): string[] {
  const why = plain(found.untestable ?? found.proof?.reason ?? '');
  return [
    hasNewFailure(found) && `Its checks fail: ${plain(failureOf(found))}`,
    isUnproven(found) && !run.pull_request && `No test proves this fix here. ${why}`.trim(),
  ].filter((line) => line !== false);
}
