import { createInterface } from 'node:readline';
import { formatFilters, parseLanguages, parseStars, parseTopics } from '../../finder/preferences/filters.ts';
import { type Preferences, withOverrides } from '../../finder/preferences/preferences.ts';
import type { Revision } from '../../finder/preferences/revise.ts';
import { Failure } from '../../lib/errors.ts';
import { progress } from '../io.ts';

/** Asks for the preferences one by one, and again after an answer that cannot be read. */
export async function askForPreferences(preferences: Preferences): Promise<Revision> {
  const { exists, filters, notes } = preferences;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answers = terminal[Symbol.asyncIterator]();

  async function ask<T>(
    name: string,
    current: string,
    parse: (value: string, place: string) => T,
  ): Promise<T | undefined> {
    terminal.setPrompt(`${name} [${current}]: `);
    terminal.prompt();
    const { value, done } = await answers.next();
    if (done) throw new Failure('bad-input', 'The form was left unfinished, so nothing was saved.', 'Run it again.');
    try {
      return value.trim() === '' ? undefined : parse(value, name);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      progress(error.message);
      return ask(name, current, parse);
    }
  }

  const current = formatFilters(filters);
  progress('Separate values with commas. Enter keeps a value, and "any" clears a list.');
  try {
    const languages = await ask('Languages', current.languages, parseLanguages);
    // Naming a language drops the default topic, so that is not what Enter would keep.
    const kept = !exists && languages?.length ? formatFilters(withOverrides(preferences, { languages })) : current;
    const topics = await ask('Topics', kept.topics, parseTopics);
    const stars = await ask('Star floor', current.stars, parseStars);
    if (notes) progress(`Your notes:\n${notes}`);
    return { languages, topics, stars, addedNote: await ask('Add a note', 'none', (note) => note) };
  } finally {
    terminal.close();
  }
}
