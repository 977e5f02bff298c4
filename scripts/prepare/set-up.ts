import { type SetUp, setUpCheckout, takeBaseline, whyTestsCannotRun } from '../checks/checks.ts';
import { issueNumberOf, workspaceOf, writerOf } from '../contribution/context.ts';
import { baseline, commands, profile, work } from '../contribution/facts.ts';
import { createBranch } from '../git/branch.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { updateContribution } from '../state/lease.ts';
import { cannotTest, obstacle } from './commands.ts';

const MAX_SLUG_LENGTH = 40;

const installed = fact<SetUp>('set_up');

export const hooks = {
  'start-branch': hook(startBranch, { needs: [profile], gives: [work] }),
  'set-up': hook(install, { needs: [commands], gives: [installed] }),
  'take-baseline': hook(measureBase, { needs: [commands], gives: [baseline] }),
  'require-tests': hook(requireTests, { needs: [baseline], outcomes: ['done', 'untested', 'stop'] }),
};

async function startBranch(step: Step): Promise<HookResult> {
  const workspace = await workspaceOf(step);
  const branch = branchName(issueNumberOf(step), step.run.issue?.title ?? '');
  const baseRef = `refs/remotes/origin/${profile.of(step).default_branch}`;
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

async function install(step: Step): Promise<HookResult> {
  installed.set(step, await setUpCheckout(await workspaceOf(step), commands.of(step)));
  return pass();
}

async function measureBase(step: Step): Promise<HookResult> {
  const workspace = await workspaceOf(step);
  baseline.set(step, await takeBaseline(workspace, commands.of(step)));
  return pass();
}

/** CI's way of testing often needs more than a laptop has, so the model gets one chance to name a plainer one. */
function requireTests(step: Step): HookResult<'untested' | 'stop'> {
  const why = whyTestsCannotRun(baseline.of(step));
  if (why === undefined) return pass();
  if (obstacle.find(step)) return cannotTest(step, why);
  obstacle.set(step, why);
  return pass('untested');
}
