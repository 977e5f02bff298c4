// What the person sees before a pull request goes out under their name.
import type { ScoreAnswer } from '../../schemas/types/answers/score.ts';
import type { DemandKind, Policy } from '../../schemas/types/policy.ts';
import type { Run, RunScore } from '../../schemas/types/run.ts';
import type { CheckResult } from '../checks/checks.ts';
import { diffStat, inertList, renderPage } from '../delivery/page.ts';
import type { MergeEstimate } from '../estimate/estimate.ts';
import type { Change } from '../git/change.ts';
import type { OpenPullRequest } from '../github/outbox/actions.ts';
import { codeBlock, codeSpan, inertText } from '../lib/markdown.ts';
import { bullets, clip, oneLine, plural } from '../lib/text.ts';
import { JUDGED } from '../review/rubric.ts';
import { NO_CHECKS_NOTE, type Tested } from './testing-note.ts';

export interface Preview {
  login: string;
  issue: Run['issue'];
  opening: OpenPullRequest;
  summary: string;
  explain: string[];
  leftToPerson: string[];
  change: Change;
  messages: string[];
  patch: string;
  tested: Tested;
  policy: Policy;
  scores: RunScore[];
  marks: ScoreAnswer;
  isSelfScored: boolean;
  /** Missing where no pull request from an outsider has been decided yet. */
  estimate?: MergeEstimate;
  /** Ready as Markdown. Each needs a person's eye. */
  cautions: string[];
  /** Plain text, which may come from outside. */
  notes: string[];
}

const MARKED_READY = "It is marked ready for review once the project's checks pass, or if none run.";

const STATUSES: Record<CheckResult['status'], string> = {
  passed: 'passes',
  'newly-failing': 'FAILS, and did not before',
  'failing-on-base': 'fails without this change too, and no worse with it',
  flaky: 'failed for a reason known to be flaky',
  'could-not-run': 'could not run here',
  'did-not-finish': 'did not finish here',
  'not-run': 'was not run',
};

const DEMANDS: Record<DemandKind, string> = {
  verdict: 'Its terms for AI',
  disclosure: 'Disclose AI help (the description does)',
  trailer: 'Credit the AI in a trailer (the commit does)',
  no_trailer: 'No AI trailer (the commit has none)',
  no_ai_on_starter_issues: 'No AI on starter issues (this is not one)',
  human_review: 'You must have reviewed the change',
  own_words: 'You must write the description and replies yourself',
  assignment_first: 'Ask before working on an issue (done)',
  dco: 'Sign off your commits',
  cla: 'Sign a contributor agreement',
  pr_limit: 'Few pull requests at a time (this is your only one)',
  no_force_push: 'No force-pushes (there will be none)',
};

/** The few lines of the dialog. What approving commits the person to is never left to the long form. */
export function summarisePreview(preview: Preview): string {
  const { opening, login, scores, change, tested, isSelfScored } = preview;
  const score = `${isSelfScored ? 'self-scored' : 'scored'} ${scores.at(-1)?.final}`;
  const proof = tested.proof?.verdict === 'proven' ? 'proven by a test' : 'shown by no test';
  return [
    `Open a ${opening.draft ? 'draft ' : ''}pull request on ${opening.repo} as ${login}?`,
    ...(opening.draft ? [MARKED_READY] : []),
    `Title: ${clip(opening.title, 120)}`,
    `${sizeOf(change)}, ${score}, ${proof}`,
    ...[...preview.cautions, ...commitments(preview)].map((line) => clip(line, 240)),
  ].join('\n');
}

export function renderPreview(preview: Preview): string {
  const { opening, issue, explain, notes, leftToPerson } = preview;
  const parts: Record<string, string> = {
    'Read this first': bullets(preview.cautions),
    'Cause and fix': inertText(preview.summary),
    [`The diff (${sizeOf(preview.change)})`]: codeBlock(preview.patch, 'diff'),
    Proof: proofOf(preview.tested),
    'What the project asks': demandsOf(preview.policy),
    'Score and chances': scoreOf(preview),
    'Worth knowing': inertList(notes),
    'Be ready to explain': inertList(explain),
    'Exactly what will be posted': postingOf(preview),
    'Left for you in the template (edit the text to tick or answer what is true)': inertList(leftToPerson),
    'Before you approve': bullets(commitments(preview)),
  };
  const heading = `# Pull request for ${opening.repo}#${issue?.number}\n\n${inertText(oneLine(issue?.title ?? ''))}\n${issue?.url}`;
  return renderPage(heading, parts);
}

function sizeOf({ files }: Change): string {
  return `${plural(files.length, 'file')}, ${diffStat(files)}`;
}

function commitments({ policy, opening, tested }: Preview): string[] {
  const asks = (kind: DemandKind): boolean => policy.demands.some((demand) => demand.kind === kind);
  return [
    !opening.draft && 'This repo has no drafts, so the pull request would open ready for review.',
    !tested.receipt.sandboxed && 'The checks ran without a sandbox.',
    asks('human_review') && 'The project expects you to have read and understood every line.',
    asks('dco') && 'By approving you sign off the commit under the Developer Certificate of Origin.',
    asks('cla') && 'The project will ask you to sign its contributor agreement, which only you can do.',
  ].filter((line) => line !== false);
}

function proofOf({ proof, receipt, untestable }: Tested): string {
  const shown =
    proof?.verdict === 'proven'
      ? `${codeSpan(proof.command)} fails without the fix and passes with it.`
      : `No test shows this change. ${inertText(oneLine(untestable ?? proof?.reason ?? ''))}`;
  const checks = receipt.checks.map(({ command, status }) => `${codeSpan(command)} ${STATUSES[status]}.`);
  return `${bullets([shown, ...checks])}\n\nAll of it ran on commit ${receipt.commit.slice(0, 10)}.`;
}

function demandsOf({ demands }: Policy): string {
  const lines = demands.map(
    ({ kind, path, line, quote }) =>
      `${DEMANDS[kind]}, ${codeSpan(`${path}:${line}`)}:\n  "${inertText(clip(quote, 240))}"`,
  );
  return bullets([...new Set(lines)]) || 'It has no rule on AI. The description discloses the help all the same.';
}

function scoreOf({ scores, marks, isSelfScored, estimate }: Preview): string {
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  const trend = scores.length > 1 ? ` (by iteration: ${scores.map(({ final }) => final).join(', ')})` : '';
  const reservations = JUDGED.filter((name) => marks[name].mark < 9).map(
    (name) => `${name} ${marks[name].mark}/10: ${marks[name].reason}`,
  );
  return [
    `Readiness ${scores.at(-1)?.final} of 100${trend}${isSelfScored ? ', marked by the model that wrote it' : ''}.`,
    estimate
      ? `Chance of a merge ${percent(estimate.p)} (${percent(estimate.low)} to ${percent(estimate.high)}), by past pull requests alone.`
      : 'The project has no record with outsiders from which to estimate the chance of a merge.',
    ...(reservations.length > 0 ? ['', inertList(reservations)] : []),
  ].join('\n');
}

function postingOf({ opening, login, messages }: Preview): string {
  const { branch, baseBranch, title, body, draft } = opening;
  return [
    `To ${codeSpan(branch)} in the fork of ${login}, with the diff above:`,
    ...messages.map((message) => codeBlock(message)),
    `Then a ${draft ? 'draft ' : ''}pull request against ${codeSpan(baseBranch)}:`,
    codeBlock(`${title}\n\n${body}`),
    `${draft ? `${MARKED_READY} ` : ''}While no check has run, it also says:`,
    codeBlock(NO_CHECKS_NOTE),
  ].join('\n\n');
}
