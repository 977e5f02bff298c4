import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { clean } from '../../scripts/doctor/housekeeping/clean.ts';
import { record } from '../../scripts/github/outbox/journal.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { DAY } from '../../scripts/lib/time.ts';
import { REGISTRY } from '../../scripts/registry.ts';
import { loadGraph } from '../../scripts/runtime/graph.ts';
import { createRun } from '../../scripts/runtime/leased-walk.ts';
import { archiveDir, cacheDir, checkoutDir, clonesDir, runDir, stateRoot } from '../../scripts/state/paths.ts';
import { lockRun } from '../../scripts/state/run-lock.ts';
import { allRuns, readRun, saveRun } from '../../scripts/state/runs.ts';
import { plant } from '../state/fixtures.ts';
import { superhuman } from '../support/cli.ts';
import { commitFiles, gitIn, tempDir, tempRepo, writeFiles } from '../support/files.ts';

const now = new Date();
const upstream = tempRepo({ 'index.js': '', '.gitignore': 'node_modules\n.env\n' });
const cleanAll = (options = {}) => clean({ now, days: 0, dryRun: false, progress() {}, ...options });
const everything = () => readdirSync(stateRoot(), { recursive: true }).sort();

/** A run with all that one leaves behind. Its repo is named after it unless another is given. */
function leftBy(id, { status = 'ended', daysAgo = 30, repo = parseRepo(`acme/${id}`) } = {}) {
  const at = new Date(now.getTime() - daysAgo * DAY);
  const times = { created_at: at.toISOString(), node_started_at: at.toISOString() };
  const place = { loop: 'oss-contribution', node: 'build', entered: true, tries: 0, iteration: 0 };
  const lists = { scores: [], contracts_shown: [], skipped: [], decisions: {}, facts: { thread: 'long' } };
  saveRun({ id, repo, status, ...times, ...place, ...lists }, at);
  const clone = checkoutDir(id);
  gitIn(upstream, 'clone', '--quiet', '.', clone);
  writeFiles(clone, { 'node_modules/left-pad/index.js': '', '.env': 'mine' });
  writeFiles(runDir(id), { 'logs/1.log': 'log', 'papers/draft.md': 'text', 'progress.log': '' });
  writeFiles(cacheDir(repo), { 'home/.npm/index': '', [`runs/${id}/venv/pyvenv.cfg`]: '' });
  return { id, repo, clone, cache: cacheDir(repo) };
}

test('an ended run whose commits were pushed leaves only its record, which no longer counts among the runs', async () => {
  const { id, clone, cache } = leftBy('merged');
  const commit = commitFiles(clone, { 'index.js': 'fixed' });
  record(id, { kind: 'push', branch: 'fix', commit }, { stage: 'done' }, now);
  writeFiles(runDir(id), { 'rescued-abc/index.js': 'an edit' });
  const before = everything();

  const rehearsal = await superhuman(['clean', '--dry-run']);
  expect(rehearsal.stdout).toContain(`Would remove ${clone} (`);
  expect(everything()).toEqual(before);
  const { json } = await superhuman(['clean', '--json']);

  expect(json.removed.map(({ path }) => path)).toEqual(
    [...rehearsal.stdout.matchAll(/remove (\S+)/g)].map((m) => m[1]),
  );
  expect([clonesDir(), dirname(cache)].flatMap((folder) => readdirSync(folder))).toEqual([]);
  expect(readdirSync(archiveDir(id)).sort()).toEqual(['ignored-files', 'outbox.jsonl', 'rescued-abc', 'run.json']);
  expect(readdirSync(join(archiveDir(id), 'ignored-files'))).toEqual(['.env']);
  expect(allRuns()).toEqual([]);
  expect(() => readRun(id)).toThrow(/cleaned up/);
});

const WORK = {
  commit: (clone) => commitFiles(clone, { 'index.js': 'fixed' }),
  edit: (clone) => writeFiles(clone, { 'index.js': 'fixed' }),
  'large-file': (clone, id) => {
    const commit = commitFiles(clone, { '.gitattributes': '*.bin filter=lfs', 'a.bin': 'oid sha256:abc\n' });
    record(id, { kind: 'push', branch: 'fix', commit }, { stage: 'done' }, now);
    gitIn(clone, 'update-index', '--skip-worktree', 'a.bin');
    writeFiles(clone, { 'a.bin': 'edited' });
  },
  'new-file': (clone) => writeFiles(clone, { 'notes/idea.md': 'try this' }),
  'nested-repo': (clone) => gitIn(clone, 'init', '--quiet', 'experiment'),
  stash: (clone) => [WORK.edit(clone), gitIn(clone, 'stash')],
  'other-branch': (clone) => [gitIn(clone, 'switch', '-c', 'b'), WORK.commit(clone), gitIn(clone, 'switch', 'main')],
  detached: (clone) => [gitIn(clone, 'switch', '--detach'), WORK.commit(clone)],
  tag: (clone) => [WORK.detached(clone), gitIn(clone, 'tag', 'mine'), gitIn(clone, 'switch', 'main')],
  worktree: (clone) => gitIn(clone, 'worktree', 'add', '--detach', join(tempDir(), 'tree')),
  'unconfirmed-push': (clone, id) =>
    record(id, { kind: 'push', branch: 'fix', commit: WORK.commit(clone) }, { stage: 'intent' }, now),
};

