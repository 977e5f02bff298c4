import { evidence, isProven } from '../build/evidence.ts';
import type { Proof } from '../build/proof/proof.ts';
import type { CheckResult, Receipt } from '../checks/checks.ts';
import { profile } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { codeSpan } from '../lib/markdown.ts';
import { conjoined, oneLine } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import type { ChangeFacts } from './template/boxes.ts';

export interface Tested {
  receipt: Receipt;
  proof?: Proof;
  untestable?: string;
}

/** What a pull request says about testing. It is written from the receipts, so it cannot claim a run that never was. */
export function testingNote({ receipt, proof, untestable }: Tested): string {
  // That the project still loads is no news to a maintainer.
  const checks = receipt.checks.filter(({ category, status }) => category !== 'other' || status !== 'passed');
  const named = (status: CheckResult['status']): string =>
    conjoined(checks.filter((check) => check.status === status).map(({ command }) => codeSpan(command)));
  const sentences = [
    proof?.verdict === 'proven' && `${codeSpan(proof.command)} fails without this change and passes with it.`,
    proof?.verdict !== 'proven' &&
      `No test shows this change${untestable ? `: ${oneLine(untestable).replace(/\.$/, '')}` : ''}.`,
    named('passed') && `Passing locally: ${named('passed')}.`,
    named('failing-on-base') && `Failing locally with or without this change: ${named('failing-on-base')}.`,
    named('could-not-run') && `Could not be run locally: ${named('could-not-run')}.`,
    named('flaky') && `Flaky locally: ${named('flaky')}.`,
    named('newly-failing') && `Failing locally: ${named('newly-failing')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Added where the project's own checks are absent, or wait for a maintainer to let them run. */
export const NO_CHECKS_NOTE = "The project's CI has not run on this yet, so it is offered on the local results alone.";

/** What code knows of the change, for a template's boxes. */
export function changeFacts(step: Step, { files }: Change): ChangeFacts {
  const found = evidence.of(step);
  const { changelog } = profile.of(step);
  const isChangelog = (path: string): boolean => changelog != null && path.startsWith(changelog.path);
  const allPass = (...categories: string[]): boolean => {
    const checks = found.receipt.checks.filter(({ category = '' }) => categories.includes(category));
    return checks.length > 0 && checks.every(({ status }) => status === 'passed');
  };
  return {
    testsPassed: allPass('unit', 'integration'),
    lintPassed: allPass('lint'),
    testsChanged: isProven(found) || files.some(({ path }) => isTestPath(path)),
    docsChanged: files.some(({ path }) => isDocPath(path) && !isChangelog(path)),
    changelogChanged: files.some(({ path }) => isChangelog(path)),
  };
}
