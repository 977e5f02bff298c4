import { type Command, InvalidArgumentError } from 'commander';
import type { Run } from '../../../schemas/types/run.ts';
import { plan } from '../../contribution/facts.ts';
import type { OwnStart } from '../../contribution/own.ts';
import { hint, MAX_HINT_LENGTH, planFirst } from '../../contribution/steering.ts';
import { inboxNotice } from '../../follow/notice.ts';
import { Failure } from '../../lib/errors.ts';
import { parseTarget } from '../../lib/repo.ts';
import { nameBase, requireBranch } from '../../prepare/base.ts';
import { contributions } from '../../prepare/limits.ts';
import { findWishes, NO_WORK, reserveRun, type Wish } from '../../prepare/start.ts';
import type { Move } from '../../runtime/moves.ts';
import { stepOf } from '../../runtime/walk.ts';
import { isDrivenElsewhere } from '../../state/runs.ts';
import { addDefaultsFlag, type DefaultsOption, requirePreferences } from '../finder/options.ts';
import { progress } from '../io.ts';
import { driveAndReport } from '../runs/driving.ts';
import { addDriverFlags, type RunOptions } from '../runs/options.ts';
import { addOwnFlags, ownStartOf } from '../runs/own.ts';
import { runtime } from '../runs/runtime.ts';

type Options = RunOptions & DefaultsOption & OwnStart & { hint?: string; planFirst?: boolean; base?: string };

export function define(command: Command): void {
  addOwnFlags(addDefaultsFlag(addDriverFlags(command)))
    .description('Begin a contribution, or resume the unfinished one, and print its brief')
    .argument(
      '[target]',
      'owner/name, owner/name#NUMBER or a URL, also of your own pull request; without one, your preferences choose',
    )
    .option('--hint <text>', 'what you know or want, for the model that plans and builds', parseHint)
    .option('--plan-first', 'approve the plan before anything is built')
    .option('--base <branch>', 'the branch to open the pull request against')
    .action(async (target: string | undefined, options: Options) => {
      if (options.base !== undefined) await requireBase(target, options.base);
      const named = target?.trim() ? parseTarget(target) : undefined;
      const brings = await ownStartOf(named, options);
      const run = await (named ? runFor({ ...named, brings }) : runWithoutTarget(options));
      await driveAndReport(run.id, options, { move: steering(options), isNew: true });
    });
}

function parseHint(text: string): string {
  if (text.length <= MAX_HINT_LENGTH) return text.trim();
  throw new InvalidArgumentError(`A hint has at most ${MAX_HINT_LENGTH} characters.`);
}

async function requireBase(target: string | undefined, branch: string): Promise<void> {
  if (!target?.trim()) throw new Failure('bad-input', '--base needs a repo.', 'Name the repo or the issue too.');
  await requireBranch(await runtime.github(), parseTarget(target).repo, branch);
}

/** A run that is resumed is steered too. */
function steering(options: Options): Move | undefined {
  if (!options.hint && !options.planFirst && !options.base) return undefined;
  return (walk) => {
    if (options.base) nameBase(stepOf(walk), options.base);
    if (options.hint) hint.set(walk, options.hint);
    if (!options.planFirst || planFirst.find(walk)) return;
    if (plan.find(walk)) progress('This run is past its plan, so --plan-first comes too late.');
    else planFirst.set(walk, true);
  };
}

async function runWithoutTarget(options: Options): Promise<Run> {
  const notice = inboxNotice(runtime.now());
  if (notice) progress(`Tell the person this first: ${notice}`);
  return contributions().find(isWaitingForUs) ?? runFor(await findWork(options));
}

async function runFor(wish: Wish): Promise<Run> {
  const { run, isNew } = await reserveRun(wish, runtime);
  if (isNew || !isAnothersRun(run)) return run;
  throw new Failure(
    'held',
    `Run ${run.id} is at work on ${run.repo} in another session.`,
    `If that session is gone, take the run over with \`superhuman next --run ${run.id}\`.`,
  );
}

function isWaitingForUs(run: Run): boolean {
  // An open pull request that is parked belongs to the inbox.
  const isOurMove = run.waiting?.on !== 'maintainer' && !(run.waiting && run.pull_request);
  return isOurMove && !isAnothersRun(run);
}

/** It began after this command did, or a Claude Code other than ours is driving it. */
function isAnothersRun(run: Run): boolean {
  return Date.parse(run.created_at) >= performance.timeOrigin || isDrivenElsewhere(run);
}

async function findWork(options: Options): Promise<Wish> {
  requirePreferences(options, 'start');
  const [best] = await findWishes(runtime);
  if (best) return { ...best, movesOn: true };
  throw NO_WORK;
}
