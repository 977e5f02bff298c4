import type { Command } from 'commander';
import { type Filters, parseLanguages, parseStars, parseTopics } from '../../finder/preferences/filters.ts';
import { NO_PREFERENCES, readPreferences } from '../../finder/preferences/preferences.ts';
import type { Audience } from '../../finder/render.ts';
import { Failure } from '../../lib/errors.ts';
import { inQuotes } from '../../lib/text.ts';
import { progress } from '../io.ts';

export interface FilterFlags {
  lang?: string;
  topic?: string;
  minStars?: string;
}

export function addFilterFlags(command: Command): Command {
  const addToList = (value: string, earlier?: string): string => (earlier ? `${earlier}, ${value}` : value);
  return command
    .option('--lang <list>', 'languages, separated by commas, or "any"', addToList)
    .option('--topic <list>', 'topics, each NAME or NAME:STARS, separated by commas, or "any"', addToList)
    .option('--min-stars <number>', 'the star floor, such as 500 or 3k');
}

/** An empty flag is like a missing one. */
export function filtersOf({ lang, topic, minStars }: FilterFlags): Partial<Filters> {
  return {
    ...(lang?.trim() && { languages: parseLanguages(lang, '--lang') }),
    ...(topic?.trim() && { topics: parseTopics(topic, '--topic') }),
    ...(minStars?.trim() && { stars: parseStars(minStars, '--min-stars') }),
  };
}

export function parseCount(typed: string, most: number): number {
  const count = /^\d+$/.test(typed.trim()) ? Number(typed) : 0;
  if (count >= 1 && count <= most) return count;
  const cause = `${inQuotes(typed, 40)} is not a count that is allowed here.`;
  throw new Failure('bad-input', cause, `Ask for 1 to ${most}.`);
}

export function currentAudience(): Audience {
  return process.env.CLAUDE_CODE_SESSION_ID ? 'model' : 'person';
}

export interface DefaultsOption {
  defaults?: boolean;
}

export function addDefaultsFlag(command: Command): Command {
  return command.option('--defaults', 'without preferences, search with the defaults instead of asking for them');
}

/** Work is chosen by the defaults only where there is nobody to ask. */
export function requirePreferences({ defaults }: DefaultsOption, verb: string): void {
  if (readPreferences().exists) return;
  if (!defaults && (process.env.CLAUDE_PID || process.stdin.isTTY)) {
    throw new Failure(
      'bad-input',
      'There are no preferences yet to choose a repo by.',
      'Give your languages or topics with `superhuman preferences --lang go,rust --topic cli` and start again, ' +
        `or, if nobody is there to ask, run \`superhuman ${verb} --defaults\`.`,
    );
  }
  progress(NO_PREFERENCES);
}
