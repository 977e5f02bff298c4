// Checks can outlast one shell call, so they run in a process of their own, which outlives the command that began them.
import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../lib/errors.ts';
import { pluginPath } from '../lib/plugin.ts';
import { runDir } from '../state/paths.ts';
import { runLockHolder, runLockHolderPid } from '../state/run-lock.ts';

const POLL_MS = 25;
/** How long a process gets to give up its lock once it is told to end. */
const GRACE_MS = 5000;

/** Returns a way to ask whether the worker is still running. */
export async function spawnWorker(run: string): Promise<() => boolean> {
  const log = openSync(progressLog(run), 'w', 0o600);
  const worker = spawn(process.execPath, [pluginPath('bin/superhuman'), 'next', '--run', run, '--detached'], {
    cwd: runDir(run),
    detached: true,
    stdio: ['ignore', 'ignore', log],
  });
  closeSync(log);
  worker.unref();
  return () => worker.exitCode === null && worker.signalCode === null;
}

/** Whatever needs a job's result does the work itself if there is none, so a job that cannot start is no error. */
export function spawnJob(run: string, name: string): void {
  const args = [pluginPath('bin/superhuman'), 'next', '--run', run, '--job', name];
  spawn(process.execPath, args, { cwd: runDir(run), detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

/** Passes on the worker's progress for as long as `goesOn` holds. */
export async function relayProgress(run: string, goesOn: () => boolean, show: (line: string) => void): Promise<void> {
  const lines = (): string[] =>
    existsSync(progressLog(run)) ? readFileSync(progressLog(run), 'utf8').split('\n').slice(0, -1) : [];
  let shown = Math.max(0, lines().length - 1);
  for (let isLast = false; !isLast; ) {
    if (goesOn()) await sleep(POLL_MS);
    isLast = !goesOn();
    const all = lines();
    // A command that is run again is no news.
    for (const line of all.filter((text, index) => index >= shown && all.indexOf(text) === index)) show(line);
    shown = Math.max(shown, all.length);
  }
}

/** Ends whichever process is walking the run. It takes the repo's commands down with it. */
export async function stopWorker(run: string): Promise<void> {
  const pid = runLockHolderPid(run);
  if (!pid) return;
  try {
    process.kill(pid, 'SIGTERM');
  } catch (error) {
    if (codeOf(error) !== 'ESRCH') throw error;
  }
  for (let waited = 0; waited < GRACE_MS && runLockHolder(run); waited += POLL_MS) await sleep(POLL_MS);
}

function progressLog(run: string): string {
  return join(runDir(run), 'progress.log');
}
