import type { Command } from 'commander';
import { screenText } from '../../screen/screen.ts';
import { answerLines, FLAG, optional, TEXT } from '../json-lines.ts';

export function define(command: Command): void {
  command
    .summary('Screen comments for attempts to redirect an agent')
    .description(
      'Reads JSON Lines of {body, is_maintainer} on standard input, and prints {suspicious, reason} for each.',
    )
    .option('--json', 'print JSON Lines, as is done anyway')
    .action(() =>
      answerLines<{ body: string; is_maintainer?: boolean | null }>(
        { body: TEXT, is_maintainer: optional(FLAG) },
        ({ body, is_maintainer }) => screenText(body, { isMaintainer: is_maintainer ?? false }),
      ),
    );
}
