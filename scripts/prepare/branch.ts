import { issueNumberOf, workspaceOf, writerOf } from '../contribution/context.ts';
import { adopted, project, work } from '../contribution/facts.ts';
import { baseOf, setBase, trackingRef } from '../delivery/base.ts';
import { createBranch } from '../git/branch.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { updateContribution } from '../state/lease.ts';

const MAX_SLUG_LENGTH = 40;

export const hooks = { 'start-branch': hook(startBranch, { needs: [project], gives: [work] }) };

async function startBranch(step: Step): Promise<HookResult> {
  if (adopted.find(step)) return pass();
  const workspace = await workspaceOf(step);
  const branch = branchName(issueNumberOf(step), step.run.issue?.title ?? '');
  setBase(step, baseOf(step));
  const baseRef = trackingRef(baseOf(step).branch);
  await createBranch(workspace.checkout, workspace.origin, branch, baseRef);
  work.set(step, { branch, baseRef });
  updateContribution(writerOf(step, 'opensource-contributor'), { branch });
  return pass();
}

/** Whole words only, as many as fit. */
function branchName(issue: number, title: string): string {
  const words =
    title
      .normalize('NFKD')
      .toLowerCase()
      .replace(/['’\p{M}]/gu, '')
      .match(/[a-z0-9]+/g) ?? [];
  const slug = `${words.join('-')}-`.slice(0, MAX_SLUG_LENGTH + 1).replace(/-?[a-z0-9]*$/, '');
  return slug === '' ? `fix/${issue}` : `fix/${issue}-${slug}`;
}
