import { assessment, omissions, plan } from '../contribution/facts.ts';
import { authorship } from '../contribution/own.ts';
import { type Change, changedPaths, touchedPaths } from '../git/change.ts';
import { codeSpan, inertText } from '../lib/markdown.ts';
import { oneLine } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';

const WORKFLOW = /^\.github\/(?:workflows|actions)\//i;

export function workflowsIn(change: Pick<Change, 'files'>): string[] {
  return touchedPaths(change).filter((path) => WORKFLOW.test(path));
}

/**
 * What a person must see before a change goes out, whatever their `publish` setting. `published` are the files that its
 * pull request changes already.
 */
export function cautionsOf(step: Step, change: Change, published: string[] = []): string[] {
  const planned = new Set(plan.find(step)?.files.map(({ path }) => path));
  const naming = (what: string, paths: string[]): string[] =>
    paths.length > 0 ? [`It changes ${what}: ${paths.map(codeSpan).join(', ')}.`] : [];
  const unplanned = changedPaths(change).filter((path) => !planned.has(path) && !published.includes(path));
  const own = authorship.find(step);
  const assessed = assessment.find(step);
  return [
    ...(assessed?.commit === change.head ? assessed.reservations : []),
    ...(own && !step.run.pull_request ? [own.caution] : []),
    ...(omissions.find(step) ?? []).map((omission) => `Its checks leave out: ${inertText(oneLine(omission))}`),
    ...naming("the project's workflows", workflowsIn(change)),
    ...naming('files that the plan does not name', unplanned),
  ];
}
