import { createHash } from 'node:crypto';

/** All of a seed's chance comes from here, so that it plays the same way again. */
export class Dice {
  #rolls = 0;

  constructor(readonly seed: number) {}

  /** From 0 up to, and not including, `limit`. */
  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.seed} ${this.#rolls++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T extends { weight: number }>(choices: readonly T[]): T | undefined {
    const lots = choices.flatMap((choice) => Array<T>(choice.weight).fill(choice));
    return lots[this.below(lots.length)];
  }
}
