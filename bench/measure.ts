import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { pluginPath } from '../scripts/lib/plugin.ts';

export interface Sample {
  /** Milliseconds, as is `cpu`. */
  wall: number;
  /** User and system time of every thread, and of every process that the command waited for. */
  cpu: number;
  /** Of the largest Node process since `forgetPeaks`. A worker can outlive its command, and counts with the next. */
  megabytes: number;
}

export interface Outcome {
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

/** Node cannot tell what a child has used, and bash can, to the millisecond. */
const TIMED = 'TIMEFORMAT="%3R %3U %3S"; time "$@" <"$0/in" >"$0/out" 2>"$0/err"';

export async function measure(dir: string, argv: string[], input = ''): Promise<Sample & Outcome> {
  const preload = `--require ${JSON.stringify(pluginPath('bench/peak.cjs'))}`;
  appendFileSync(join(dir, 'peaks'), '');
  const result = await timed(dir, argv, input, { NODE_OPTIONS: preload, BENCH_PEAKS: join(dir, 'peaks') });
  const read = (name: string): string => readFileSync(join(dir, name), 'utf8');
  const megabytes = Math.max(...read('peaks').split('\n').map(Number)) / 1024;
  return { ...result, megabytes, stdout: read('out'), stderr: read('err') };
}

export function forgetPeaks(dir: string): void {
  rmSync(join(dir, 'peaks'), { force: true });
}

/** It goes without the preload, whose cost so counts against us. */
export function measureBareNode(dir: string): Promise<Pick<Sample, 'wall' | 'cpu'>> {
  return timed(dir, ['node', '-e', '0'], '', {});
}

async function timed(
  dir: string,
  argv: string[],
  input: string,
  env: Record<string, string>,
): Promise<Pick<Sample, 'wall' | 'cpu'> & Pick<Outcome, 'exitCode'>> {
  writeFileSync(join(dir, 'in'), input);
  const { exitCode, stderr } = await execa('bash', ['-c', TIMED, dir, ...argv], { env, reject: false });
  const [, ...times] = /(\S+) (\S+) (\S+)$/.exec(stderr) ?? [];
  // Without its decimal mark, which depends on the locale, each is in milliseconds.
  const [wall, user = 0, system = 0] = times.map((seconds) => Number(seconds.replace(/\D/, '')));
  if (!wall) throw new Error(`bash could not time ${argv.join(' ')}: ${stderr}`);
  return { exitCode, wall, cpu: user + system };
}

export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;
}
