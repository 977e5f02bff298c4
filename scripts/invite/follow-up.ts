// A pull request that the invited loop has opened is followed through its review by a run of the other loop.

import { toFailure } from '../lib/errors.ts';
import { reserveRun } from '../prepare/start.ts';
import { withRunLock } from '../runtime/driver.ts';
import { park, type Runtime } from '../runtime/walk.ts';
import { releaseLease } from '../state/lease.ts';
import { readRun, repoOf } from '../state/runs.ts';
import { INVITED_LOOP } from './control.ts';
import { head } from './facts.ts';

/** Gives the id of that run, which the next sync walks. The delivery stands whether or not it can be made. */
export async function followDelivery(id: string, runtime: Runtime): Promise<string | undefined> {
  const invited = readRun(id);
  const { loop, status, pull_request } = invited;
  if (loop !== INVITED_LOOP || status !== 'ended' || !pull_request) return undefined;
  const repo = repoOf({ ...invited, repo: head.find({ run: invited })?.repo ?? invited.repo });
  try {
    const { run, isNew } = await reserveRun({ repo, number: pull_request.number }, runtime);
    if (!isNew) return run.id;
    await withRunLock(run.id, runtime, async (walk) => {
      park(walk, { on: 'github', reason: 'It follows a pull request that the invited loop has opened.' });
      walk.save();
      releaseLease({ repo, run: run.id });
    });
    return run.id;
  } catch (error) {
    runtime.progress(`${toFailure(error).reason} To follow its review, run \`superhuman start ${pull_request.url}\`.`);
    return undefined;
  }
}
