import type { Command } from 'commander';
import { type Cleaning, clean } from '../../doctor/housekeeping/clean.ts';
import { inUnits } from '../../doctor/housekeeping/trees.ts';
import { EXIT_CODES, Failure } from '../../lib/errors.ts';
import { inQuotes, plural } from '../../lib/text.ts';
import { type JsonOption, progress, report } from '../io.ts';

interface Options extends JsonOption {
  dryRun?: boolean;
  olderThan?: number;
}

export function define(command: Command): void {
  command
    .description('Remove the clones, caches, logs, previews and drafts of ended runs. Unpushed work stays')
    .option('--dry-run', 'only list what would go')
    .option('--older-than <days>', 'spare runs that ended more recently', parseDays)
    .option('--json', 'print JSON')
    .action(async (options: Options) => {
      const { dryRun = false, olderThan: days = 0 } = options;
      const cleaning = await clean({ now: new Date(), days, dryRun, progress });
      report(options, { dry_run: dryRun, ...cleaning }, () => render(cleaning, dryRun));
      if (cleaning.failed.length > 0) process.exitCode = EXIT_CODES.internal;
    });
}

function parseDays(typed: string): number {
  if (/^\d+$/.test(typed.trim())) return Number(typed);
  throw new Failure('bad-input', `${inQuotes(typed, 40)} is not a number of days.`, 'Give one such as 30.');
}

function render({ removed, archived, kept, failed }: Cleaning, dryRun: boolean): string {
  const total = inUnits(removed.reduce((sum, { bytes }) => sum + bytes, 0));
  const runs = plural(archived.length, 'run');
  return [
    ...(dryRun ? removed.map(({ path, bytes }) => `Would remove ${path} (${inUnits(bytes)}).`) : []),
    ...kept.map(({ path, reason }) => `Kept ${path}: ${reason}.`),
    ...(kept.length > 0 ? ['Delete a kept clone yourself when you no longer want its work.'] : []),
    ...failed.map(({ path, reason }) => `Could not remove ${path}. ${reason}`),
    dryRun ? `That would free ${total} and archive ${runs}.` : `Freed ${total} and archived ${runs}.`,
  ].join('\n');
}
