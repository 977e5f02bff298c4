import { expect, onTestFinished } from 'vitest';
import { startStandIn } from '../../playground/github/stand-in.ts';
import { connect } from '../../scripts/github/client.ts';
import { clock } from './clock.ts';
import { tempDir } from './files.ts';

/**
 * Starts a GitHub for the current test and logs `contributor` in to it. The test fails if a request was malformed or is
 * not modelled. It serves from this process, so a synchronous child process that calls it would wait for ever.
 */
export async function standIn() {
  const hub = await startStandIn(tempDir());
  const before = Object.keys(hub.env).map((name) => [name, process.env[name]]);
  Object.assign(process.env, hub.env);
  clock.follow(hub.clock);
  onTestFinished(async () => {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
    await hub.stop();
    expect(hub.mistakes).toEqual([]);
  });
  return {
    ...hub,
    /** The product's client, whose waits move the stand-in's clock and take no time. */
    connect: () => connect(clock),
  };
}
