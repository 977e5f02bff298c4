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
import { bullets, clip, joinBlocks, oneLine, plural, splitLines } from '../lib/text.ts';
import { isSerious, wasFixed } from '../review/findings.ts';
import type { Probe } from '../review/probe.ts';
import { transcriptOf } from '../review/probe.ts';
import type { Review } from '../review/record.ts';
import { SELF_REVIEWED } from '../review/record.ts';
import { JUDGED } from '../review/rubric.ts';
import type { Tested } from './testing-note.ts';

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
  /** Missing where an earlier release made the change. */
  review?: Review;
  isReady: boolean;
  staysDraft: boolean;
  probes: Probe[];
  /** Missing where no pull request from an outsider has been decided yet. */
  estimate?: MergeEstimate;
  /** Ready as Markdown. Each needs a person's eye. */
  cautions: string[];
  /** Plain text, which may come from outside. */
  notes: string[];
}

const MARKED_READY = "It is marked ready for review once the project's checks pass, or if none run.";
const STAYS_DRAFT = "It stays a draft. You are asked whether to mark it ready once the project's checks have run.";
const UNREVIEWED = 'This change has no review on record.';

/** Shorter lines of a probe's output can be in a description by chance. */
const MIN_QUOTED_LENGTH = 8;

const STATUSES: Record<CheckResult['status'], string> = {
  passed: 'passes',
  'newly-failing': 'FAILS, and did not before',
  'failing-on-base': 'fails without this change too, and no worse with it',
  flaky: 'failed for a reason known to be flaky',
  'could-not-run': 'could not run here',
  'did-not-finish': 'did not finish here',
  'not-run': 'was not run',
};

/** Each states the rule alone. Whether it is met can depend on the person's own commits, edits and pull requests. */
const DEMANDS: Record<DemandKind, string> = {
  verdict: 'Its terms for AI',
  disclosure: 'Disclose AI help',
  trailer: 'Credit the AI in a trailer',
  no_trailer: 'No AI trailer',
  no_ai_on_starter_issues: 'No AI on starter issues',
  human_review: 'You must have reviewed the change',
  own_words: 'You must write the description and replies yourself',
  assignment_first: 'Ask before working on an issue',
  dco: 'Sign off your commits',
  cla: 'Sign a contributor agreement',
  pr_limit: 'Few pull requests at a time',
  no_force_push: 'No force-pushes',
  rebase: 'Rebase on the base branch',
  squash: 'Squash your commits',
  base_branch: 'The branch to open it against',
  discussion_first: 'An issue or a discussion first',
  security_channel: 'Report a vulnerability in private',
  closed_to_outsiders: 'No pull requests from outside',
};

/** The few lines of the dialog. What approving commits the person to is never left to the long form. */
export function summarisePreview(preview: Preview): string {
  const { opening, login, scores, change, tested, isSelfScored } = preview;
  const score = `${isSelfScored ? 'self-scored' : 'scored'} ${scores.at(-1)?.final} of 100`;
  const proof = tested.proof?.verdict === 'proven' ? 'proven by a test' : 'shown by no test';
  return [
    `Open a ${opening.draft ? 'draft ' : ''}pull request on ${opening.repo} as ${login}?`,
    ...(preview.isReady ? [] : ['It is not ready, for the reasons below.']),
    ...(opening.draft ? [fateOf(preview)] : []),
    `Title: ${clip(opening.title, 120)}`,
    `${sizeOf(change)}, ${score}, ${proof}`,
    ...[...warningsOf(preview), ...commitments(preview)].map((line) => clip(line, 240)),
  ].join('\n');
}

