// Takes away what ended runs have left: their clones, logs and files, and the caches that no other run needs.

import { existsSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, toFailure } from '../../lib/errors.ts';
import { makePrivateDir, namesIn, removeTree, replaceFile } from '../../state/disk.ts';
import { type Cutoff, isOver, withSpentRecords } from '../../state/housekeeping.ts';
import { withLock } from '../../state/lock.ts';
import { archiveDir, cacheDir, checkoutDir, clonesDir, runDir, runtimesDir, stateRoot } from '../../state/paths.ts';
import { examine } from '../../state/read.ts';
import { runLockHolder } from '../../state/run-lock.ts';
import { allRuns, readRun, repoOf } from '../../state/runs.ts';
import { rescuerOf, workIn } from './clone.ts';
import { DISCARDED, discard, inUnits, sizeOf } from './trees.ts';

const SLOW_BYTES = 10_000_000;
const BULK = ['logs', 'progress.log'];
/** They include the text that the person wrote for work that was never sent. */
const RUN_FILES = 'papers';

export interface Cleaning {
  removed: { path: string; bytes: number }[];
  /** The ids of the runs whose records have left `runs/`. */
  archived: string[];
  kept: { path: string; reason: string }[];
  failed: { path: string; reason: string }[];
}

export interface CleanOptions extends Cutoff {
  dryRun: boolean;
  progress(message: string): void;
}

export async function clean(options: CleanOptions): Promise<Cleaning> {
  const cleaner = new Cleaner(options);
  const caches = join(stateRoot(), 'caches');
  for (const parent of [clonesDir(), caches]) cleaner.remove(...pathsIn(parent, (name) => DISCARDED.test(name)));
  const over = allRuns().filter((run) => isOver(run, options) && !runLockHolder(run.id));
  // The person may be at work in a clone that was kept, so only a full cleaning looks at those again.
  for (const id of options.days === 0 ? keptEarlier() : []) await cleaner.clearRun(id, archiveDir(id));
  for (const { id } of over) await cleaner.clearRun(id, runDir(id));
  for (const { id } of withSpentRecords(over, options.now)) cleaner.archive(id);
  const needed = cachesNeeded(options);
  const overIds = new Set(over.map(({ id }) => id));
  for (const cache of pathsIn(caches, (name) => !name.startsWith('.'))) {
    const ended = ['runs', 'checks'].flatMap((name) => pathsIn(join(cache, name), (id) => overIds.has(id)));
    if (needed.has(cache)) cleaner.remove(...ended);
    else cleaner.clearCache(cache);
  }
  return cleaner.cleaning;
}

class Cleaner {
  readonly cleaning: Cleaning = { removed: [], archived: [], kept: [], failed: [] };
  /** What clonings that were cut short have left. */
  readonly #halfClones = pathsIn(clonesDir(), (name) => name.includes('.cloning-'));

  constructor(readonly options: CleanOptions) {}

  async clearRun(id: string, folder: string): Promise<void> {
    const clone = checkoutDir(id);
    const hasClone = existsSync(clone);
    const work = hasClone ? await workIn(clone, pushedBy(folder)) : undefined;
    if (work) this.cleaning.kept.push({ path: clone, reason: work.reason });
    else if (hasClone) await this.#removeClone(clone, folder);
    this.remove(
      ...(work?.rebuildable ?? [join(folder, RUN_FILES)]),
      ...BULK.map((name) => join(folder, name)),
      ...this.#halfClones.filter((path) => basename(path).startsWith(`.${id}.cloning-`)),
    );
  }

  /** Out of `runs/`, it costs no command any time. What it sent to GitHub stays on record, and so do rescued edits. */
  archive(id: string): void {
    this.#attempt(runDir(id), () => {
      if (!this.options.dryRun) withLock(`run.${id}`, () => moveToArchive(id));
      this.cleaning.archived.push(id);
    });
  }

  clearCache(cache: string): void {
    // Runs begin under this lock, so none can start on the repo between the look and the move.
    const take = () => withLock('start', () => (cachesNeeded(this.options).has(cache) ? undefined : discard(cache)));
    this.#removeWhole(cache, take);
  }

  remove(...paths: string[]): void {
    for (const path of paths) this.#removeWhole(path, () => path);
  }

  async #removeClone(clone: string, folder: string): Promise<void> {
    const rescue = await rescuerOf(clone).catch(() => undefined);
    // Another cleaner has taken it.
    if (!rescue) return;
    this.#removeWhole(clone, () => {
      rescue(join(folder, 'ignored-files'));
      return discard(clone);
    });
  }

  /** `take` says where the tree is to be found by then, or that it must stay after all. */
  #removeWhole(path: string, take: () => string | undefined): void {
    if (!existsSync(path)) return;
    const bytes = sizeOf(path);
    this.#attempt(path, () => {
      if (!this.options.dryRun) {
        const taken = take();
        if (!taken) return;
        if (bytes >= SLOW_BYTES) this.options.progress(`Removing ${path} (${inUnits(bytes)}).`);
        removeTree(taken);
      }
      this.cleaning.removed.push({ path, bytes });
    });
  }

  /** One obstinate folder must not keep all the others. One that has gone was taken by another cleaner. */
  #attempt(path: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') this.cleaning.failed.push({ path, reason: toFailure(error).reason });
    }
  }
}

function moveToArchive(id: string): void {
  if (!existsSync(runDir(id))) return;
  const record = { ...readRun(id), facts: {} };
  makePrivateDir(dirname(archiveDir(id)));
  renameSync(runDir(id), archiveDir(id));
  replaceFile(join(archiveDir(id), 'run.json'), `${JSON.stringify(record, null, 2)}\n`);
}

function keptEarlier(): string[] {
  const hasRemains = (id: string): boolean => [checkoutDir(id), join(archiveDir(id), RUN_FILES)].some(existsSync);
  return namesIn(join(stateRoot(), 'archive')).filter((id) => !id.startsWith('.') && hasRemains(id));
}

function cachesNeeded(cutoff: Cutoff): Set<string> {
  return new Set(allRuns().flatMap((run) => (isOver(run, cutoff) ? [] : [cacheDir(repoOf(run)), runtimesDir()])));
}

function pushedBy(folder: string): string[] {
  const { content: entries } = examine('outbox.jsonl', join(folder, 'outbox.jsonl'));
  return entries.flatMap(({ kind, stage, action }) => (kind === 'push' && stage === 'done' ? `${action?.commit}` : []));
}

function pathsIn(folder: string, isMeant: (name: string) => boolean): string[] {
  return namesIn(folder).flatMap((name) => (isMeant(name) ? join(folder, name) : []));
}
