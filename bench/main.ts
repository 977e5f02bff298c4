// `npm run bench`. docs/benchmarks.md gives the method.
import { InvalidArgumentError, program } from 'commander';
import { messageOf } from '../scripts/lib/errors.ts';
import { SCENES, verbsWithoutCase } from './cases/all.ts';
import { FLOWS } from './flows.ts';
import { READING_FLOWS } from './reading-flows.ts';
import { type Costing, count, reportOf, toMarkdown, toSummary } from './report.ts';
import { simulate, tell } from './simulation/simulate.ts';
import { SIZED_FLOWS } from './sized-flows.ts';
import { onStage } from './stage.ts';
import type { Timing } from './timing.ts';

interface Options {
  all?: boolean;
  check?: boolean;
  json?: boolean;
  seeds?: number[];
}

program
  .name('npm run bench --')
  .description('Times every verb and hook, and counts what each flow costs, on inputs that it generates.')
  .argument('[words...]', 'only the cases and flows whose names hold one of these')
  .option('--all', 'take the slow sizes too, and print every figure')
  .option('--check', 'exit with 1 if a target is missed')
  .option('--json', 'print JSON instead of Markdown')
  .option('--seeds <list>', 'play these seeds of the simulation instead, such as 1-1000 or 7,12', parseSeeds)
  .action((words, options: Options) => (options.seeds ? playSeeds(options.seeds) : bench(words, options)));

function parseSeeds(list: string): number[] {
  return list.split(',').flatMap((range) => {
    const [, first, last = first] = /^(\d{1,6})(?:-(\d{1,6}))?$/.exec(range) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0)) throw new InvalidArgumentError('Give numbers or rising ranges, such as 1-1000 or 7,12.');
    return Array.from({ length }, (_, index) => Number(first) + index);
  });
}

/** A seed's story is told if it breaks a rule, or is played alone. */
async function playSeeds(seeds: number[]): Promise<void> {
  const failed: number[] = [];
  await simulate(seeds, (outcome) => {
    if (outcome.faults.length > 0) failed.push(outcome.seed);
    if (outcome.faults.length > 0 || seeds.length === 1) console.log(tell(outcome));
    else console.error(`seed ${outcome.seed}`);
  });
  console.log(`${failed.length} of ${seeds.length} seeds broke a rule. ${failed.join(',')}`);
  if (failed.length > 0) process.exitCode = 1;
}

async function bench(words: string[], { all, check, json }: Options): Promise<void> {
  const isWanted = (name: string): boolean => words.length === 0 || words.some((word) => name.includes(word));
  const untimed = verbsWithoutCase().filter(isWanted);
  if (untimed.length > 0) program.error(`No case times ${untimed.join(', ')}. Add one in bench/cases/.`);

  const flows: Costing[] = [];
  for (const { name, target, isSlow, play } of [...READING_FLOWS, ...FLOWS, ...SIZED_FLOWS]) {
    if (!isWanted(name) || (isSlow && !all)) continue;
    console.error(name);
    flows.push({ name, target, cost: await onStage(play) });
  }
  const timings: Timing[] = [];
  const note = (timing: Timing): void => {
    console.error(`${timing.name}, ${timing.input}: ${count(timing.wall)}×`);
    timings.push(timing);
  };
  for (const { time } of SCENES) await time(isWanted, note, all);
  if (flows.length + timings.length === 0) program.error(`No name holds ${words.join(' or ')}.`, { exitCode: 2 });

  const report = reportOf(flows, timings);
  const print = all || words.length > 0 ? toMarkdown : toSummary;
  console.log(json ? JSON.stringify(report, null, 2) : print(report));
  if (check && report.targets.some(({ isMet }) => !isMet)) process.exitCode = 1;
}

await program.parseAsync().catch((error) => program.error(messageOf(error)));
