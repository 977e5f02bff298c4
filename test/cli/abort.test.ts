import { once } from 'node:events';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { opened } from '../support/follow.ts';

/** Keeps the lock through the first signal, as it looks when a waiting command takes the stopped worker's place. */
const HOLDER = `
  const { lockRun } = await import(${JSON.stringify(pluginPath('scripts/state/run-lock.ts'))});
  console.log(Boolean(lockRun(process.argv[1])));
  process.once('SIGTERM', () => console.log('replaced'));
  setInterval(() => {}, 1000);`;

test('abort also stops whatever takes over from the worker that it stopped', async () => {
  const { players, parked } = await opened();
  const args = ['--import', 'tsx', '--input-type=module', '--eval', HOLDER, parked.run_id];
  const holder = execa(process.execPath, args, { cwd: pluginPath(), reject: false });
  onTestFinished(() => void holder.kill('SIGKILL'));
  await once(holder.stdout, 'data');

  expect(await players.call(['abort', '--run', parked.run_id])).toMatchObject({ status: 'ended' });
  expect(await holder).toMatchObject({ stdout: 'true\nreplaced', signal: 'SIGTERM' });
});
