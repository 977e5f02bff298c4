// Set-up, checks, proofs and probes run in a tree of their own. So no edit can reach them and they can harm none, and
// what they find holds for a fresh clone: the tree has a commit's files, and what its set-up and build make of them.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { venvOf } from '../../exec/sandbox/environment.ts';
import type { Workspace } from '../../exec/workspace.ts';
import { resetTo } from '../../git/branch.ts';
import { type Difference, differences } from '../../git/differences.ts';
import { refExists } from '../../git/git.ts';
import { digestOf } from '../../lib/digest.ts';
import { splitRepo } from '../../lib/repo.ts';
import { SECOND } from '../../lib/time.ts';
import { makePrivateDir, removeTree, replaceFile } from '../../state/disk.ts';
import { checkTreeDir } from '../../state/paths.ts';
import { withCheckTreeLock } from '../../state/run-lock.ts';
import { type AttemptOptions, attempt, notRun, type Ran } from '../attempt.ts';
import { type Check, checksAmong, isBuild } from '../check.ts';
import { type SetUp, type SetUpStep, setUp } from '../set-up.ts';
import * as files from './files.ts';
import { planSwap, type State, totalSeconds } from './swap.ts';

const FILE_CLOCK_TICK_MS = 20;

/** Waits until no other process uses the run's check tree. */
export function withCheckTree<T>(
  workspace: Workspace,
  commands: readonly Check[],
  work: (tree: CheckTree) => Promise<T>,
): Promise<T> {
  return withCheckTreeLock(workspace, () => work(new CheckTree(workspace, commands)));
}

export class CheckTree {
  readonly workspace: Workspace;
  /** Everything untracked that has been seen in it since it was opened. */
  readonly seen = new Set<string>();
  readonly #folder: string;
  readonly #recipe: string;
  #state: State | undefined;
  #scratch: string[] = [];
  /** Until then, it may hold what a killed command left. */
  #isTidy = false;

