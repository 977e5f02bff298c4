import { Failure, unlessThrown } from '../lib/errors.ts';
import { SECOND } from '../lib/time.ts';
import { readRun } from '../state/runs.ts';
import { type Runtime, stepOf, walkOf } from './walk.ts';

/** The background side of `step.startJob`. It ends with its run, and takes the repo's commands down with it. */
export async function doJob(id: string, name: string, runtime: Runtime): Promise<void> {
  const job = runtime.registry.jobs?.[name];
  if (!job) throw new Failure('bad-input', `There is no job named ${name}.`, 'Leave out --job.');
  const isWanted = (): boolean | undefined => unlessThrown(() => readRun(id).status !== 'ended');
  setInterval(() => isWanted() || process.exit(), SECOND).unref();
  await job(stepOf({ ...walkOf(readRun(id), runtime), save() {} }));
}
