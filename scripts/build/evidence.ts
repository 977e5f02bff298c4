// What our code has seen for itself about one commit.
import type { CheckResult, Receipt } from '../checks/checks.ts';
import { checkoutOf } from '../contribution/context.ts';
import { commitOf } from '../git/git.ts';
import { uncommittedPaths } from '../git/status.ts';
import { list, type OptionalProse, type Prose, prose, quote, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import type { Proof } from './proof/proof.ts';

export interface Evidence {
  receipt: Receipt;
  proof?: Proof;
  /** The builder's reason for giving no test. */
  untestable?: string;
  isBugFix: boolean;
  /** What a generator said when it failed. */
  regenerationFailure?: string;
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
  return found.isBugFix && !isProven(found);
}

export function hasNewFailure({ receipt, proof, regenerationFailure }: Evidence): boolean {
  return !receipt.passed || proof?.verdict === 'fails-on-head' || regenerationFailure !== undefined;
}

/** What the builder has to fix. A change that is no bug fix may have tests that pass on the base too. */
export function shortcomings(found: Evidence): Prose[] {
  const { receipt, proof, isBugFix, regenerationFailure } = found;
  const isProofLacking = proof && !isProven(found) && (isBugFix || proof.verdict === 'fails-on-head');
  const failing = receipt.passed
    ? []
    : receipt.checks.filter(({ status }) => status === 'newly-failing' || status === 'could-not-run');
  return [
    ...(regenerationFailure ? [prose`An edited file could not be generated again:${quote(regenerationFailure)}`] : []),
    ...(isProofLacking ? [proofFault(proof)] : []),
    ...failing.map(checkFault),
  ];
}

function proofFault({ verdict, reason, onBase, onHead }: Proof): Prose {
  const { excerpt, log } = verdict === 'fails-on-head' ? onHead : onBase;
  return prose`The test is no proof of the fix:${quote(`${reason}\n\n${excerpt}\n\nWhole log: ${log}`)}`;
}

function checkFault({ command, reason, newFailures, excerpt, log }: CheckResult): Prose {
  const lines = [command, reason, ...newFailures.slice(0, 10), '', excerpt, '', `Whole log: ${log}`];
  return prose`A check does worse than on the base:${quote(lines.filter((line) => line !== undefined).join('\n'))}`;
}

export function aboutEvidence(step: Step): OptionalProse {
  const { receipt, proof, untestable } = evidence.of(step);
  const checks = receipt.checks.map(({ command, status }) => `${command}: ${status}`);
  return section(
    'What was run',
    list([
      proof && prose`The new test, without the fix and with it: ${proof.verdict}.${quote(proof.command)}`,
      untestable !== undefined && prose`Its author says that no test can show the change:${quote(untestable)}`,
      prose`The project's checks:${quote(checks.join('\n'))}`,
    ]),
  );
}

export function commandsRun(found: Evidence): { command: string; passed: boolean }[] {
  const checks = found.receipt.checks.filter(({ status }) => status !== 'could-not-run');
  return [
    ...checks.map(({ command, status }) => ({ command, passed: status === 'passed' })),
    ...(found.proof ? [{ command: found.proof.command, passed: found.proof.onHead.exitCode === 0 }] : []),
  ];
}

/** The shortcomings in one line. */
export function failureOf({ receipt, proof, regenerationFailure }: Evidence): string {
  const failed = receipt.checks.filter(({ status }) => status === 'newly-failing').map(({ command }) => command);
  return failed.length > 0
    ? `Broke ${failed.join(', ')}`
    : (regenerationFailure ?? proof?.reason ?? 'A check could not run');
}
