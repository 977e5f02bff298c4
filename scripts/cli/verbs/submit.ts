import type { Command } from 'commander';
import { EXIT_CODES } from '../../lib/errors.ts';
import type { OptionalProse } from '../../lib/prose.ts';
import { HANDED_BACK, retryBrief } from '../../runtime/brief.ts';
import { submitting } from '../../runtime/moves.ts';
import type { Position } from '../../runtime/position.ts';
import { stepOf, walkOf } from '../../runtime/walk.ts';
import { writeRunFile } from '../../state/run-files.ts';
import { readRun } from '../../state/runs.ts';
import { readStdin, report } from '../io.ts';
import { driveRun, reportPosition } from '../runs/driving.ts';
import { addDriverFlags, addRunFlag, chosenRun, type RunOptions } from '../runs/options.ts';
import { runtime } from '../runs/runtime.ts';

const PASS_ON =
  'Your part is done. What follows is for the model that started you: do none of it, and report it word for word.';

interface Options extends RunOptions {
  node?: string;
  handBack?: boolean;
}

export function define(command: Command): void {
  addDriverFlags(addRunFlag(command))
    .description('Answer the current brief, and print the next one')
    .argument('[json]', 'the answer; without it, standard input is read')
    .option('--node <id>', 'refuse the answer unless the run stands at this node')
    .option('--hand-back', 'for a subagent: leave the next brief for the model that started it')
    .action(submit);
}

async function submit(json: string | undefined, options: Options): Promise<void> {
  const id = chosenRun(options);
  let fault: 'refused' | 'bad-input' = 'refused';
  const submission = { text: json ?? (await readStdin()), node: options.node, subagent: options.subagent };
  const move = submitting(submission, () => {
    fault = 'bad-input';
  });
  const position = await driveRun(id, options, { move, isNew: false });
  const step = stepOf(walkOf(readRun(id), runtime));
  // A subagent's answer can lead on to one that the driver gave earlier. If that is refused, the driver must fix it.
  const isOwn = !options.handBack || step.node.fresh === true;
  const isRefused = isOwn && position.status === 'answer' && position.faults !== undefined && step.run.tries > 0;
  if (options.handBack) handBack(options, position, isRefused && retryBrief(step, '--hand-back'));
  else reportPosition(options, position);
  if (isRefused) process.exitCode = EXIT_CODES[fault];
}

function handBack(options: Options, position: Position, retry: OptionalProse): void {
  const id = position.run_id;
  const path = writeRunFile(id, HANDED_BACK, `${position.brief}\n`);
  // A brief that asks for no answer is short enough to pass on, which saves the driver a call.
  const next = position.status === 'answer' ? `Read your next brief in ${path}` : position.brief;
  report(options, position, () => (retry ? String(retry) : `${PASS_ON}\n\n${next}`));
}
