// The person's word that what a pull request needs of them is done, or can be left.
import { Failure } from '../lib/errors.ts';
import type { Target } from '../lib/repo.ts';
import { printTarget } from '../lib/repo.ts';
import { withRunLock } from '../runtime/driver.ts';
import type { Runtime } from '../runtime/walk.ts';
import { allRuns } from '../state/runs.ts';
import { readFollowing, updateFollowing } from './following.ts';
import { followed } from './round.ts';
import { wake } from './sync.ts';

/** Only what the inbox has shown is dismissed. A sync then tells whose turn it is. */
export async function dismiss({ repo, number }: Target, runtime: Runtime): Promise<void> {
  const run = allRuns().findLast((one) => one.repo === repo && number && one.pull_request?.number === number);
  if (run?.status === 'ended' && followed.find({ run })?.askedToStop) {
    return withRunLock(run.id, runtime, async (walk) => {
      delete followed.of(walk).askedToStop;
      walk.save();
    });
  }
  if (run?.node === 'parked' && followed.find({ run })?.needs?.length) {
    return wake(run.id, runtime, (walk) => {
      const record = followed.of(walk);
      record.dismissed = [...(record.dismissed ?? []), ...(record.needs ?? [])];
    });
  }
  const entry = readFollowing().unfollowed.find((one) => one.repo === repo && one.number === number);
  if (!entry?.needs.length) {
    const name = printTarget(repo, number);
    throw new Failure('bad-input', `${name} has nothing to dismiss.`, '`superhuman inbox` shows what each one needs.');
  }
  const dismissed = [...entry.dismissed, ...entry.needs];
  updateFollowing(runtime.now(), ({ unfollowed }) => ({
    unfollowed: unfollowed.map((one) => (one.id === entry.id ? { ...one, dismissed } : one)),
  }));
}
