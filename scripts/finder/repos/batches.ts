import type { GitHub, PartialAnswer } from '../../github/client.ts';
import { isUnanswered, RateLimited } from '../../github/errors.ts';
import type { Variables } from '../../github/transport.ts';
import { AT_ONCE, type Pace } from './pace.ts';

const FAILURES_THAT_MEAN_AN_OUTAGE = 3;

/** A batch of several that fails is split, and not sent again. */
export function queryBatch<T>(github: GitHub, size: number, query: [string, Variables]): Promise<PartialAnswer<T>> {
  return size > 1 ? github.queryOnce<T>(...query) : github.queryPartial<T>(...query);
}

export interface Batching<T> {
  /** It is halved for good once a batch has been too much for GitHub. */
  size: number;
  read(batch: T[]): Promise<void>;
}

/**
 * Takes items off the queue in batches, until it is empty or the pace ends the work. A single item that GitHub cannot
 * answer is passed over, and its error returned. A long rate limit or an outage is thrown.
 */
export async function inBatches<T>(queue: T[], batching: Batching<T>, pace: Pace): Promise<unknown[]> {
  const fatal: unknown[] = [];
  const passedOver: unknown[] = [];
  let failuresInARow = 0;

  async function attempt(batch: T[]): Promise<void> {
    try {
      await pace.measure(() => batching.read(batch));
      failuresInARow = 0;
    } catch (error) {
      if (error instanceof RateLimited && pace.accept(error)) queue.unshift(...batch);
      else if (!isUnanswered(error)) fatal.push(error);
      else if (batch.length > 1) {
        batching.size = Math.min(batching.size, Math.ceil(batch.length / 2));
        queue.unshift(...batch);
      } else if (++failuresInARow >= FAILURES_THAT_MEAN_AN_OUTAGE) fatal.push(error);
      else passedOver.push(error);
    }
  }

  while (queue.length > 0 && (await pace.makeRoom())) {
    const batches = Array.from({ length: AT_ONCE }, () => queue.splice(0, batching.size));
    await Promise.all(batches.filter((batch) => batch.length > 0).map(attempt));
    if (fatal.length > 0) throw fatal[0];
  }
  return passedOver;
}
