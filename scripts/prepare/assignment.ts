// Some projects want a contributor to be assigned before any pull request.

import { issueNumberOf } from '../contribution/context.ts';
import { issue, policy, project } from '../contribution/facts.ts';
import type { Flow, Preview } from '../delivery/flow.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import { approveAndSend } from '../delivery/send.ts';
import { isInvited } from '../finder/issues/warnings.ts';
import { fetchIssue } from '../github/issue.ts';
import type { PostComment } from '../github/outbox/actions.ts';
import { codeBlock, codeSpan } from '../lib/markdown.ts';
import { ours, prose } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { citationOf, demandOf } from '../policy/enforce.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { readRunFile, runFilePath, writeRunFile } from '../state/run-files.ts';
import { isAssignedToUs } from './issue.ts';

const DRAFT = 'assignment-request.md';
const REQUEST = "I'd like to fix this, working with an AI agent (Claude Code). Could you assign it to me?";
const PATIENCE_DAYS = 30;

const askedAt = fact<string>('asked_for_assignment_at');

const ASSIGNMENT: Flow<[PostComment]> = {
  actions: (step) => {
    const body = readRunFile(step.run.id, DRAFT)?.trim() ?? '';
    return [{ kind: 'comment', key: 'assignment', repo: step.repo, number: issueNumberOf(step), body }];
  },
  preview: previewRequest,
  approver: () => 'person',
};

export const hooks = {
  'need-assignment': hook(needAssignment, { needs: [policy, issue], outcomes: ['done', 'unneeded'] }),
  'ask-for-assignment': hook(askForAssignment, {
    needs: [project, policy],
    gives: [askedAt],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'await-assignment': hook(awaitAssignment, { needs: [project, issue, askedAt], outcomes: ['done', 'stop'] }),
};

export function needsAssignment(step: Step): boolean {
  return demandOf(policy.of(step), 'assignment_first') !== undefined && !issue.of(step).isOurs;
}

function needAssignment(step: Step): HookResult<'unneeded'> {
  // With no issue yet, the one that is drafted asks for it.
  if (!needsAssignment(step) || !step.run.issue) return pass('unneeded');
  writeRunFile(step.run.id, DRAFT, demandOf(policy.of(step), 'own_words') ? '' : `${REQUEST}\n`);
  return pass();
}

function previewRequest(step: Step, [{ repo, number, body }]: [PostComment]): Preview {
  const rule = demandOf(policy.of(step), 'assignment_first');
  const { login } = project.of(step).viewer;
  return {
    reason: prose`The project wants contributors to be assigned before they send a pull request.`,
    summary: `Post this on ${repo}#${number}, as ${login}?\n${body}`,
    page: joinBlocks(
      '# Ask to be assigned',
      rule && `The rule: ${codeSpan(citationOf(rule))}`,
      `This is posted on ${step.run.issue?.url}, as you:`,
      codeBlock(body),
    ),
    draft: runFilePath(step.run.id, DRAFT),
    fault: body === '' && prose`The project wants to be asked first, in the person's own words.`,
  };
}

async function askForAssignment(step: Step): Promise<HookResult<PreflightOutcome>> {
  const sent = await approveAndSend(step, ASSIGNMENT);
  if (sent.is === 'held') return sent.result;
  if (sent.is === 'refused') throw sent.failure;
  askedAt.set(step, step.now().toISOString());
  return pass();
}

async function awaitAssignment(step: Step): Promise<HookResult<'stop'>> {
  const thread = await fetchIssue(await step.github(), step.repo, issueNumberOf(step));
  const giveUp = (why: string): HookResult<'stop'> =>
    stop(step, 'no_eligible_issue', ours(`Issue #${thread.number} ${why}.`));
  if (thread.state === 'closed') return giveUp('was closed');
  if (isAssignedToUs(step, thread)) {
    issue.of(step).isOurs = true;
    return pass();
  }
  if (thread.assignees.length > 0) return giveUp('was assigned to someone else');
  // A project that vouches instead of assigning says so in a comment. Only one that answers the request counts.
  const answers = thread.comments.filter(({ createdAt }) => createdAt >= askedAt.of(step));
  if (isInvited({ ...thread, body: '', labels: [], comments: answers })) return pass();
  if (elapsed(askedAt.of(step), step.now()) > PATIENCE_DAYS * DAY) {
    return giveUp(`was not assigned in ${PATIENCE_DAYS} days`);
  }
  const why = `You have asked to be assigned to #${thread.number}, and are not yet.`;
  return wait('maintainer', prose`The person has asked to be assigned to #${thread.number}, and is not yet.`, why);
}
