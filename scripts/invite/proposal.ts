// Exactly what a delivery would send.

import { withTrailers } from '../build/commit.ts';
import { issueNumberOf, personOf } from '../contribution/context.ts';
import { policy, profile, project, statement, work } from '../contribution/facts.ts';
import { baseOf } from '../delivery/base.ts';
import type { Change } from '../git/change.ts';
import { canPush } from '../github/access.ts';
import type { OpenPullRequest, Push } from '../github/outbox/actions.ts';
import { joinBlocks, oneLine } from '../lib/text.ts';
import { disclosureFor } from '../policy/enforce.ts';
import { guidesOf } from '../policy/guides.ts';
import { closingLine, composeBody, wantsOwnWords } from '../publish/body.ts';
import { DRAFT_FILE, parseDraft, printDraft, withDisclosure } from '../publish/draft.ts';
import { type Template, templatesAmong } from '../publish/template/template.ts';
import type { Step } from '../runtime/hook.ts';
import { readRunFile, writeRunFile } from '../state/run-files.ts';
import { contribution, harness, head } from './facts.ts';
import { resultsOf } from './record.ts';
import { criteriaOf, inline, publicGoal } from './record-text.ts';
import { commitSpecFiles } from './spec-files.ts';

export interface Proposal {
  actions: [Push] | [Push, OpenPullRequest];
  /** What the repo's template says in the operator's name. */
  declarations: string[];
}

/** `approver` is the login of whoever saw the change, if anybody did. */
export async function proposalOf(step: Step, change: Change, approver: string | undefined): Promise<Proposal> {
  const { repo } = step;
  const { branch } = work.of(step);
  const joinedHead = head.find(step);
  const push = { kind: 'push', key: 'delivery', repo, commit: await commitToSend(step, change) } as const;
  if (joinedHead?.repo && joinedHead.isWritable) {
    return {
      actions: [{ ...push, branch: joinedHead.branch, onto: joinedHead.repo, from: work.of(step).baseRef }],
      declarations: [],
    };
  }
  const { declarations, ...words } = wordsOf(step, change, approver);
  const target = {
    repo: joinedHead?.repo ?? repo,
    baseBranch: joinedHead?.branch ?? baseOf(step).branch,
  };
  const source = { branch, ...homeOf(step) };
  const opening = { kind: 'open-pull-request', key: 'delivery', ...target, ...source, ...words, draft: false } as const;
  return { actions: [{ ...push, ...source }, opening], declarations };
}

/** With write access our branches need no fork. A stranger's commits stay out all the same: CI would trust them. */
export function homeOf(step: Step): { inRepo?: true } {
  const isForeign = (head.find(step)?.repo ?? step.repo) !== step.repo;
  return canPush(project.of(step).viewerPermission) && !isForeign ? { inRepo: true } : {};
}

async function commitToSend(step: Step, change: Change): Promise<string> {
  if (!harness.of(step).isAdopted) return change.head;
  const subject = profile.of(step).commit_convention === 'conventional' ? 'docs: record' : 'Record';
  const message = withTrailers(step, await personOf(step), `${subject} the plan and its results`);
  return commitSpecFiles(step, change.head, message);
}

/** A pull request into somebody's branch is for them, and the project's template is for the project. */
export function templatesOf(step: Step): Template[] {
  return head.find(step) ? [] : templatesAmong(guidesOf(step));
}

function wordsOf(
  step: Step,
  change: Change,
  approver: string | undefined,
): { title: string; body: string; declarations: string[] } {
  const { run } = step;
  const record = contribution.of(step);
  const { briefing } = resultsOf(record);
  const headline = record.headline ?? statement.of(step);
  const disclosure = disclosureFor(policy.of(step), approver !== undefined, approver);
  const { body, declarations } = composeBody(step, change, {
    templates: templatesOf(step),
    filling: briefing ?? {},
    summary: joinBlocks(
      inline(briefing?.summary ?? headline.body ?? publicGoal(record).statement),
      `The success criteria, as [set by ${record.goal.by}](${record.goal.url}):`,
      criteriaOf(record).replace(/^- \[.\]/gm, '-'),
    ),
    closing: closingOf(step),
    disclosure,
  });
  const composed = { title: oneLine(briefing?.title ?? headline.subject), body };
  if (!wantsOwnWords(step)) return { ...composed, declarations };

  const draft = readRunFile(run.id, DRAFT_FILE);
  if (draft === undefined) writeRunFile(run.id, DRAFT_FILE, printDraft(composed));
  const written = draft === undefined ? composed : parseDraft(draft);
  return { title: written.title, body: withDisclosure(written.body, disclosure), declarations };
}

/** A pull request into somebody's branch may stand in their fork, where a bare number means something else. */
function closingOf(step: Step): string {
  const number = issueNumberOf(step);
  if (head.find(step)) return `Refs ${step.repo}#${number}`;
  return contribution.of(step).results?.briefing?.closes ? closingLine(step, number) : `Refs #${number}`;
}
