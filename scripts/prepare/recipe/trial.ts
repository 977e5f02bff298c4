// Trying a recipe: set-up and the baseline. The first trial runs in the background, while the model works.
import { join } from 'node:path';
import { type Baseline, setUpCheckout, takeBaseline, whyTestsCannotRun } from '../../checks/checks.ts';
import { changeOf, checkoutOf, workspaceOf } from '../../contribution/context.ts';
import { baseline, commands, issue, omissions, policy, project, provisions, work } from '../../contribution/facts.ts';
import { planFirst } from '../../contribution/steering.ts';
import { baseOf, trackingRef } from '../../delivery/base.ts';
import { isAncestor } from '../../git/git.ts';
import { digestOf } from '../../lib/digest.ts';
import { prose, quoteCode } from '../../lib/prose.ts';
import { clipMiddle, joinBlocks } from '../../lib/text.ts';
import { block, type HookResult, hook, pass, type Step } from '../../runtime/hook.ts';
import { runDir } from '../../state/paths.ts';
import { readRunFile, writeRunFile } from '../../state/run-files.ts';
import { withSlowLock } from '../../state/run-lock.ts';
import { needsAssignment } from '../assignment.ts';
import { HOW_TO_REPAIR, MAX_OBSTACLE_LENGTH } from './briefs.ts';
import { keepRecipe } from './kept.ts';
import { obstacle, recipe } from './recipe.ts';

/** How the background job hands its result over, since it may not write the run's record. */
const TRIAL_FILE = 'trial.json';
const MAX_FAILURES_SHOWN = 3;

const needs = [commands, work, project];

export const hooks = {
  'start-trial': hook(startTrial, { needs: [...needs, policy, issue] }),
  'try-recipe': hook(tryRecipe, { needs, gives: [baseline] }),
  'await-baseline': hook(awaitBaseline, { needs, gives: [baseline], outcomes: ['done', 'untested'] }),
};

export const jobs = { trial: runTrial };

/** Nobody is asked for an assignment, or to look at a plan, before it is known that the tests run. */
async function startTrial(step: Step): Promise<HookResult> {
  if (needsAssignment(step) || planFirst.find(step)) return tryRecipe(step);
  step.save();
  step.startJob('trial');
  return pass();
}

async function runTrial(step: Step): Promise<void> {
  await exclusively(step, async () => {
    const { base } = await changeOf(step);
    // The run may have got here first.
    if (readRunFile(step.run.id, TRIAL_FILE) === undefined) await measure(step, base);
  });
}

async function tryRecipe(step: Step): Promise<HookResult> {
  const { base } = await changeOf(step);
  const failure = await adopt(step, await exclusively(step, () => measure(step, base)));
  if (failure === undefined) return pass();
  return block(prose`No test passed:${quoteCode(failure, MAX_OBSTACLE_LENGTH)}\n${HOW_TO_REPAIR}`);
}

/** Takes the baseline itself where the job has died. */
async function awaitBaseline(step: Step): Promise<HookResult<'untested'>> {
  if (baseline.find(step)) return pass();
  const { base } = await changeOf(step);
  const found = await exclusively(step, async () => {
    const { key, measured } = JSON.parse(readRunFile(step.run.id, TRIAL_FILE) ?? '{}');
    return key === keyOf(step, base) ? (measured as Baseline) : measure(step, base);
  });
  const failure = await adopt(step, found);
  if (failure === undefined) return pass();
  obstacle.set(step, failure);
  return pass('untested');
}

function exclusively<T>({ run, progress }: Step, work: () => Promise<T>): Promise<T> {
  return withSlowLock(join(runDir(run.id), 'trial-lock'), work, () => progress('Waiting for the baseline.'));
}

function keyOf(step: Step, base: string): string {
  return digestOf([base, commands.of(step), provisions.find(step)]);
}

/** The checkout comes first, since the model will soon want to run its test. */
async function measure(step: Step, base: string): Promise<Baseline> {
  const workspace = await workspaceOf(step);
  await setUpCheckout(workspace, commands.of(step), base);
  const measured = await takeBaseline(workspace, commands.of(step), base);
  writeRunFile(step.run.id, TRIAL_FILE, JSON.stringify({ key: keyOf(step, base), measured }));
  return measured;
}

/** Gives what went wrong, if no test passed. Outside text. */
async function adopt(step: Step, measured: Baseline): Promise<string | undefined> {
  const why = whyTestsCannotRun(measured);
  if (why !== undefined) return joinBlocks(why, ...failuresOf(measured));
  baseline.set(step, measured);
  obstacle.clear(step);
  const inUse = recipe.find(step);
  if (!inUse) return undefined;
  inUse.hasWorked = true;
  const left_out = [...new Set([...(inUse.steps.left_out ?? []), ...inUse.dropped])];
  const unable = measured.checks.flatMap(({ command, obstacle }) =>
    obstacle ? `${command}, which cannot run here` : [],
  );
  omissions.set(step, [...left_out, ...unable]);
  // What was written for a stranger's pull request must not serve for the repo.
  const trunk = trackingRef(baseOf(step).branch);
  if (await isAncestor(checkoutOf(step), measured.commit, trunk)) await keepRecipe(step, { ...inUse.steps, left_out });
  return undefined;
}

/** In the order in which they ran, since the first is the likeliest cause. A linter cannot keep tests from running. */
function failuresOf({ setUp, checks }: Baseline): string[] {
  const steps = [...setUp.steps, ...checks.filter(({ category }) => category !== 'lint')];
  const failed = steps.filter(({ excerpt }) => excerpt).slice(0, MAX_FAILURES_SHOWN);
  const room = Math.floor(MAX_OBSTACLE_LENGTH / (failed.length + 1));
  return failed.map(({ command, excerpt = '', log }) =>
    [`$ ${command}`, clipMiddle(excerpt, room), ...(log ? [`All of it: ${log}`] : [])].join('\n'),
  );
}
