// Whether to take an issue, be it named by the person or chosen by the model.

import { issue, policy, project, thread } from '../contribution/facts.ts';
import { triedIssues } from '../finder/history.ts';
import { isBugReport } from '../finder/issues/labels.ts';
import { type IssueContext, type IssueWarning, issueWarnings, type WarningCode } from '../finder/issues/warnings.ts';
import { canPush } from '../github/access.ts';
import { isSameLogin } from '../github/actor.ts';
import type { IssueThread } from '../github/issue.ts';
import { codeSpan } from '../lib/markdown.ts';
import { ours, prose, quote } from '../lib/prose.ts';
import { bullets } from '../lib/text.ts';
import { citationOf, demandOf, ruleAgainstIssue } from '../policy/enforce.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { acceptBlockers, blockers, noteBlockers } from './blockers.ts';
import { repoLimitReached } from './limits.ts';
import { keepThread } from './thread.ts';

/** No word of the person's makes these worth a pull request. */
const FINAL: WarningCode[] = ['closed', 'locked', 'own_pull_request'];
/** These tread on nobody's toes, so they are shown and not asked about. */
const MILD: WarningCode[] = ['too_new', 'tried', 'maintainers_own', 'docs_only'];

export const hooks = {
  'rule-out-issue': hook(ruleOut, { needs: [thread, project, policy], outcomes: ['done', 'stop'] }),
  'ask-about-warnings': hook(askAboutWarnings, { needs: [thread, project, policy] }),
  'adopt-issue': hook(adopt, { needs: [thread, project, policy], gives: [issue, blockers], drops: [thread] }),
};

export function issueContextOf(step: Step): IssueContext {
  return {
    viewer: project.of(step).viewer.login,
    tried: triedIssues(step.repo),
    reserveStarterIssues: demandOf(policy.of(step), 'no_ai_on_starter_issues') !== undefined,
    now: step.now(),
  };
}

export function isAssignedToUs(step: Step, { assignees }: IssueThread): boolean {
  return assignees.some((login) => isSameLogin(login, project.of(step).viewer.login));
}

function warningsOf(step: Step): IssueWarning[] {
  return issueWarnings(thread.of(step), issueContextOf(step));
}

/** Gives nothing where the project's limits leave room for one. */
export function refuseAnyPullRequest(step: Step): HookResult<'stop'> | undefined {
  const limit = demandOf(policy.of(step), 'pr_limit');
  if (limit && policy.of(step).max_open_prs === 0) {
    const words = quote(citationOf(limit));
    return stop(step, 'policy_refused', prose`${step.repo} allows no pull request to be opened.${words}`);
  }
  const full = repoLimitReached(project.of(step), policy.of(step));
  return full && stop(step, 'policy_refused', ours(full.message));
}

/** The person may have been invited, so this is asked about. */
export function warningsForOutsiders(step: Step): string[] {
  const rule = !canPush(project.of(step).viewerPermission) && demandOf(policy.of(step), 'closed_to_outsiders');
  return rule ? [`The project takes no pull requests from outside: ${codeSpan(citationOf(rule))}`] : [];
}

function ruleOut(step: Step): HookResult<'stop'> {
  const { number, labels, stateReason, state } = thread.of(step);
  const warnings = warningsOf(step);
  const refusal = refuseAnyPullRequest(step);
  if (refusal) return refusal;
  const rule = ruleAgainstIssue(policy.of(step), labels);
  if (rule || warnings.some(({ code }) => code === 'reserved_starter')) {
    const words = rule && quote(citationOf(rule));
    return stop(
      step,
      'policy_refused',
      prose`${step.repo} keeps issues like #${number} for people without AI.${words}`,
    );
  }
  const final = warnings.find(({ code }) => FINAL.includes(code));
  if (!final) return pass();
  const outcome = state === 'closed' && stateReason === 'COMPLETED' ? 'already_fixed' : 'no_eligible_issue';
  return stop(step, outcome, prose`Issue #${number} cannot be taken. ${ours(final.reason)}`);
}

function askAboutWarnings(step: Step): HookResult {
  const { number, title, url } = thread.of(step);
  const reasons = warningsOf(step).flatMap(({ code, reason }) => (MILD.includes(code) ? [] : [reason]));
  reasons.push(...warningsForOutsiders(step));
  const subject = { number, reasons };
  if (reasons.length === 0 || approvalOf(step, subject)) return pass();
  const summary = `Work on ${step.repo}#${number} all the same?\n${bullets(reasons)}`;
  return askPerson(step, {
    subject,
    reason: prose`A pull request for this issue may well be unwanted.`,
    summary,
    preview: `# ${codeSpan(title)}\n\n${summary}\n\nRead the thread first: ${url}`,
  });
}

function adopt(step: Step): HookResult {
  const adopted = thread.of(step);
  const warnings = warningsOf(step).map(({ reason }) => reason);
  issue.set(step, { isBug: isBugReport(adopted), isOurs: isAssignedToUs(step, adopted), warnings });
  noteBlockers(step, adopted);
  acceptBlockers(step);
  keepThread(step, adopted);
  thread.clear(step);
  return pass();
}
