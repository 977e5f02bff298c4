// Slow is not broken: a command that is still getting somewhere may go on past its time limit.
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { groupBy } from '../../lib/collections.ts';
import { splitLines } from '../../lib/text.ts';
import { SECOND } from '../../lib/time.ts';

/** How long a command past its limit may show no progress, unless the limit itself is short. */
const QUIET_SECONDS = 60;
/** Of one processor. A test that hangs while it polls for a server uses less. */
const BUSY_SHARE = 0.1;

interface Sign {
  printed: number;
  /** The descendants that have computed anything, and for how long in all. */
  workers: string;
  seconds: number;
}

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
  const look = async (): Promise<Sign> => ({ printed: printedBytes() || performance.now(), ...(await workOf(pid)) });
  const quiet = Math.min(QUIET_SECONDS, timeoutSeconds);
  await wait(timeoutSeconds - quiet);
  let before = await look();
  for (let left = ceilingSeconds - timeoutSeconds + quiet; left > 0; left -= quiet) {
    await wait(Math.min(quiet, left));
    const now = await look();
    if (!hasProgressed(before, now, quiet)) break;
    before = now;
  }
  return true;
}

export function hasProgressed(before: Sign, now: Sign, elapsedSeconds: number): boolean {
  const isBusy = now.workers !== before.workers || now.seconds - before.seconds >= elapsedSeconds * BUSY_SHARE;
  return now.printed !== before.printed || isBusy;
}

/** A compiler can work for minutes without a word. */
async function workOf(root: number | undefined): Promise<Omit<Sign, 'printed'>> {
  const { stdout = '' } = await execa('ps', ['-A', '-o', 'ppid=', '-o', 'pid=', '-o', 'time='], { reject: false });
  const rows = splitLines(stdout).map((line) => line.trim().split(/\s+/));
  const children = groupBy(rows, ([parent]) => parent);
  const below = (parent: string): { pid: string; seconds: number }[] =>
    (children.get(parent) ?? []).flatMap(([, pid = '', time = '']) => [
      { pid, seconds: secondsIn(time) },
      ...below(pid),
    ]);
  const busy = below(String(root)).filter(({ seconds }) => seconds > 0);
  return { workers: busy.map(({ pid }) => pid).join(), seconds: busy.reduce((sum, { seconds }) => sum + seconds, 0) };
}

/** Linux writes `00:01:02`, and macOS `1:02.50`. */
function secondsIn(time: string): number {
  return time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}
