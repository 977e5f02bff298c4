// Exactly what would be published. An approval is bound to the digest of this.

import { checkoutOf } from '../contribution/context.ts';
import { description, policy, profile, work } from '../contribution/facts.ts';
import { commitOf } from '../git/git.ts';
import type { OpenPullRequest, Push } from '../github/outbox/actions.ts';
import { historyOf, wasRefused } from '../github/outbox/journal.ts';
import { disclosureFor } from '../policy/enforce.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { readRunFile } from '../state/run-files.ts';
import { isEdited } from './describe.ts';
import { DRAFT_FILE, parseDraft, withDisclosure } from './draft.ts';

export type Proposal = [Push, OpenPullRequest];

/** The proposal that was last handed to the outbox. */
export const sent = fact<Proposal>('sent');
export const draftsUnsupported = fact<true>('drafts_unsupported');

export async function proposalOf(step: Step): Promise<Proposal> {
  const { run, repo } = step;
  const { branch } = work.of(step);
  const { title, body } = parseDraft(readRunFile(run.id, DRAFT_FILE) ?? description.of(step).written);
  const disclosure = disclosureFor(policy.of(step), !goesUnattended(step));
  return [
    { kind: 'push', key: 'first', repo, branch, commit: await commitOf(checkoutOf(step)), rewrite: true },
    {
      kind: 'open-pull-request',
      key: 'first',
      repo,
      baseBranch: profile.of(step).default_branch,
      branch,
      title,
      body: withDisclosure(
        body.replace(disclosureFor(policy.of(step), false), () => disclosure),
        disclosure,
      ),
      draft: !draftsUnsupported.find(step),
    },
  ];
}

/** A text that was written to go out on the person's setting may have come to need their approval since. */
export function goesUnattended(step: Step): boolean {
  const isAllowed = description.of(step).isUnattended && readConfig().publish === 'auto';
  return isAllowed && !isEdited(step) && !draftsUnsupported.find(step);
}

/** A request to open it has gone out, and no refusal has come back. */
export function mayBeOpen(step: Step): boolean {
  const opening = sent.find(step)?.[1];
  return opening !== undefined && historyOf(step.run.id, opening).wasTried && !wasRefused(step.run.id, opening);
}
