// GitHub spends at most 60 seconds a minute on one account's queries, and cuts each off after 10.
import type { Timer } from '../../github/client.ts';
import type { RateLimited } from '../../github/errors.ts';
import { elapsed, MINUTE, SECOND } from '../../lib/time.ts';

export const AT_ONCE = 3;
/** What is left of a minute's allowance once there is room for as many of the slowest queries. */
const SPENDABLE = MINUTE - AT_ONCE * 10 * SECOND;
/** For all the waits that GitHub asks of one search. */
const PATIENCE = 5 * MINUTE;

export interface PaceOptions {
  /** More would be welcome, and is not worth a wait. */
  hasEnough?: () => boolean;
  onWait?: (seconds: number) => void;
}

export class Pace {
  #spent: { endedAt: number; took: number }[] = [];
  #heldUntil = 0;
  #patience = PATIENCE;

  constructor(
    readonly timer: Timer,
    readonly options: PaceOptions = {},
  ) {}

  /** The time that an answer took stands for the time that GitHub spent on it. */
  async measure(query: () => Promise<void>): Promise<void> {
    const start = this.#now();
    await query().finally(() => this.#spent.push({ endedAt: this.#now(), took: this.#now() - start }));
  }

  /** Whether the limit ends soon enough to be waited out. */
  accept({ retryAt }: RateLimited): boolean {
    const until = this.#now() + Math.max(SECOND, -elapsed(retryAt, this.timer.now()));
    this.#patience -= Math.max(0, until - Math.max(this.#heldUntil, this.#now()));
    this.#heldUntil = Math.max(this.#heldUntil, until);
    return this.#patience >= 0;
  }

  /** Waits until more queries may go out. False where the search had better end. */
  async makeRoom(): Promise<boolean> {
    let total = 0;
    const tooMuch = this.#spent.findLast(({ took }) => {
      total += took;
      return total > SPENDABLE;
    });
    const wait = Math.max(this.#heldUntil, tooMuch ? tooMuch.endedAt + MINUTE : 0) - this.#now();
    if (wait <= 0) return true;
    if (this.options.hasEnough?.()) return false;
    this.options.onWait?.(Math.ceil(wait / SECOND));
    await this.timer.sleep(wait);
    return true;
  }

  #now(): number {
    return this.timer.now().getTime();
  }
}
