import { evidence, isProven } from '../build/evidence.ts';
import type { Proof } from '../build/proof/proof.ts';
import { isTest } from '../checks/check.ts';
import type { CheckResult, Receipt } from '../checks/checks.ts';
import { ownName } from '../checks/results/results.ts';
import { profile } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { codeSpan } from '../lib/markdown.ts';
import { abridged, conjoined, oneLine } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import type { ChangeFacts } from './template/boxes.ts';

export interface Tested {
  receipt: Receipt;
  proof?: Proof;
  isProvenEarlier?: boolean;
  untestable?: string;
  isBugFix: boolean;
}

const MAX_NAMED_TESTS = 3;
const PROVEN_EARLIER =
  'Before the review, its test failed without this change. It now passes, and needs the change to run.';

/**
 * What a pull request says about testing. It is written from the receipts, so it cannot claim a run that never was.
 * What this machine could not do is for the person, who sees it in the preview.
 */
export function testingNote({ receipt, proof, isProvenEarlier, untestable, isBugFix }: Tested): string {
  const checks = receipt.checks.filter(isNews);
  const named = (status: CheckResult['status']): string =>
    conjoined(checks.filter((check) => check.status === status).map(whereRun));
  const why = untestable ? `: ${oneLine(untestable).replace(/\.$/, '')}` : '';
  const lack = isBugFix ? 'This fix is unproven, as no test showed the bug here' : 'No test shows this change';
  const unproven = isProvenEarlier ? PROVEN_EARLIER : `${lack}${why}.`;
  const changed = [...new Set(receipt.changedExpectations?.map(({ test }) => codeSpan(ownName(test) || test)))];
  const sentences = [
    proof?.verdict === 'proven' ? `${whereRun(proof)} fails without this change and passes with it.` : unproven,
    named('passed') && `Passing locally: ${named('passed')}.`,
    named('failing-on-base') &&
      `Nothing new fails in ${named('failing-on-base')}, though some tests fail here on the base too.`,
    named('newly-failing') && `Failing locally: ${named('newly-failing')}.`,
    changed.length > 0 && `It changes what existing tests expect: ${abridged(changed, MAX_NAMED_TESTS).join(', ')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** A maintainer need not hear that the project still builds, or that a tool was broken on this machine already. */
function isNews(check: CheckResult): boolean {
  if (check.status === 'passed') return check.category !== 'build' && check.category !== 'other';
  return isTest(check) || check.status === 'newly-failing';
}

/** A command that ran in one package says nothing of the others. */
function whereRun({ command, cwd }: { command: string; cwd?: string }): string {
  return cwd && cwd !== '.' ? `${codeSpan(command)} in ${codeSpan(cwd)}` : codeSpan(command);
}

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
    'tests-pass': allPass('unit', 'integration'),
    'lint-passes': allPass('lint'),
    'new-test': isProven(found) || files.some(({ path }) => isTestPath(path)),
    docs: files.some(({ path }) => isDocPath(path) && !isChangelog(path)),
    changelog: files.some(({ path }) => isChangelog(path)),
  };
}