test('a clone with unpushed work of any kind stays with its papers, less its packages', async () => {
  const runs = Object.keys(WORK).map((id) => leftBy(id));
  for (const { id, clone } of runs) WORK[id](clone, id);

  const { kept } = await cleanAll();

  expect(kept.map(({ path }) => path).sort()).toEqual(runs.map(({ clone }) => clone).sort());
  for (const { id, clone } of runs) {
    expect(['index.js', '.env', 'node_modules'].map((name) => existsSync(join(clone, name)))).toEqual([
      true,
      true,
      false,
    ]);
    expect(['papers', 'logs'].map((name) => existsSync(join(archiveDir(id), name)))).toEqual([true, false]);
  }
});

test('work in a tracked file stays, even in an ignored folder with the name of build output', async () => {
  const { clone } = leftBy('forced');
  commitFiles(clone, { 'build/script.js': '' });
  writeFiles(clone, { '.git/info/exclude': 'build/', 'build/script.js': 'edited', 'build/output.js': '' });

  await cleanAll();

  expect(readFileSync(join(clone, 'build/script.js'), 'utf8')).toBe('edited');
});

test('a clone that was kept goes once its work is gone', async () => {
  const { id, clone } = leftBy('declined');
  WORK.edit(clone);
  await cleanAll();
  gitIn(clone, 'restore', '.');

  await cleanAll();

  expect([clone, join(archiveDir(id), 'papers')].filter(existsSync)).toEqual([]);
});

test('a damaged clone is kept, even where a repo further up would call it clean', async () => {
  const { clone } = leftBy('damaged');
  rmSync(join(clone, '.git/HEAD'));
  gitIn(stateRoot(), 'init', '--quiet');
  writeFiles(stateRoot(), { '.git/info/exclude': '*' });

  expect((await cleanAll()).kept).toEqual([{ path: clone, reason: 'git cannot read it' }]);
  expect(existsSync(join(clone, 'node_modules'))).toBe(true);
});

test('unfinished, recent, busy and damaged runs are untouched, and so is a cache that one shares', async () => {
  const parked = leftBy('parked', { status: 'parked', daysAgo: 400 });
  leftBy('recent', { daysAgo: 6 });
  const unlock = lockRun(leftBy('busy', { repo: parked.repo }).id);
  writeFiles(runDir(leftBy('unreadable', { repo: parked.repo }).id), { 'run.json': '{' });
  const before = everything();
  leftBy('old', { repo: parked.repo });

  await cleanAll({ days: 7 });

  expect(everything().filter((path) => !path.startsWith('archive'))).toEqual(before);
  unlock();
});

test("the latest loop's runs keep the records that its summary and the dashboard read", async () => {
  const { id, repo, clone } = leftBy('member');
  plant('batches.json', { loop: { started_at: now.toISOString(), size: 1, members: [{ repo, run_id: id }] } });

  await cleanAll();

  expect(existsSync(clone)).toBe(false);
  expect(readRun(id).status).toBe('ended');
});

test('a run keeps its record while its pull request may yet be merged or reopened', async () => {
  const pull_request = { number: 1, url: 'https://github.com/acme/widget/pull/1' };
  for (const [id, facts, daysAgo] of [
    ['open', {}, 30],
    ['closed', { closed_at: now.toISOString() }, 30],
    ['long-closed', { closed_at: now.toISOString() }, 90],
    ['forgotten', {}, 200],
  ]) {
    const run = readRun(leftBy(id, { daysAgo }).id);
    saveRun({ ...run, pull_request, facts }, new Date(run.updated_at));
  }

  await cleanAll();

  expect(
    allRuns()
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['closed', 'open']);
  expect(readdirSync(clonesDir())).toEqual([]);
});

test('read-only trees and what an interrupted removal left go, and links are not followed', async () => {
  const { clone, cache } = leftBy('gopher');
  const outside = tempDir({ 'node_modules/precious': 'kept' });
  chmodSync(outside, 0o555);
  symlinkSync(outside, join(clone, 'node_modules/linked'));
  symlinkSync(outside, join(cache, 'home/linked'));
  writeFiles(cache, { 'home/go/pkg/mod/x@v1/go.mod': '' });
  for (const folder of ['home/go/pkg/mod/x@v1', 'home/go/pkg/mod']) chmodSync(join(cache, folder), 0o555);
  writeFiles(clonesDir(), { '.earlier.99.discarded/half': '', '.gopher.cloning-abc/half': '' });

  expect((await cleanAll()).failed).toEqual([]);

  expect([clonesDir(), dirname(cache)].flatMap((folder) => readdirSync(folder))).toEqual([]);
  expect(readFileSync(join(outside, 'node_modules/precious'), 'utf8')).toBe('kept');
  chmodSync(outside, 0o755);
});

test('beginning a run clears away those that ended over a week ago', async () => {
  const [old, recent] = [leftBy('old', { daysAgo: 8 }), leftBy('recent', { daysAgo: 6 })];

  createRun(loadGraph('oss-contribution', REGISTRY), parseRepo('acme/widget'), now, () => {});

  await vi.waitFor(() => expect(readdirSync(dirname(old.cache))).toEqual(['acme+recent']), { timeout: 120_000 });
  expect([old.clone, recent.clone].filter(existsSync)).toEqual([recent.clone]);
});
