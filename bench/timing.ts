// A scene is an input in several sizes, and the cases that are timed on it.
import { pluginPath } from '../scripts/lib/plugin.ts';
import { clip } from '../scripts/lib/text.ts';
import { forgetPeaks, measure, measureBareNode, median, type Sample } from './measure.ts';
import { onStage, type Stage } from './stage.ts';

/** Upper limits: wall time as a multiple of `node -e 0`, and peak memory. */
export interface Target {
  times?: number;
  megabytes?: number;
}

export interface Case<Given> {
  /** The verb with its fixed arguments. `hook` goes through `hooks/sieve`, as Claude Code would send it. */
  command: string;
  /** Tells two cases of one command apart. */
  note?: string;
  /** Not timed. It sets the scene for each round, and gives the further arguments. */
  prepare?: (given: Given) => string[] | Promise<string[]>;
  input?: (given: Given) => string;
  exitCode?: number;
  /** What its output holds, or another way to tell that it did its job. */
  proof: RegExp | ((stdout: string, given: Given) => boolean);
  /** By size of input. */
  targets?: Record<number, Target>;
  /** It uses its input up, so it is timed once. */
  isOneOff?: boolean;
}

interface SceneOf<Given> {
  /** Smallest first. */
  sizes: [number, ...number[]];
  /** These take too long for every run of the benchmark. */
  slowSizes?: number[];
  describe: (size: number) => string;
  build: (size: number, stage: Stage) => Given | Promise<Given>;
  cases: Case<Given>[];
}

export interface Timing {
  name: string;
  input: string;
  /** Medians, as multiples of those of `node -e 0`. */
  wall: number;
  cpu: number;
  milliseconds: number;
  megabytes: number;
  target?: Target;
}

export interface Scene {
  names: string[];
  time: (isWanted: (name: string) => boolean, onTiming: (timing: Timing) => void, withSlow?: boolean) => Promise<void>;
}

/** A slow case gets fewer rounds: as many as fit in the time, between the least and the most. */
const ROUNDS = {
  withTarget: { least: 3, most: 9, milliseconds: 3000 },
  without: { least: 1, most: 3, milliseconds: 400 },
};

export function scene<Given>({ sizes, slowSizes = [], describe, build, cases }: SceneOf<Given>): Scene {
  return {
    names: cases.map(nameOf),
    async time(isWanted, onTiming, withSlow) {
      const wanted = cases.filter((one) => isWanted(nameOf(one)));
      if (wanted.length === 0) return;
      // The first run of a verb builds its bundle and its validators, so each is rehearsed.
      await onStage(async (stage) => {
        const given = await build(sizes[0], stage);
        for (const one of wanted) await runOnce(one, given, stage.dir);
      });
      for (const size of withSlow ? [...sizes, ...slowSizes] : sizes) {
        await onStage(async (stage) => {
          const given = await build(size, stage);
          for (const one of wanted) {
            const target = one.targets?.[size];
            const figures = await timeCase(one, given, stage.dir, target ? ROUNDS.withTarget : ROUNDS.without);
            onTiming({ name: nameOf(one), input: describe(size), ...figures, target });
          }
        });
      }
    },
  };
}

function nameOf({ command, note }: { command: string; note?: string }): string {
  return note ? `${command} (${note})` : command;
}

async function timeCase<Given>(
  one: Case<Given>,
  given: Given,
  dir: string,
  { least, most, milliseconds }: typeof ROUNDS.without,
): Promise<Omit<Timing, 'name' | 'input'>> {
  const samples: Sample[] = [];
  const bare = [await measureBareNode(dir)];
  const deadline = performance.now() + milliseconds;
  do {
    samples.push(await runOnce(one, given, dir));
    bare.push(await measureBareNode(dir));
  } while (!one.isOneOff && samples.length < (performance.now() < deadline ? most : least));
  const ratio = (key: 'wall' | 'cpu'): number =>
    median(samples.map((sample) => sample[key])) / median(bare.map((sample) => sample[key]));
  return {
    wall: ratio('wall'),
    cpu: ratio('cpu'),
    milliseconds: median(samples.map(({ wall }) => wall)),
    megabytes: Math.max(...samples.map(({ megabytes }) => megabytes)),
  };
}

async function runOnce<Given>(one: Case<Given>, given: Given, dir: string): Promise<Sample> {
  const { command, prepare, input, exitCode = 0, proof } = one;
  const program =
    command === 'hook' ? [pluginPath('hooks/sieve')] : [pluginPath('bin/superhuman'), ...command.split(' ')];
  forgetPeaks(dir);
  const result = await measure(dir, [...program, ...((await prepare?.(given)) ?? [])], input?.(given));
  const isProven = (): boolean => (proof instanceof RegExp ? proof.test(result.stdout) : proof(result.stdout, given));
  if (result.exitCode === exitCode && isProven()) return result;
  const said = clip(result.stderr + result.stdout, 2000);
  throw new Error(`${nameOf(one)} did not do its job. It exited with ${result.exitCode} and said:\n${said}`);
}
