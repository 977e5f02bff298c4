// Exactly what would be published.

import { checkoutOf } from '../contribution/context.ts';
import { description, work } from '../contribution/facts.ts';
import { baseOf } from '../delivery/base.ts';
import { commitOf } from '../git/git.ts';
import type { Approver, OpenPullRequest, Push } from '../github/outbox/actions.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { readRunFile } from '../state/run-files.ts';
import { disclosureOf, isEdited } from './describe.ts';
import { DRAFT_FILE, parseDraft, withDisclosure } from './draft.ts';

export type Proposal = [Push, OpenPullRequest];

export const draftsUnsupported = fact<true>('drafts_unsupported');

export async function proposalOf(step: Step, approver: Approver): Promise<Proposal> {
  const { run, repo } = step;
  const { branch } = work.of(step);
  const { title, body } = parseDraft(readRunFile(run.id, DRAFT_FILE) ?? description.of(step).written);
  const disclosure = disclosureOf(step, approver === 'person');
  return [
    { kind: 'push', key: 'first', repo, branch, commit: await commitOf(checkoutOf(step)), rewrite: true },
    {
      kind: 'open-pull-request',
      key: 'first',
      repo,
      baseBranch: baseOf(step).branch,
      branch,
      title,
      body: withDisclosure(
        body.replace(disclosureOf(step, false), () => disclosure),
        disclosure,
      ),
      draft: !draftsUnsupported.find(step),
    },
  ];
}

/** A text that was written to go out on the person's setting may have come to need their approval since. */
export function approverOf(step: Step): Approver {
  const isAllowed = description.of(step).isUnattended && readConfig().publish === 'auto';
  return isAllowed && !isEdited(step) && !draftsUnsupported.find(step) ? 'setting' : 'person';
}
