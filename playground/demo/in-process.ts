// Runs the real verbs with no process of their own: this one lends its streams, and long steps need no worker.
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { runProgram } from '../../scripts/cli/program.ts';
import { runtime } from '../../scripts/cli/runs/runtime.ts';
import { connect, type GitHub, type Timer } from '../../scripts/github/client.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import type { Product } from './players.ts';

/** One at a time, since a process has only one set of streams and one exit code. */
export async function runInProcess(args: string[], input: string, clock: Timer): ReturnType<Product> {
  const [verb = ''] = args;
  const { define } = await import(pluginPath('scripts/cli/verbs', `${verb}.ts`));
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const printed = Promise.all([buffer(stdout), buffer(stderr)]);
  let client: Promise<GitHub> | undefined;
  Object.assign(runtime, { now: clock.now, github: () => (client ??= connect(clock)), startWorker, startJob });
  const undo = [
    replace(process, { stdin: Readable.from([Buffer.from(input)]), stdout, stderr }),
    // A command tells another's run by its having begun later.
    replace(Object.getPrototypeOf(performance), { timeOrigin: clock.now().getTime() }),
  ];
  try {
    await runProgram({ [verb]: define }, args);
  } finally {
    for (const restore of undo) restore();
    for (const stream of [stdout, stderr]) stream.end();
  }
  const exitCode = Number(process.exitCode ?? 0);
  process.exitCode = undefined;
  const [out, error] = await printed;
  return { exitCode, stdout: String(out), stderr: String(error) };
}

/** As with a real worker, an error is kept in the run's record for the command that waits. */
async function startWorker(run: string): Promise<() => boolean> {
  await driveToRest(run, runtime).catch(() => {});
  return () => false;
}

/** Whatever needs a job's result then does the work itself. */
function startJob(): void {}

/** Gives the way to put the properties back. */
function replace(target: object, values: object): () => void {
  const before = Object.keys(values).map((key) => [key, Object.getOwnPropertyDescriptor(target, key)]);
  for (const [key, value] of Object.entries(values)) Object.defineProperty(target, key, { value, configurable: true });
  return () => Object.defineProperties(target, Object.fromEntries(before));
}
