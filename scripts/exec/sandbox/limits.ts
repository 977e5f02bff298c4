// Slow is not broken: a command that is still getting somewhere may go on past its time limit.
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { groupBy } from '../../lib/collections.ts';
import { splitLines } from '../../lib/text.ts';
import { SECOND } from '../../lib/time.ts';

/** How long a command past its limit may show no progress, unless the limit itself is short. */
const QUIET_SECONDS = 60;

export interface Limits {
  timeoutSeconds: number;
  /** How long it may take while it keeps printing or computing. */
  ceilingSeconds?: number;
  /** Of longer output, the middle is left out. */
  keptBytes?: number;
  /** Colours and other terminal escapes are left out, unless they may be what is tested. */
  keepsEscapes?: boolean;
}

/** Resolves when the process has had its time, and rejects when `signal` says that it has ended. */
export async function timeRunsOut(
  { timeoutSeconds, ceilingSeconds = timeoutSeconds }: Limits,
  pid: number | undefined,
  printedBytes: () => number,
  signal: AbortSignal,
): Promise<true> {
  const wait = (seconds: number): Promise<true> => setTimeout(seconds * SECOND, true, { signal });
  if (ceilingSeconds <= timeoutSeconds) return wait(timeoutSeconds);
  // Nothing is printed until the sandbox is up, which is not the command's delay.
  const progress = async (): Promise<string> => `${printedBytes() || performance.now()} ${await processorTimes(pid)}`;
  const quiet = Math.min(QUIET_SECONDS, timeoutSeconds);
  await wait(timeoutSeconds - quiet);
  let before = await progress();
  for (let left = ceilingSeconds - timeoutSeconds + quiet; left > 0; left -= quiet) {
    await wait(Math.min(quiet, left));
    const now = await progress();
    if (now === before) break;
    before = now;
  }
  return true;
}

/** What each of a process's descendants has used so far. A compiler can work for minutes without a word. */
async function processorTimes(root: number | undefined): Promise<string> {
  const { stdout = '' } = await execa('ps', ['-A', '-o', 'ppid=', '-o', 'pid=', '-o', 'time='], { reject: false });
  const rows = splitLines(stdout).map((line) => line.trim().split(/\s+/));
  const children = groupBy(rows, ([parent]) => parent);
  const timesBelow = (pid: string): string[] =>
    (children.get(pid) ?? []).flatMap(([, child = '', time = '']) => [time, ...timesBelow(child)]);
  return timesBelow(String(root))
    .filter((time) => /[1-9]/.test(time))
    .join(' ');
}
