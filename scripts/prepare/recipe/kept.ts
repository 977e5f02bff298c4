// A recipe that worked is kept for the repo, and serves until the files that it was written from change.

import picomatch from 'picomatch';
import type { RepoScan } from '../../../schemas/types/repo_scan.ts';
import { checkoutOf, writerOf } from '../../contribution/context.ts';
import { git, splitNul } from '../../git/git.ts';
import { fromLanguages, LOCK_FILES } from '../../languages/languages.ts';
import { words } from '../../languages/syntax.ts';
import { digestOf } from '../../lib/digest.ts';
import { schemaFaults } from '../../lib/schema.ts';
import type { Step } from '../../runtime/hook.ts';
import { readRunJson } from '../../state/run-files.ts';
import { readState, writeState } from '../../state/state.ts';
import { inspected } from '../inspection.ts';
import type { Recipe } from './recipe.ts';

const OF_ANY_LANGUAGE = words(`.github/workflows/* {,.github/}contributing* {gnu,}makefile justfile taskfile.y*ml
  .tool-versions {.,}mise.toml .pre-commit-config.yaml`);
const OF_EACH_LANGUAGE = fromLanguages(({ manifests = [], versionFiles = [] }) => [...manifests, ...versionFiles]);

/** Whether a recipe is written from this file. */
export const isInput = picomatch([...OF_ANY_LANGUAGE, ...OF_EACH_LANGUAGE], { dot: true, nocase: true });

export interface Kept {
  steps: Recipe;
  isCurrent: boolean;
}

export async function keptRecipe(step: Step): Promise<Kept | undefined> {
  const kept = readState('ci_commands.json', { repo: step.repo })?.recipe;
  if (!kept || schemaFaults('answers/commands', kept.steps).length > 0) return undefined;
  return { steps: kept.steps as Recipe, isCurrent: kept.inputs === (await inputsDigest(step)) };
}

export async function keepRecipe(step: Step, steps: Recipe): Promise<void> {
  const recipe = { inputs: await inputsDigest(step), steps };
  writeState('ci_commands.json', { ...inspected(step, 'ci_commands.json'), recipe }, writerOf(step, 'repo-profiler'));
}

/** Of the commit that was inspected, which no edit of the run's can change. A lock file counts only by its name. */
async function inputsDigest(step: Step): Promise<string> {
  const { head_sha } = readRunJson<RepoScan>(step.run.id, 'repo_scan.json');
  const listing = await git(checkoutOf(step), ['ls-tree', '-z', head_sha, '--', '.', '.github/', '.github/workflows/']);
  const inputs = splitNul(listing).flatMap((entry) => {
    const path = entry.slice(entry.indexOf('\t') + 1);
    if (LOCK_FILES.has(path)) return path;
    return isInput(path) ? entry : [];
  });
  return digestOf(inputs);
}
