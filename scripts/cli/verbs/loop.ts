import type { Command } from 'commander';
import { parseCount } from '../finder/options.ts';
import { addBatchFlags, type BatchOptions, DEFAULT_SIZE, runBatch } from '../runs/batch.ts';

const MAX_SIZE = 20;

export function define(command: Command): void {
  addBatchFlags(command)
    .description('Make several contributions one by one, or resume the unfinished loop, and print what to do next')
    .argument('[count]', `how many: ${DEFAULT_SIZE} by default, ${MAX_SIZE} at most`)
    .action((count: string | undefined, options: BatchOptions) =>
      runBatch('loop', count?.trim() ? { size: parseCount(count, MAX_SIZE) } : undefined, options),
    );
}
