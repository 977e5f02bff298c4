// The spec folder. Git passes over it while the work goes on, so that ticking a box voids no receipt.

import { appendFileSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { checkoutOf, personOf } from '../contribution/context.ts';
import { git, tryGit } from '../git/git.ts';
import { commitOverlay } from '../git/overlay.ts';
import { digestOf } from '../lib/digest.ts';
import { Failure } from '../lib/errors.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { contribution, specFolder } from './facts.ts';
import { HARNESS_FILE } from './harness.ts';
import { specFiles } from './record-text.ts';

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

/**
 * The first of the folders that holds nothing yet, lies behind no link, and that git can be made to pass over: a
 * `.gitignore` outranks `info/exclude`.
 */
export async function claimSpecFolder(checkout: string, folders: string[]): Promise<string> {
  // Asking git finds the file that worktrees share.
  const exclude = resolve(checkout, await git(checkout, ['rev-parse', '--git-path', 'info/exclude']));
  for (const folder of folders) {
    if (!isPlainWay(checkout, folder) || lstatSync(join(checkout, folder), { throwIfNoEntry: false })) continue;
    mkdirSync(dirname(exclude), { recursive: true });
    appendFileSync(exclude, `\n/${folder}/\n`);
    if ((await tryGit(checkout, ['check-ignore', '--quiet', '--', `${folder}/contribution.md`])).ok) return folder;
  }
  throw new Failure(
    'refused',
    'The checkout has no place for the spec folder.',
    `Name another specDir in ${HARNESS_FILE}.`,
  );
}

/** Replaces the folder with these files. With none, it is gone. */
export function fillSpecFolder(checkout: string, folder: string, files: Record<string, string>): void {
  if (!isPlainWay(checkout, posix.dirname(folder))) {
    throw new Failure('refused', `${folder} now lies behind a link or a file.`, 'Remove that from the checkout.');
  }
  rmSync(join(checkout, folder), { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(checkout, folder), { recursive: true });
    writeFileSync(join(checkout, folder, name), text, { flag: 'wx' });
  }
}

function isPlainWay(checkout: string, folder: string): boolean {
  const names = folder.split('/');
  return names.every(
    (_, index) =>
      lstatSync(join(checkout, ...names.slice(0, index + 1)), { throwIfNoEntry: false })?.isDirectory() ?? true,
  );
}
