import { workspaceOf, writerOf } from '../contribution/context.ts';
import { adopted, project, work } from '../contribution/facts.ts';
import { ownStart, ownWork } from '../contribution/own.ts';
import { baseOf, setBase, trackingRef } from '../delivery/base.ts';
import { createBranch } from '../git/branch.ts';
import { remoteGit } from '../git/remote.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { updateContribution } from '../state/lease.ts';

const MAX_SLUG_LENGTH = 40;

export const hooks = { 'start-branch': hook(startBranch, { needs: [project], gives: [work] }) };

async function startBranch(step: Step): Promise<HookResult> {
  if (adopted.find(step)) return pass();
  const { checkout, origin } = await workspaceOf(step);
  const own = ownWork.find(step);
  const { number, title = own?.subjects[0] ?? ownStart.find(step)?.about } = step.run.issue ?? {};
  const name = own?.branch ?? branchName(number, title ?? '');
  // Under a name that the person has used, a push could land on another of their pull requests.
  const branch = own || !number ? `${name}-${step.run.id.split('-').at(-1)}` : name;
  setBase(step, baseOf(step));
  const baseRef = trackingRef(baseOf(step).branch);
  await createBranch(checkout, origin, branch, own?.head ?? baseRef);
  // What the person had not committed is laid out as edits, and is committed once it has a message.
  if (own) await remoteGit(checkout, origin, ['read-tree', '--reset', '-u', own.snapshot]);
  work.set(step, { branch, baseRef });
  updateContribution(writerOf(step, 'opensource-contributor'), { branch });
  return pass();
}

/** Whole words only, as many as fit. */
function branchName(issue: number | undefined, title: string): string {
  const words =
    title
      .normalize('NFKD')
      .toLowerCase()
      .replace(/['’\p{M}]/gu, '')
      .match(/[a-z0-9]+/g) ?? [];
  const slug = `${words.join('-')}-`.slice(0, MAX_SLUG_LENGTH + 1).replace(/-?[a-z0-9]*$/, '');
  return `fix/${[issue, slug].filter(Boolean).join('-') || 'change'}`;
}
