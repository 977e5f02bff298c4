// What the project has committed since the work began. A run can wait for its person for weeks.

import { changeOf, workspaceOf } from '../contribution/context.ts';
import { profile } from '../contribution/facts.ts';
import { fetchBranch } from '../git/clone.ts';
import { git, splitNul } from '../git/git.ts';
import { remoteGit } from '../git/remote.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { codeSpan } from '../lib/markdown.ts';
import { isPolicyPath } from '../policy/paths.ts';
import { documentsOf } from '../policy/reading.ts';
import { type PolicyScan, scanPolicy } from '../policy/scan.ts';
import type { Step } from '../runtime/hook.ts';

export interface Upstream {
  /** Code's reading of the rules as they are now, if their files have changed. */
  rules?: PolicyScan;
  /** Those of the blockers that are about the rules. */
  ruleChanges: string[];
  blockers: string[];
}

/** `since` is for a run whose change does not stand on the commit at which the rules were read. */
export async function readUpstream(step: Step, since?: string): Promise<Upstream> {
  const { checkout, origin } = await workspaceOf(step);
  const tip = await fetchBranch(checkout, origin, profile.of(step).default_branch);
  const { base: start, files } = await changeOf(step);
  const base = since ?? start;
  if (tip === base) return { ruleChanges: [], blockers: [] };
  // Submodules and deleted files have no text to read.
  const listing = ['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--ignore-submodules', '--diff-filter=d'];
  const written = splitNul(await git(checkout, [...listing, base, tip, '--']));

  const before = documentsOf(step);
  const guides = written.filter((path) => isPolicyPath(path) || before.some((document) => document.path === path));
  const after = before.filter(({ path }) => !guides.includes(path));
  for (const path of guides) {
    after.push({ path, text: await remoteGit(checkout, origin, ['cat-file', 'blob', `${tip}:${path}`]) });
  }
  const rules = guides.length > 0 ? scanPolicy(after) : undefined;
  const reworded = rules ? pathsWithNewRules(rules, scanPolicy(before)) : [];
  const shared = files
    .map(({ path, oldPath = path }) => oldPath)
    .filter((path) => written.includes(path) && !isDocPath(path) && !isTestPath(path));
  const ruleChanges = reworded.map(
    (path) => `The project has changed its rules in ${codeSpan(path)}, and the run follows the old ones.`,
  );
  return {
    rules,
    ruleChanges,
    blockers: [
      ...ruleChanges,
      ...shared.map((path) => `The project has changed ${codeSpan(path)} too, so the fix may conflict or be needless.`),
    ],
  };
}

function pathsWithNewRules(now: PolicyScan, before: PolicyScan): string[] {
  const known = new Set(before.passages.map(({ text }) => text.trim()));
  return [...new Set(now.passages.flatMap(({ path, text }) => (known.has(text.trim()) ? [] : path)))];
}
