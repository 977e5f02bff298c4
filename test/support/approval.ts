import { passChecksOnceOpen } from '../../playground/demo/contribute.ts';
import { standIn } from './github.ts';
import { sample, stageOf } from './run.ts';
import { isUntouched, restoreSnapshot, takeSnapshot } from './snapshot.ts';

let played;

/**
 * The sample's fix, waiting for its first approval at `gate`. The way there is played only once, with the usual lines,
 * so `script` serves only what comes after.
 */
export async function atApproval({ script = {}, checksPass = true } = {}) {
  const stage = await (played && isUntouched() ? restore() : play());
  Object.assign(stage.players.script, script);
  if (checksPass) passChecksOnceOpen(stage.hub);
  return stage;
}

async function play() {
  const isPlain = isUntouched();
  const stage = await sample({ checksPass: false });
  const gate = await stage.playTo();
  const { hub, repo, issue, players } = stage;
  if (isPlain) played = takeSnapshot(hub, { repo, issue, gate, calls: players.calls, at: hub.clock.now() });
  return { ...stage, gate };
}

async function restore() {
  const hub = await standIn();
  const { repo, issue, gate, calls, at } = restoreSnapshot(hub, played);
  hub.clock.set(at);
  const stage = stageOf({ hub, repo, issue });
  stage.players.calls.push(...calls);
  return { ...stage, gate };
}
