// What the person must weigh before they approve. Each line leads the preview and rules out `publish: "auto"`.
import { type Evidence, evidence, failureOf, hasNewFailure, isUnproven } from '../build/evidence.ts';
import { assessment, statement } from '../contribution/facts.ts';
import { codeSpan, inertText } from '../lib/markdown.ts';
import { oneLine } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import { isOpen, isSerious, placeOf, type TrackedFinding } from './findings.ts';
import { findingsOf, reviewOf } from './record.ts';

export const plain = (text: string): string => inertText(oneLine(text));

/** `shortfalls` are the caller's own reasons, as Markdown, not to call the change ready. */
export function assess(step: Step, shortfalls: string[] = []): void {
  const found = evidence.of(step);
  const findings = findingsOf(step);
  const binding = findings.filter((finding) => isOpen(finding) && isSerious(finding));
  const against = [...binding.flatMap(noteOn), ...evidenceShortfalls(found), ...shortfalls];
  const limits = new Set([...(statement.find(step)?.limits ?? []), ...(reviewOf(step)?.limits ?? [])]);
  assessment.set(step, {
    commit: found.receipt.commit,
    isReady: against.length === 0,
    reservations: [
      ...against,
      ...findings.filter((finding) => !binding.includes(finding)).flatMap(noteOn),
      ...[...limits].map((limit) => `Known limit: ${plain(limit)}`),
    ],
  });
}

/** Nothing for a finding that was fixed. */
function noteOn(finding: TrackedFinding): string[] {
  const { severity, description, refusals, closed, probeFails } = finding;
  const refusal = refusals.at(-1);
  const wasFixed = probeFails === false || (!probeFails && refusal === undefined);
  if (closed !== undefined && wasFixed) return [];
  const sentences = [
    `${isOpen(finding) ? 'Open' : 'Disputed'} ${severity} finding at ${codeSpan(placeOf(finding))}:`,
    plain(description),
    probeFails && 'Its probe still fails.',
    refusal !== undefined && `The author declined: ${plain(refusal)}`,
    closed !== undefined && `The reviewer closed it: ${plain(closed)}`,
  ];
  return [sentences.filter(Boolean).join(' ')];
}

function evidenceShortfalls(found: Evidence): string[] {
  const why = plain(found.untestable ?? found.proof?.reason ?? '');
  return [
    hasNewFailure(found) && `Its checks fail: ${plain(failureOf(found))}`,
    isUnproven(found) && `No test proves this fix here, so it stays a draft until you mark it ready. ${why}`.trim(),
  ].filter((line) => line !== false);
}
