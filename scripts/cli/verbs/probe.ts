import { type Command, InvalidArgumentError, Option } from 'commander';
import { commands, work } from '../../contribution/facts.ts';
import { Failure } from '../../lib/errors.ts';
import { findProbe, type Probe, runProbe, SIDES, type Side } from '../../review/probe.ts';
import { describeProbe } from '../../review/probe-report.ts';
import type { Step } from '../../runtime/hook.ts';
import { stepOf, walkOf } from '../../runtime/walk.ts';
import { readRun } from '../../state/runs.ts';
import { readStdin, report } from '../io.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';
import { runtime } from '../runs/runtime.ts';

const USUAL_SECONDS = 60;
const MAX_SECONDS = 1800;
const MAX_LENGTH = 50_000;

interface Options extends RunOptions {
  on: Side | 'both';
  timeout?: number;
  again?: string;
}

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description('Run lines of shell on copies of the base and the head, show what differs, and record it')
    .argument('[lines]', 'without it, they are read from standard input')
    .addOption(new Option('--on <side>', 'where to run them').choices([...SIDES, 'both']).default('both'))
    .option('--timeout <seconds>', `the limit for each side (default: ${USUAL_SECONDS})`, parseSeconds)
    .option('--again <id>', 'run a recorded probe again')
    .action(probe);
}

async function probe(lines: string | undefined, options: Options): Promise<void> {
  const step = stepOf(walkOf(readRun(chosenRun(options)), runtime));
  const { id, ending } = step.run;
  if (ending) throw new Failure('refused', `Run ${id} has ended (${ending.outcome}).`, 'Stop work on it.');
  if (!commands.find(step) || !work.find(step)) {
    throw new Failure('refused', `Run ${id} has not set the project up yet.`, 'Probe once it has.');
  }
  const { script, timeoutSeconds } = options.again ? recorded(step, options.again) : await written(lines);
  const sides = options.on === 'both' ? SIDES : [options.on];
  const result = await runProbe(step, { script, timeoutSeconds: options.timeout ?? timeoutSeconds }, sides);
  const text = await describeProbe(result, sides);
  report(options, result, () => String(text));
}

function recorded(step: Step, id: string): Probe {
  const found = findProbe(step, id);
  if (found) return found;
  throw new Failure('bad-input', `Run ${step.run.id} has no such probe.`, 'Give the id that `probe` printed.');
}

async function written(lines: string | undefined): Promise<Pick<Probe, 'script' | 'timeoutSeconds'>> {
  const script = (lines ?? (await readStdin())).replaceAll('\r\n', '\n');
  if (script.trim() !== '' && script.length <= MAX_LENGTH) return { script, timeoutSeconds: USUAL_SECONDS };
  throw new Failure(
    'bad-input',
    `A probe has from 1 to ${MAX_LENGTH} characters, and this has ${script.trim().length}.`,
    'Give its lines of shell as one argument, or on standard input.',
  );
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (Number.isInteger(seconds) && seconds >= 1 && seconds <= MAX_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_SECONDS}.`);
}