export function renderPreview(preview: Preview): string {
  const { opening, issue, explain, notes, leftToPerson } = preview;
  const parts: Record<string, string> = {
    [preview.isReady ? 'Read this first' : 'Why it is not ready']: bullets(warningsOf(preview)),
    'Cause and fix': inertText(preview.summary),
    [`The diff (${sizeOf(preview.change)})`]: codeBlock(preview.patch, 'diff'),
    Proof: proofOf(preview.tested),
    Review: reviewOf(preview),
    'Probes that the description quotes': quotedProbes(preview),
    'What the project asks': demandsOf(preview.policy),
    'Score and chances': scoreOf(preview),
    'Worth knowing': inertList(notes),
    'Be ready to explain': inertList(explain),
    'Exactly what will be posted': postingOf(preview),
    'Left for you in the template (edit the text to tick or answer what is true)': inertList(leftToPerson),
    'Before you approve': bullets(commitments(preview)),
  };
  const subject = issue ? `#${issue.number}\n\n${inertText(oneLine(issue.title ?? ''))}\n${issue.url}` : '';
  return renderPage(`# Pull request for ${opening.repo}${subject}`, parts);
}

function warningsOf({ cautions, review }: Preview): string[] {
  return review?.isIndependent ? cautions : [...cautions, review ? SELF_REVIEWED : UNREVIEWED];
}

function fateOf({ staysDraft }: Preview): string {
  return staysDraft ? STAYS_DRAFT : MARKED_READY;
}

function reviewOf({ review }: Preview): string {
  if (!review) return '';
  const { isIndependent, count, tried, findings } = review;
  const fixed = findings.filter((finding) => isSerious(finding) && wasFixed(finding));
  return joinBlocks(
    `${plural(count, 'review')}, the last by ${isIndependent ? 'a fresh subagent' : 'the main model'}.`,
    tried !== undefined && `It says that it tried this: ${inertText(oneLine(tried))}`,
    inertList(fixed.map(({ description }) => `Found and fixed: ${description}`)),
  );
}

/** A probe can print anything, so the person sees the program behind a figure. */
function quotedProbes({ probes, opening }: Preview): string {
  const isQuoted = (line: string): boolean => line.length >= MIN_QUOTED_LENGTH && opening.body.includes(line);
  const quoted = probes.filter(({ base, head }) =>
    [base, head].some((result) => result && splitLines(transcriptOf(result)).some((line) => isQuoted(line.trim()))),
  );
  return joinBlocks(...quoted.map(({ script }) => codeBlock(script, 'sh')));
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
  const checks = receipt.checks.map(
    ({ command, status, reason }) =>
      `${codeSpan(command)} ${STATUSES[status]}${reason ? `: ${inertText(oneLine(reason))}` : '.'}`,
  );
  const setUp = (receipt.failedSetUp ?? []).map((command) => `The set-up step ${codeSpan(command)} failed.`);
  const where = receipt.testedCommit
    ? `The tests ran on commit ${receipt.testedCommit.slice(0, 10)}. Only a changelog has changed since.`
    : `All of it ran on commit ${receipt.commit.slice(0, 10)}.`;
  return `${bullets([shown, ...checks, ...setUp])}\n\n${where}`;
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
  const range = estimate && `${percent(estimate.low)} to ${percent(estimate.high)}`;
  const trend = scores.length > 1 ? ` (by iteration: ${scores.map(({ final }) => final).join(', ')})` : '';
  const reservations = JUDGED.filter((name) => marks[name].mark < 9).map(
    (name) => `${name} ${marks[name].mark}/10: ${marks[name].reason}`,
  );
  return [
    `Readiness ${scores.at(-1)?.final} of 100${trend}${isSelfScored ? ', marked by the main model' : ''}.`,
    estimate
      ? `Chance of a merge ${percent(estimate.p)} (${range}), by past pull requests alone. Expect less as a newcomer.`
      : 'The project has no record with outsiders from which to estimate the chance of a merge.',
    ...(reservations.length > 0 ? ['', inertList(reservations)] : []),
  ].join('\n');
}

function postingOf(preview: Preview): string {
  const { opening, login, messages } = preview;
  const { branch, baseBranch, title, body, draft } = opening;
  return [
    `To ${codeSpan(branch)} in the fork of ${login}, with the diff above:`,
    ...messages.map((message) => codeBlock(message)),
    `Then a ${draft ? 'draft ' : ''}pull request against ${codeSpan(baseBranch)}:`,
    codeBlock(`${title}\n\n${body}`),
    ...(draft ? [fateOf(preview)] : []),
  ].join('\n\n');
}
