// `npm run bench`. docs/benchmarks.md gives the method.
import { program } from 'commander';
import { messageOf } from '../scripts/lib/errors.ts';
import { SCENES, verbsWithoutCase } from './cases/all.ts';
import { FLOWS } from './flows.ts';
import { READING_FLOWS } from './reading-flows.ts';
import { type Costing, count, reportOf, toMarkdown } from './report.ts';
import { onStage } from './stage.ts';
import type { Timing } from './timing.ts';

interface Options {
  check?: boolean;
  json?: boolean;
}

program
  .name('npm run bench --')
  .description('Times every verb and hook, and counts what each flow costs, on inputs that it generates.')
  .argument('[words...]', 'only the cases and flows whose names hold one of these')
  .option('--check', 'exit with 1 if a target is missed')
  .option('--json', 'print JSON instead of Markdown')
  .action(bench);

async function bench(words: string[], { check, json }: Options): Promise<void> {
  const isWanted = (name: string): boolean => words.length === 0 || words.some((word) => name.includes(word));
  const untimed = verbsWithoutCase().filter(isWanted);
  if (untimed.length > 0) program.error(`No case times ${untimed.join(', ')}. Add one in bench/cases/.`);

  const flows: Costing[] = [];
  for (const { name, target, play } of [...READING_FLOWS, ...FLOWS].filter(({ name }) => isWanted(name))) {
    console.error(name);
    flows.push({ name, target, cost: await onStage(play) });
  }
  const timings: Timing[] = [];
  for (const { time } of SCENES) {
    await time(isWanted, (timing) => {
      console.error(`${timing.name}, ${timing.input}: ${count(timing.wall)}×`);
      timings.push(timing);
    });
  }
  if (flows.length + timings.length === 0) program.error(`No name holds ${words.join(' or ')}.`, { exitCode: 2 });

  const report = reportOf(flows, timings);
  console.log(json ? JSON.stringify(report, null, 2) : toMarkdown(report));
  if (check && report.targets.some(({ isMet }) => !isMet)) process.exitCode = 1;
}

await program.parseAsync().catch((error) => program.error(messageOf(error)));
