import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../scripts/lib/time.ts';
import { sample } from '../support/run.ts';

test('an aborted run counts the time at its last step, unless it had been left there', async () => {
  const { hub, players, playTo } = await sample();
  const minutesAfter = async (silence) => {
    const { run_id } = await playTo('read-policy');
    hub.clock.advance(silence);
    return Math.floor((await players.call(['abort', '--run', run_id])).cost.seconds / 60);
  };
  expect([await minutesAfter(10 * MINUTE), await minutesAfter(3 * DAY)]).toEqual([10, 0]);
});
