// A played stage, kept with its clock and the model's calls so far.
import { standIn } from './github.ts';
import { stageOf } from './run.ts';
import { restoreSnapshot, takeSnapshot } from './snapshot.ts';

/** `reached` is the reply at which the run waits. */
export function snapshotStage({ hub, repo, issue, players }, reached) {
  return takeSnapshot(hub, { repo, issue, reached, calls: players.calls, at: hub.clock.now() });
}

export async function restoreStage(snapshot) {
  const hub = await standIn();
  const { repo, issue, reached, calls, at } = restoreSnapshot(hub, snapshot);
  hub.clock.set(at);
  const stage = stageOf({ hub, repo, issue });
  stage.players.calls.push(...calls);
  return { stage, reached };
}
