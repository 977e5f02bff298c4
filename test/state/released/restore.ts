// Puts back what record.ts kept of a run at rest: the state root, the run's checkout, and GitHub as it then stood.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { passChecksOnceOpen } from '../../../playground/demo/contribute.ts';
import { pluginPath } from '../../../scripts/lib/plugin.ts';
import { MINUTE } from '../../../scripts/lib/time.ts';
import { makePrivateDir } from '../../../scripts/state/disk.ts';
import { stateRoot } from '../../../scripts/state/paths.ts';
import { gitIn, tempDir, writeFiles } from '../../support/files.ts';
import { standIn } from '../../support/github.ts';

const FIXTURES = pluginPath('test/state/released/0.1.0');

/** More records than any recorded stand-in had. */
const RECORDED_IDS = 500;

/** The nodes at which a recorded run rested, in order. */
export function stopsOf(history) {
  return patchesOf(history).map((name) => /^\d+-(.*)\.patch$/.exec(name)[1]);
}

export async function restore(history, node) {
  const hub = await standIn();
  const { 'stop.json': described, ...files } = filesAt(history, node, { HOME: stateRoot(), GITHUB: hub.url });
  const stop = JSON.parse(described);
  const commits = tempDir();
  gitIn(commits, 'init', '--quiet', '--bare');
  const input = readFileSync(join(FIXTURES, 'commits.fast-import'));
  execFileSync('git', ['fast-import', '--quiet'], { cwd: commits, input });
  const fetch = (dir, refs) =>
    gitIn(dir, 'fetch', '-qu', commits, ...Object.entries(refs).map(([ref, oid]) => `+${oid}:${ref}`));

  const repo = restoreGitHub(hub, stop, fetch);
  restoreCheckout(join(stateRoot(), 'clones', stop.run), stop.checkout, fetch);
  writeFiles(stateRoot(), files);
  return { hub, repo, run: stop.run, files };
}

function patchesOf(history) {
  return readdirSync(join(FIXTURES, history)).sort();
}

function filesAt(history, node, places) {
  const tree = tempDir();
  const patches = patchesOf(history).slice(0, stopsOf(history).indexOf(node) + 1);
  for (const name of patches) gitIn(tree, 'apply', join(FIXTURES, history, name));
  const values = { ...places, PLUGIN: '/plugins/superhuman/0.1.0' };
  const textOf = (path) =>
    readFileSync(join(tree, path), 'utf8').replace(/\{\{(HOME|GITHUB|PLUGIN)\}\}/g, (_, name) => values[name]);
  const paths = readdirSync(tree, { recursive: true }).filter((path) => statSync(join(tree, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path.replace(/^home\//, ''), textOf(path)]));
}

/** Through the stand-in's own actions, so that its records may gain fields. */
function restoreGitHub(hub, { at, upstream, fork, threads }, fetch) {
  const { world, clock } = hub;
  const asRecorded = (made, post) => world.nodes.set(post.id, Object.assign(made, post));

  clock.set(threads[0].createdAt);
  // As in the recording it comes first, and so has the same id.
  const repo = hub.createRepo('playground/timespan');
  // New records get ids that none of the recorded ones has.
  while (world.nodes.size < RECORDED_IDS) world.add('Unused', () => ({}));
  fetch(repo.dir, upstream);
  const headRepository = fork && hub.fork(repo, hub.login);
  if (fork) fetch(headRepository.dir, fork);
  for (const { comments, branch, ...opening } of threads) {
    clock.set(opening.createdAt);
    const thread = branch
      ? hub.createPullRequest(repo, { ...opening, branch, headRepository })
      : hub.openIssue(repo, opening);
    for (const comment of comments) {
      clock.set(comment.createdAt);
      asRecorded(hub.comment(thread, comment), comment);
    }
    asRecorded(thread, opening);
  }
  clock.set(at);
  clock.advance(MINUTE);
  passChecksOnceOpen(hub);
  return repo;
}

function restoreCheckout(checkout, { head, refs, config, excluded }, fetch) {
  gitIn(makePrivateDir(checkout), 'init', '--quiet', '-b', head.replace('refs/heads/', ''));
  fetch(checkout, refs);
  gitIn(checkout, 'reset', '--quiet', '--hard');
  gitIn(checkout, 'symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/main');
  writeFileSync(join(checkout, '.git/config'), config.join('\n'));
  appendFileSync(join(checkout, '.git/info/exclude'), excluded.map((line) => `${line}\n`).join(''));
}
