import { onTestFinished } from 'vitest';
import { SettableClock } from '../../playground/github/world/world.ts';

let current = new SettableClock();

/** The product's time in this process. A wait moves it on, and takes none. */
export const clock = {
  now: () => current.now(),
  sleep: async (milliseconds) => current.advance(milliseconds),
  /** Shares the stand-in's time until the test ends. */
  follow(other) {
    current = other;
    onTestFinished(() => {
      current = new SettableClock();
    });
  },
};
