import { passChecksOnceOpen } from '../../playground/demo/contribute.ts';
import { Players } from '../../playground/demo/players.ts';
import { QUICK_SCRIPT } from '../../playground/demo/script.ts';
import { SAMPLE_REPO, seedSample } from '../../playground/seed.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { trustRepo } from '../../scripts/state/config.ts';
import { updateState } from '../../scripts/state/state.ts';
import { superhuman } from './cli.ts';
import { standIn } from './github.ts';
import { hasSandbox } from './sandbox.ts';
import { isUntouched, restoreSnapshot, takeSnapshot } from './snapshot.ts';

export const REPO = parseRepo(SAMPLE_REPO);

let seeded;

/**
 * The sample project on a stand-in, and scripted players who fix its bug at the first try. `script` replaces their
 * lines by node, `files` changes the project, and `settings` are the repo's on GitHub.
 */
export async function sample({ script = {}, files = undefined, settings = {}, checksPass = true } = {}) {
  const hub = await standIn();
  const { repo, issue } = seed(hub, settings);
  if (files) hub.push(repo, { files });
  if (checksPass) passChecksOnceOpen(hub);
  if (!(await hasSandbox())) trustRepo(REPO);
  return stageOf({ hub, repo, issue }, script);
}

/** Puts the sample on an empty stand-in. Its history takes thirty git processes, so the usual one is made once. */
export function seed(hub, settings = {}) {
  if (Object.keys(settings).length > 0 || !isUntouched()) return seedSample(hub, settings);
  if (seeded) return restoreSnapshot(hub, seeded);
  const made = seedSample(hub);
  seeded = takeSnapshot(hub, made);
  return made;
}

export function stageOf({ hub, repo, issue }, script = {}) {
  const players = playersOf({ ...QUICK_SCRIPT, ...script });
  const target = `${SAMPLE_REPO}#${issue.number}`;
  return {
    hub,
    repo,
    issue,
    players,
    target,
    /** Starts the run and plays it until it waits, ends or reaches the node. */
    playTo: async (node = undefined) => players.play(await players.call(['start', target]), node),
    next: ({ run_id }) => players.call(['next', '--run', run_id]),
    ourPullRequests: () => hub.world.pullRequests().filter(({ author }) => author === hub.login),
  };
}

/** Players whose commands run in this process. For real processes, set their `product` to `spawned`. */
export function playersOf(script) {
  return Object.assign(new Players(script), { product: superhuman });
}

/** A line of a script that gives the same answer every time. */
export function answers(answer, edits = []) {
  return ({ visit }) => ({ note: '', answer, edits: visit === 0 ? edits : [] });
}

/** Adds to the person's settings, which on a machine without a sandbox already trust the sample. */
export function configure(settings) {
  updateState('config.json', { role: 'user' }, (current) => ({ ...current, ...settings }));
}
