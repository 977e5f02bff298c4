// What our code has seen for itself about one commit.

import type { ProofTest } from '../../schemas/types/answers/change.ts';
import { isTest } from '../checks/check.ts';
import type { CheckResult, Receipt } from '../checks/receipt.ts';
import { hasRun, LOST_TESTS } from '../checks/receipt.ts';
import { failureIn } from '../checks/test-log.ts';
import { checkoutOf } from '../contribution/context.ts';
import { commitOf } from '../git/git.ts';
import { uncommittedPaths } from '../git/status.ts';
import { list, type OptionalProse, type Prose, present, prose, quote, quoteCode, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import type { Proof } from './proof/proof.ts';

const MAX_FAILURE_LENGTH = 900;

export interface Evidence {
  receipt: Receipt;
  proof?: Proof;
  /** In place of a proof: the test gave one before the review, and can no longer run on the base. */
  isProvenEarlier?: boolean;
  /** What the builder gave for it. */
  test?: ProofTest;
  /** The builder's reason for giving no test. */
  untestable?: string;
  isBugFix: boolean;
  /** What a generator said when it failed. */
  regenerationFailure?: string;
  /** What the checkout has and the commit lacks, because git ignores it. */
  ignored?: string[];
}

export const evidence = fact<Evidence>('evidence');

/** A new commit or an edit in the checkout voids the receipts. */
export async function currentEvidence(step: Step): Promise<Evidence | undefined> {
  const checkout = checkoutOf(step);
  const found = evidence.find(step);
  const isSameCommit = found?.receipt.commit === (await commitOf(checkout));
  return isSameCommit && (await uncommittedPaths(checkout)).length === 0 ? found : undefined;
}

export function isProven({ proof }: Evidence): boolean {
  return proof?.verdict === 'proven';
}

export function isUnproven(found: Evidence): boolean {
  return found.isBugFix && !isProven(found) && !found.isProvenEarlier;
}

export function hasNewFailure({ receipt, proof, regenerationFailure }: Evidence): boolean {
  return !receipt.passed || proof?.verdict === 'fails-on-head' || regenerationFailure !== undefined;
}

/** A change that is no bug fix may have tests that pass on the base too. */
export function isProofLacking({ proof, isBugFix }: Pick<Evidence, 'proof' | 'isBugFix'>): boolean {
  if (!proof || proof.verdict === 'proven') return false;
  return isBugFix || proof.verdict === 'fails-on-head' || proof.verdict === 'unsteady';
}

/** What the builder has to fix. */
export function shortcomings(found: Evidence): Prose[] {
  const { receipt, proof, regenerationFailure, ignored = [] } = found;
  const failing = receipt.checks.filter(({ status }) => status === 'newly-failing');
  const unrun = receipt.checks.filter((check) => isTest(check) && !hasRun(check) && check.status !== 'not-run');
  const faults = present([
    regenerationFailure !== undefined &&
      prose`An edited file could not be generated again:${quoteCode(regenerationFailure)}`,
    proof !== undefined && isProofLacking(found) && proofFault(proof),
    ...(receipt.passed ? [] : failing.length > 0 ? failing : unrun).map(checkFault),
  ]);
  if (faults.length === 0 || ignored.length === 0) return faults;
  const advice = prose`All ran on the commit alone. Git ignores these, so it lacks them. Name any that belong to the \
    change in \`ignored_files\`:`;
  return [...faults, prose`${advice}${quote(ignored.join('\n'))}`];
}

function proofFault({ command, verdict, reason, onBase, onHead }: Proof): Prose {
  const { excerpt, log } = onHead.exitCode === 0 && verdict !== 'fails-on-head' ? onBase : onHead;
  const output = `$ ${command}\n${reason}\n\n${excerpt}\n\nWhole log: ${log}`;
  return prose`The test is no proof of the fix:${quoteCode(output)}`;
}

function checkFault(check: CheckResult): Prose {
  const { status, reason, newFailures, excerpt, log } = check;
  const lines = [
    labelOf(check),
    reason,
    ...newFailures.slice(0, 10),
    excerpt && `\n${excerpt}\n`,
    log && `Whole log: ${log}`,
  ];
  const details = quoteCode(lines.filter(Boolean).join('\n'));
  if (status !== 'newly-failing') return prose`No test of the project could run:${details}`;
  if (reason !== LOST_TESTS) return prose`A check does worse than on the base:${details}`;
  return prose`The change takes back what the project's tests expected. Presume that they are right. Where the issue \
    does call for it, give the reason in changed_tests, for the reviewer and the person to see:${details}`;
}

function labelOf({ command, cwd }: CheckResult): string {
  return cwd ? `${command} (in ${cwd})` : command;
}

export function aboutEvidence(step: Step): OptionalProse {
  const { receipt, proof, test, untestable, ignored = [] } = evidence.of(step);
  const checks = receipt.checks.map((check) => {
    const { status, tests, reason } = check;
    return `${labelOf(check)}: ${status}${tests ? `, ${tests.passed} passed` : ''}${reason ? ` (${reason})` : ''}`;
  });
  const changed = receipt.changedExpectations?.map(({ test, how, reason }) => `${test} (${how}): ${reason}`) ?? [];
  return section(
    'What was run',
    list([
      proof && prose`The new test, without the fix and with it: ${proof.verdict}.${quoteCode(proof.command)}`,
      proof?.verdict === 'proven' &&
        prose`How it fails without the fix. Is this what the issue reports?${quoteCode(failureOnBase(proof))}`,
      test?.absence_is_the_bug === true &&
        prose`Its author says that the bug is the very absence of what the fix adds.`,
      untestable !== undefined && prose`Its author says that no test can show the change:${quote(untestable)}`,
      prose`The project's checks:${quote(checks.join('\n'))}`,
      ignored.length > 0 &&
        prose`The checkout has these, and the commit does not, since git ignores them:${quote(ignored.join('\n'))}`,
      changed.length > 0 &&
        prose`Tests of the base that no longer hold, with the author's reasons:${quote(changed.join('\n'))}`,
    ]),
  );
}

function failureOnBase({ tests = [], onBase }: Proof): string {
  return `${tests.slice(0, 5).join('\n')}\n\n${failureIn(onBase.excerpt, onBase.failing[0], MAX_FAILURE_LENGTH)}`;
}

/** Only what ran to its end. */
export interface CommandRun extends Pick<CheckResult, 'command' | 'category' | 'tests'> {
  passed: boolean;
  /** It is one of the project's own test commands. */
  isTest: boolean;
}

export function commandsRun({ receipt, proof }: Evidence): CommandRun[] {
  return [
    ...receipt.checks
      .filter(hasRun)
      .map((check) => ({ ...check, passed: check.status === 'passed', isTest: isTest(check) })),
    ...(proof ? [{ command: proof.command, passed: proof.onHead.exitCode === 0, isTest: false }] : []),
  ];
}

/** The shortcomings in one line. */
export function failureOf({ receipt, proof, regenerationFailure }: Evidence): string {
  const failed = receipt.checks.filter(({ status }) => status === 'newly-failing').map(({ command }) => command);
  return failed.length > 0
    ? `Broke ${failed.join(', ')}`
    : (regenerationFailure ?? proof?.reason ?? 'A check could not run');
}
