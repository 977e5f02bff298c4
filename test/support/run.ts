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

export const REPO = parseRepo(SAMPLE_REPO);

/**
 * The sample project on a stand-in, and scripted players who fix its bug at the first try. `script` replaces their
 * lines by node, `files` changes the project, and `settings` are the repo's on GitHub.
 */
export async function sample({ script = {}, files = undefined, settings = {}, checksPass = true } = {}) {
  const hub = await standIn();
  const { repo, issue } = seedSample(hub, settings);
  if (files) hub.push(repo, { files });
  if (checksPass) passChecksOnceOpen(hub);
  if (!(await hasSandbox())) trustRepo(REPO);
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
