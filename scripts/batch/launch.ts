import type { Batch, BatchMember } from '../../schemas/types/batches.ts';
import { RateLimited } from '../github/errors.ts';
import { Failure } from '../lib/errors.ts';
import { parseRepo } from '../lib/repo.ts';
import { capReached, freeSlots } from '../prepare/limits.ts';
import { findWishes, NO_WORK, reserveRun, type Wish } from '../prepare/start.ts';
import type { Runtime } from '../runtime/walk.ts';
import { isDrivenElsewhere } from '../state/runs.ts';
import { stateOf, stopsALoop } from './members.ts';
import { type BatchKind, saveBatch } from './store.ts';

/** Reserves the runs that may start now: all of a fleet's, and a loop's next once the one before has come to rest. */
export async function launch(kind: BatchKind, batch: Batch, runtime: Runtime): Promise<void> {
  for (const member of batch.members.filter((member) => stateOf(member).status === 'queued')) {
    Object.assign(member, await reserve({ repo: parseRepo(member.repo), number: member.issue }, batch, runtime));
    saveBatch(kind, batch);
  }
  let wishes: Wish[] | undefined;
  while (wantsAnother(kind, batch)) {
    if (freeSlots() === 0) return stop(batch, capReached());
    wishes ??= await findWishes(runtime);
    const wish = wishes.shift();
    if (!wish) return stop(batch, NO_WORK);
    if (batch.members.some(({ repo }) => repo === wish.repo)) continue;
    const member = await reserve({ ...wish, isReplaceable: true }, batch, runtime);
    if (!member) continue;
    batch.members.push(member);
    saveBatch(kind, batch);
  }
}

function wantsAnother(kind: BatchKind, batch: Batch): boolean {
  if (batch.stopped || batch.members.length >= batch.size) return false;
  const last = kind === 'loop' && batch.members.slice(-1).map(stateOf)[0];
  if (!last) return true;
  if (!stopsALoop(last)) return last.status !== 'working';
  batch.stopped = `A loop stops on a halt or an error, and ${last.member.repo} met one.`;
  return false;
}

/** With nothing started there is no batch to report on, only the refusal. */
function stop(batch: Batch, refusal: Failure): void {
  if (batch.members.length === 0) throw refusal;
  batch.stopped = refusal.message;
}

/** Gives nothing for a repo that the finder chose and a gate refused, since the next on its list will do as well. */
async function reserve(
  { isReplaceable, ...wish }: Wish & { isReplaceable?: boolean },
  batch: Batch,
  runtime: Runtime,
): Promise<BatchMember | undefined> {
  try {
    const { run } = await reserveRun(wish, runtime);
    // A renamed repo can be named twice, once by each name.
    if (isDrivenElsewhere(run) || batch.members.some(({ run_id }) => run_id === run.id)) {
      throw new Failure('held', `Run ${run.id} is already at work on ${run.repo}.`, 'Let it finish.');
    }
    return { repo: wish.repo, run_id: run.id };
  } catch (error) {
    const failsEveryRepo = error instanceof RateLimited || (error as Failure).kind === 'unauthenticated';
    if (!(error instanceof Failure) || failsEveryRepo) throw error;
    if (!isReplaceable || error.kind === 'internal') return { repo: wish.repo, failure: error.message };
    runtime.progress(`Passed over ${wish.repo}. ${error.reason}`);
    return undefined;
  }
}
