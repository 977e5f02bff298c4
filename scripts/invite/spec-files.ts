// The spec folder. Git passes over it while the work goes on, so that ticking a box voids no receipt.

import { checkoutOf, personOf } from '../contribution/context.ts';
import { commitOverlay } from '../git/overlay.ts';
import { digestOf } from '../lib/digest.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { specFiles } from './artifact.ts';
import { contribution, specFolder } from './facts.ts';
import { fillSpecFolder } from './harness.ts';

/** Commits by the digest of what they hold, since making one again would give it another id. */
const specCommits = fact<Record<string, string>>('spec_commits');

export function writeSpecFiles(step: Step): void {
  fillSpecFolder(checkoutOf(step), specFolder.of(step), filesOf(step));
}

/** A linter would take our files for the project's. */
export function removeSpecFiles(step: Step): void {
  fillSpecFolder(checkoutOf(step), specFolder.of(step), {});
}

/** For a repo that keeps these files in its history: a commit on top of `parent` that adds nothing else. */
export async function commitSpecFiles(step: Step, parent: string, message: string): Promise<string> {
  const files = filesOf(step);
  const key = digestOf([parent, message, files]);
  const known = specCommits.find(step)?.[key];
  if (known) return known;
  writeSpecFiles(step);
  const paths = Object.keys(files).map((name) => `${specFolder.of(step)}/${name}`);
  const commit = await commitOverlay(checkoutOf(step), { parent, paths, message, identity: await personOf(step) });
  specCommits.set(step, { ...specCommits.find(step), [key]: commit });
  step.save();
  return commit;
}

function filesOf(step: Step): Record<string, string> {
  const files = Object.entries(specFiles(contribution.of(step)));
  return Object.fromEntries(files.map(([name, text]) => [name, text.replaceAll(`${checkoutOf(step)}/`, '')]));
}
