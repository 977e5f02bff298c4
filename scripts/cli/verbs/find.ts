import type { Command } from 'commander';
import { NO_PREFERENCES, readPreferences } from '../../finder/preferences/preferences.ts';
import { isWorthALine, progressBar, renderShortlist } from '../../finder/render.ts';
import { DEFAULT_COUNT, findRepos, MAX_COUNT, type Progress } from '../../finder/repos/find.ts';
import { connect } from '../../github/client.ts';
import { readContract } from '../../lib/plugin.ts';
import { parseRepo } from '../../lib/repo.ts';
import { addFilterFlags, currentAudience, type FilterFlags, filtersOf, parseCount } from '../finder/options.ts';
import { type JsonOption, progress, report } from '../io.ts';

interface Options extends FilterFlags, JsonOption {
  refresh?: boolean;
  prefer?: string;
}

export function define(command: Command): void {
  addFilterFlags(command)
    .description('List the repos where a pull request from you is most likely to be welcome')
    .argument('[count]', `how many, up to ${MAX_COUNT}`, String(DEFAULT_COUNT))
    .option('--refresh', 'ask GitHub again instead of using the last 24 hours of answers')
    .option('--prefer <repo>', 'settle a tie for first place by your notes')
    .option('--json', 'print JSON')
    .action(find);
}

async function find(count: string, options: Options): Promise<void> {
  const request = {
    count: parseCount(count, MAX_COUNT),
    overrides: filtersOf(options),
    refresh: options.refresh,
    prefer: options.prefer === undefined ? undefined : parseRepo(options.prefer),
  };
  const { exists, notes } = readPreferences();
  if (!exists) progress(NO_PREFERENCES);
  const finding = findRepos(await connect(), { ...request, now: new Date(), onProgress: showProgress });
  const shortlist = await finding.finally(() => redraw(''));
  const reader = currentAudience();
  const role = reader === 'model' ? `## Your role\n${readContract('repo-finder')}\n\n## Shortlist\n` : '';
  report(options, shortlist, () => role + renderShortlist(shortlist, notes, reader));
}

/** A terminal gets one line that moves, and a log a line now and then. */
function showProgress(state: Progress): void {
  if (process.stderr.isTTY) redraw(progressBar(state));
  else if (isWorthALine(state)) progress(progressBar(state));
}

function redraw(line: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  process.stderr.write(line);
}
