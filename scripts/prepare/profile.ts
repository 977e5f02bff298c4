import { checkoutOf, writerOf } from '../contribution/context.ts';
import { policy, profile } from '../contribution/facts.ts';
import { cloneRepo } from '../git/clone.ts';
import { seedCards } from '../lessons/seed.ts';
import { Failure } from '../lib/errors.ts';
import { demandOf } from '../policy/enforce.ts';
import { fetchOwnerDocuments, withOwnerDocuments } from '../policy/owner.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { seedAllowlist } from '../state/allowlist.ts';
import { readConfig } from '../state/config.ts';
import { requireEligible } from '../state/eligibility.ts';
import { writeState } from '../state/state.ts';
import { fetchConventions } from './conventions/conventions.ts';
import { inspectCheckout } from './inspect.ts';
import { inspected, keepInspection } from './inspection.ts';

export const hooks = {
  'check-eligibility': hook(checkEligibility),
  'clone-repo': hook(clone),
  'inspect-repo': hook(inspect),
  'learn-conventions': hook(learnConventions, { needs: [policy], gives: [profile] }),
};

function checkEligibility({ repo, run, now }: Step): HookResult {
  try {
    requireEligible(repo, now(), run.id);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // Until it is ended, a bare `start` comes back to this run.
    throw new Failure(error.kind, error.reason, `${error.fix} \`superhuman abort --run ${run.id}\` ends this run.`);
  }
  return pass();
}

async function clone(step: Step): Promise<HookResult> {
  step.progress(`Cloning ${step.repo}.`);
  await cloneRepo((await step.github()).remote(step.repo), checkoutOf(step));
  return pass();
}

async function inspect(step: Step): Promise<HookResult> {
  const { repo, now } = step;
  seedAllowlist(repo);
  const [inspection, owners] = await Promise.all([
    inspectCheckout(checkoutOf(step), { repo, now: now(), timeLimits: readConfig().timeLimits }),
    step.github().then((github) => fetchOwnerDocuments(github, repo)),
  ]);
  keepInspection(step, { ...inspection, documents: withOwnerDocuments(inspection.documents, owners) });
  return pass();
}

async function learnConventions(step: Step): Promise<HookResult> {
  const rules = policy.of(step);
  const chosen = inspected(step, 'ci_commands.json').local_runnable;
  const learned = await fetchConventions(await step.github(), step.repo, checkoutOf(step), {
    test_runner: chosen.find(({ category }) => category === 'unit')?.cmd ?? null,
    lint_commands: chosen.filter(({ category }) => category === 'lint').map(({ cmd }) => cmd),
    dco_required: demandOf(rules, 'dco') !== undefined,
    cla_required: demandOf(rules, 'cla') !== undefined,
  });
  const scan = inspected(step, 'repo_scan.json');
  learned.language ??= scan.languages?.[0] ?? null;
  profile.set(step, learned);
  writeState('repo_profile.json', learned, writerOf(step, 'repo-profiler'));
  seedCards({ ...writerOf(step, 'lesson-distiller'), scan, profile: learned });
  return pass();
}
