import { Failure } from '../../lib/errors.ts';
import { readState } from '../../state/read.ts';
import { DEFAULT_STARS, type Filters } from './filters.ts';
import { parsePreferences } from './parse.ts';

export const PREFERENCES = 'preferences.md';

const HOW_TO_SET = 'Set your own with `superhuman preferences`.';
export const NO_PREFERENCES = `There is no ${PREFERENCES}, so the defaults apply. ${HOW_TO_SET}`;

const DEFAULT_FILTERS: Filters = { languages: [], topics: [{ name: 'developer-tools' }], stars: DEFAULT_STARS };

export interface Preferences {
  /** Without a file, the filters are the defaults. */
  exists: boolean;
  filters: Filters;
  /** The person's own words. They settle ties and the choice of issue, and change no number. */
  notes: string;
}

export function readPreferences(): Preferences {
  return preferencesIn(readState(PREFERENCES));
}

export function preferencesIn(text: string | undefined): Preferences {
  if (text === undefined) return { exists: false, filters: DEFAULT_FILTERS, notes: '' };
  return { exists: true, ...parsePreferences(text) };
}

/** The filters for one run. Each override replaces its filter whole, and a star floor replaces the topics' own too. */
export function withOverrides({ exists, filters }: Preferences, overrides: Partial<Filters> = {}): Filters {
  const { languages = filters.languages, stars = filters.stars } = overrides;
  // The default topic only stands in for a search that names nothing.
  const saved = !exists && languages.length > 0 ? [] : filters.topics;
  const topics = overrides.topics ?? (overrides.stars === undefined ? saved : saved.map(({ name }) => ({ name })));
  if (languages.length === 0 && topics.length === 0 && (overrides.languages || overrides.topics)) {
    throw new Failure('bad-input', 'These flags leave neither a language nor a topic.', 'Add --lang or --topic.');
  }
  return { languages, topics, stars };
}