  constructor(
    readonly source: Workspace,
    readonly commands: readonly Check[],
  ) {
    const { origin: _, ...settings } = source;
    const tools = new Set(checksAmong(commands).map(({ cmd }) => cmd.split(' ')[0]));
    this.#recipe = digestOf([settings, commands.filter((step) => step.stage === 'setup' || isBuild(step)), [...tools]]);
    this.#folder = checkTreeDir(source.repo, source.run);
    const checkout = join(this.#folder, 'tree', splitRepo(source.repo).name);
    const borrowedObjects = [join(source.checkout, '.git/objects')];
    this.workspace = { ...source, checkout, cache: join(this.#folder, 'cache'), borrowedObjects };
    const stored = existsSync(this.#statePath) ? JSON.parse(readFileSync(this.#statePath, 'utf8')) : undefined;
    this.#state = stored?.recipe === this.#recipe && existsSync(checkout) ? stored : undefined;
  }

  /** Puts a commit in place, set up and built. Gives the builds that ran, of which only the last can be unfinished. */
  async put(commit: string): Promise<{ setUp: SetUp; builds: Ran[] }> {
    const state = await this.install(commit);
    return { setUp: state.setUp, builds: state.builds ?? (await this.#build(state)) };
  }

  /** Puts a commit in place and sets it up. */
  async install(commit: string): Promise<State> {
    const { checkout } = this.workspace;
    const state = this.#state;
    if (state?.commit === commit && this.#isTidy && !state.isDisturbed) return state;
    this.#isTidy = true;
    const changed = state && (await this.#differences(state.commit, commit));
    this.forget();
    if (!state || !changed) {
      removeTree(this.#folder);
      files.makeClone(this.source.checkout, makePrivateDir(checkout));
      await resetTo(this.workspace, commit);
      return this.#setUp({ commit });
    }
    const { next, dropsPackages, dropsCaches, needsSetUp } = planSwap(state, commit, changed);
    this.#state = next;
    const left = await this.#sweep();
    const isDropped = (path: string): boolean =>
      (dropsPackages && files.isInstalled(path)) || (dropsCaches && files.isBuildCache(checkout, path));
    files.remove(checkout, left.filter(isDropped));
    if (dropsPackages) removeTree(venvOf(this.workspace));
    // Some builds compare whole seconds, and would take a file swapped too soon for one that they have built.
    if (!next.builds && !left.every(files.isInstalled)) await setTimeout(SECOND);
    await resetTo(this.workspace, commit);
    return needsSetUp ? this.#setUp(next) : this.#save(next);
  }

  /** A build's result on a commit, or that of a check on what has been built. */
  async check(commit: string, check: Check, options?: AttemptOptions): Promise<Ran> {
    const { builds } = await this.put(commit);
    const built = builds[this.commands.filter(isBuild).indexOf(check)];
    const unfinished = builds.find(({ timedOut }) => timedOut);
    if (built || !unfinished) return built ?? this.run(check, options);
    return notRun(check.cmd, `\`${unfinished.command}\` did not finish first`);
  }

  /** Runs a check, and takes away what it left. */
  async run(check: Check, options?: AttemptOptions): Promise<Ran> {
    const ran = await this.#attempt(check, options);
    await this.#sweep();
    return ran;
  }

  /** Runs a step whose output stays until the end of the `scratch` that it is part of. */
  async prepare(check: Check): Promise<Ran> {
    const ran = await this.#attempt(check);
    this.#scratch = await files.untrackedIn(this.workspace.checkout);
    return ran;
  }

  /** For commands that are not the project's own, and so may change anything. Nothing is later taken on trust. */
  async scratch<T>(work: () => Promise<T>): Promise<T> {
    const { checkout } = this.workspace;
    const state = this.#state;
    const stamp = join(this.#folder, 'stamp');
    this.forget();
    writeFileSync(stamp, '');
    await setTimeout(FILE_CLOCK_TICK_MS);
    this.#state = state;
    try {
      return await work();
    } finally {
      this.#scratch = [];
      const packages = (await this.#sweep()).filter(files.isInstalled).map((path) => join(checkout, path));
      if (!state || (await files.hasChangedSince(stamp, [...packages, venvOf(this.workspace)]))) this.forget();
      else this.#save({ ...state, isDisturbed: true });
    }
  }

  /** Has the next commit start from nothing. A step that a kill would leave half done begins with this. */
  forget(): void {
    rmSync(this.#statePath, { force: true });
    this.#state = undefined;
  }

  get failedSetUp(): SetUpStep[] {
    return this.#state?.setUp.steps.filter(({ passed }) => !passed) ?? [];
  }

  async #differences(from: string, to: string): Promise<Difference[] | undefined> {
    if (from === to) return [];
    // A checkout that was cloned again lacks the commits that we made in the old one.
    const { checkout } = this.source;
    return (await refExists(checkout, `${from}^{commit}`)) ? differences(checkout, from, to) : undefined;
  }

  async #setUp(from: Partial<State> & Pick<State, 'commit'>): Promise<State> {
    const result = await setUp(this.workspace, this.commands);
    const rewrote = await files.undoRewrites(this.workspace);
    const isBuilt = files.among(from.built ?? []);
    const made = (await this.#untracked()).filter((path) => !files.isInstalled(path) && !isBuilt(path));
    return this.#save({ ...from, recipe: this.#recipe, setUp: result, rewrote, made, isDisturbed: false });
  }

  async #build(state: State): Promise<Ran[]> {
    const steps = this.commands.filter(isBuild);
    if (steps.length === 0) return this.#save({ ...state, built: [], builds: [] }).builds;
    this.#save({ ...state, built: undefined });
    const builds: Ran[] = [];
    const options = { usualSeconds: state.buildSeconds };
    for (const step of steps) {
      const first = await this.#attempt(step, options);
      const ran = first.timedOut && state.buildSeconds !== undefined ? await this.#attempt(step, options) : first;
      builds.push(ran);
      if (ran.timedOut) return this.#save({ ...state, built: undefined, builds }).builds;
    }
    const buildSeconds = Math.max(state.buildSeconds ?? 0, totalSeconds(builds));
    return this.#save({ ...state, built: await this.#untracked(), builds, buildSeconds }).builds;
  }

  async #attempt(check: Check, options?: AttemptOptions): Promise<Ran> {
    // After a failed set-up, what looks like progress is usually a tool that retries its downloads.
    const usualSeconds = options?.usualSeconds ?? (this.failedSetUp.length > 0 ? 0 : undefined);
    const { output: _, ...ran } = await attempt(this.workspace, check, { ...options, usualSeconds });
    return { ...ran, rewrote: await files.undoRewrites(this.workspace) };
  }

  /** Removes all that set-up and build did not make, and gives what is left. */
  async #sweep(): Promise<string[]> {
    const { checkout } = this.workspace;
    const { made = [], built = [] } = this.#state ?? {};
    const isOutput = files.among([...made, ...built, ...this.#scratch]);
    const stays = (path: string): boolean =>
      isOutput(path) || files.isInstalled(path) || files.isBuildCache(checkout, path);
    const paths = await this.#untracked();
    files.remove(
      checkout,
      paths.filter((path) => !stays(path)),
    );
    return paths.filter(stays);
  }

  async #untracked(): Promise<string[]> {
    const paths = await files.untrackedIn(this.workspace.checkout);
    for (const path of paths) this.seen.add(path);
    return paths;
  }

  #save<Saved extends State>(state: Saved): Saved {
    this.#state = state;
    replaceFile(this.#statePath, JSON.stringify(state));
    return state;
  }

  get #statePath(): string {
    return join(this.#folder, 'state.json');
  }
}
