import { LANGUAGES } from '../../languages/languages.ts';
import { words } from '../../languages/syntax.ts';
import { Failure } from '../../lib/errors.ts';
import { inQuotes, oneLine } from '../../lib/text.ts';

export const FILTER_KEYS = ['languages', 'topics', 'stars'] as const;
export type FilterKey = (typeof FILTER_KEYS)[number];

export interface Topic {
  name: string;
  /** Replaces the general star floor for this topic. */
  floor?: number;
}

export interface Filters {
  languages: string[];
  topics: Topic[];
  stars: number;
}

export const DEFAULT_STARS = 2000;

const MAX_TOPICS = 20;
const MAX_STARS = 1_000_000;
const MAX_VALUE_LENGTH = 4000;
const ANY = 'any';
const MEANS_ANY = /^(?:any|all|none)$/;

// Neither admits a colon, a double quote or a leading dash, so a value cannot become a search qualifier.
const TOPIC = /^[a-z0-9][a-z0-9-]{0,49}$/;
const LANGUAGE = /^[a-z0-9][a-z0-9+#*'. -]{0,39}$/;

/** `3000`, `3,000` or `3.5k`, perhaps after `>=` or before `+` or `stars`. */
const STARS = /^(?:>=? ?|≥ ?)?(?:(\d+|\d{1,3}(?:[, _']\d{3})+)|(\d+(?:\.\d{1,3})?) ?k)\+?(?: stars?)?$/;
const FLOOR_WITH_COMMAS = /: ?(?:>=? ?)?\d{1,3}(?:,\d{3})+(?![\w-])/g;

/** Tells `go rust`, which lacks its comma, from `jupyter notebook`. */
const ONE_WORD_LANGUAGES = new Set([
  ...LANGUAGES.map(({ name }) => name.toLowerCase()),
  ...words('bash clojure cpp css erlang golang html js julia ocaml r ts and or not'),
]);

/** `place` names where the value was typed, such as a flag or a line of the file, and opens any error. */
export function parseLanguages(value: string, place: string): string[] {
  const languages = itemsOf(value, place);
  for (const language of languages) {
    const words = language.split(' ');
    if (!LANGUAGE.test(language) || (words.length > 1 && words.every((word) => ONE_WORD_LANGUAGES.has(word)))) {
      throw invalid(place, language, 'a language', 'Separate languages with commas, as in "go, c++".');
    }
  }
  return languages;
}

export function parseTopics(value: string, place: string): Topic[] {
  const floors = new Map<string, number | undefined>();
  for (const { name, floor } of itemsOf(value, place).map((item) => parseTopic(item, place))) {
    const earlier = floors.get(name) ?? floor;
    if (floor !== undefined && floor !== earlier) {
      throw new Failure('bad-input', `${place}: the topic ${name} has two star floors.`, 'Keep one of them.');
    }
    floors.set(name, earlier);
  }
  if (floors.size > MAX_TOPICS) {
    throw new Failure('bad-input', `${place}: there are ${floors.size} topics.`, `Keep ${MAX_TOPICS} at most.`);
  }
  return [...floors].map(([name, floor]) => (floor === undefined ? { name } : { name, floor }));
}

export function parseStars(value: string, place: string): number {
  const [, whole, thousands] = STARS.exec(unwrapped(normalised(value, place))) ?? [];
  const stars = whole ? Number(whole.replace(/\D/g, '')) : Math.round(Number(thousands) * 1000);
  if (stars <= MAX_STARS) return stars;
  throw invalid(place, value, 'a star floor', 'Write a whole number up to a million, such as 3000 or 3k.');
}

/** Each filter as it is written in the file. */
export function formatFilters({ languages, topics, stars }: Filters): Record<FilterKey, string> {
  return {
    languages: languages.join(', ') || ANY,
    topics: topics.map(({ name, floor }) => (floor === undefined ? name : `${name}:${floor}`)).join(', ') || ANY,
    stars: String(stars),
  };
}

function parseTopic(item: string, place: string): Topic {
  const [name = '', ...floor] = item.split(':').map(unwrapped);
  if (!TOPIC.test(name) || MEANS_ANY.test(name)) {
    const fix =
      'Write topics as GitHub does, with hyphens, and separate them with commas: "machine-learning, cli:500".';
    throw invalid(place, item, 'a topic', fix);
  }
  return floor.length === 0 ? { name } : { name, floor: parseStars(floor.join(':'), place) };
}

function itemsOf(value: string, place: string): string[] {
  const list = normalised(value, place).replace(FLOOR_WITH_COMMAS, (floor) => floor.replaceAll(',', ''));
  const items = new Set(list.split(/[,;]/).map(unwrapped));
  items.delete('');
  const any = [...items].find((item) => MEANS_ANY.test(item));
  if (any === undefined) return [...items];
  if (items.size === 1) return [];
  throw new Failure('bad-input', `${place}: "${any}" stands beside other values.`, `Keep either "${any}" or the rest.`);
}

function normalised(value: string, place: string): string {
  if (value.length > MAX_VALUE_LENGTH) {
    throw new Failure('bad-input', `${place}: the value is over ${MAX_VALUE_LENGTH} characters.`, 'Shorten it.');
  }
  return oneLine(value.normalize('NFKC').replace(/\p{Cf}/gu, '')).toLowerCase();
}

/** Without the quotes, backticks or brackets that people put round a value. */
function unwrapped(item: string): string {
  return item.replace(/^["'`“”‘’[ ]+|["'`“”‘’\]. ]+$/g, '');
}

function invalid(place: string, value: string, expected: string, fix: string): Failure {
  return new Failure('bad-input', `${place}: ${inQuotes(value, 60)} is not ${expected}.`, fix);
}
