import { passChecksOnceOpen } from '../../playground/demo/contribute.ts';
import { sample } from './run.ts';
import { isUntouched } from './snapshot.ts';
import { restoreStage, snapshotStage } from './stage-snapshot.ts';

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
  if (isPlain) played = snapshotStage(stage, gate);
  return { ...stage, gate };
}

async function restore() {
  const { stage, reached } = await restoreStage(played);
  return { ...stage, gate: reached };
}
