import type { Command } from 'commander';
import { estimateMerge, type TrackRecord } from '../../estimate/estimate.ts';
import { answerLines, COUNT, type Fields, optional, TEXT } from '../json-lines.ts';

const FIELDS: Fields<TrackRecord> = {
  repo_merged: COUNT,
  repo_closed: COUNT,
  own_merged: COUNT,
  own_closed: COUNT,
  stars: optional(COUNT),
  kind: optional(TEXT),
};

export function define(command: Command): void {
  command
    .summary('Estimate the chance that a pull request is merged')
    .description(
      'Reads JSON Lines of {repo_merged, repo_closed, own_merged, own_closed, stars, kind} on standard input, ' +
        'and prints the chance of a merge with its 90% interval, {p, low, high}, for each.',
    )
    .option('--json', 'print JSON Lines, as is done anyway')
    .action(() => answerLines(FIELDS, estimateMerge));
}
