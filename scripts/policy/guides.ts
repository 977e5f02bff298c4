// The guides that a run goes by. They are kept apart from the checkout, which the run edits.
import { workspaceOf } from '../contribution/context.ts';
import { policy } from '../contribution/facts.ts';
import type { OwnerFile } from '../github/owner-files.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { readRunJson, writeRunFile } from '../state/run-files.ts';
import { documentsAt, type PolicyDocument } from './documents.ts';
import { versionOf } from './excerpts.ts';
import { ownerDocumentsAmong, withOwnerDocuments } from './owner.ts';
import { type Page, toPage } from './pages.ts';
import { isOwnersPath } from './paths.ts';

export const DOCUMENTS_FILE = 'policy-documents.json';

/** The commit from which the run's guides were taken. */
export const guidesCommit = fact<string>('guides_commit');

/** The repo's guides and templates, with its owner's. */
export function documentsOf(step: Step): PolicyDocument[] {
  return readRunJson(step.run.id, DOCUMENTS_FILE);
}

/** The same, with their traps withheld. */
export function guidesOf(step: Step): Page[] {
  return documentsOf(step).map(toPage);
}

/** Takes the guides of this commit, and the owner's of today, as the run's. Is its policy a reading of those? */
export async function haveGuidesBeenRead(step: Step, commit: string, ownerFiles: OwnerFile[]): Promise<boolean> {
  const { checkout, origin } = await workspaceOf(step);
  const own =
    commit === guidesCommit.find(step)
      ? documentsOf(step).filter(({ path }) => !isOwnersPath(path))
      : await documentsAt(checkout, origin, commit);
  const owners = ownerDocumentsAmong(ownerFiles, step.repo);
  writeRunFile(step.run.id, DOCUMENTS_FILE, JSON.stringify(withOwnerDocuments(own, owners)));
  guidesCommit.set(step, commit);
  return policy.find(step)?.digest === versionOf(guidesOf(step));
}
