/**
 * A small notation for phrases, matched word by word: regular expressions of this size take a second to compile.
 * Every repetition is bounded, so matching takes time in proportion to the text.
 */
export interface Phrase {
  /** The words by which a search finds it. */
  readonly openers: () => string[];
  readonly mayBeEmpty?: true;
  /** Whether it can be read from a place so that `rest` accepts where it ends. */
  readonly reads: (words: Words, at: number, rest: (end: number) => boolean) => boolean;
}

export type Words = readonly string[];

/** A plain string is short for `anyOf` it. */
export type Part = Phrase | string;

const ADDRESS = /\b(?:https?|ftp):\/\/[^\s)>"'`]{0,2000}[\w/]|\b[\w.+-]{1,64}@[\w-]{1,64}\.[a-z][\w.]{0,64}\w/g;
/** A line break ends a sentence unless the text is merely wrapped. */
const NEW_SENTENCE = /\n(?![ \t]{0,8}[a-z])|[!?;]/g;
const BREAK = / --? |[()[\]<>|—]/g;
const WORD = /(?:(?<![a-z\dа-я.])\.)?[a-z\dа-я]+(?:['.][a-z\d]+){0,8}|<url>|[.:,]/g;

/**
 * Links and mail addresses become the word `<url>`, and punctuation becomes `,` or `:`.
 * A sentence has a `.` at each end.
 */
export function toSentences(text: string): Words[] {
  const marked = text.replace(BREAK, ' : ').replace(ADDRESS, ' <url> ').replace(NEW_SENTENCE, ' . ');
  const sentences: Words[] = [];
  let sentence = ['.'];
  for (const word of `${marked.toLowerCase()} .`.match(WORD) ?? []) {
    sentence.push(word);
    if (word !== '.') continue;
    if (sentence.length > 2) sentences.push(sentence);
    sentence = ['.'];
  }
  return sentences;
}

/** Strings are comma lists of wordings, in which `(s)` marks an optional ending and `a/b` a choice of word. */
export function anyOf(...choices: Part[]): Phrase {
  const phrases = choices.map(toPhrase);
  return {
    openers: () => phrases.flatMap(({ openers }) => openers()),
    reads: (words, at, rest) => phrases.some(({ reads }) => reads(words, at, rest)),
  };
}

function toPhrase(part: Part): Phrase {
  if (typeof part !== 'string') return part;
  const byOpener = once(() => indexBy(part.split(/,\s+/).map(wording), ([first = []]) => first));
  return {
    openers: () => [...byOpener().keys()],
    reads: (words, at, rest) =>
      byOpener()
        .get(words[at] ?? '')
        ?.some((slots) => slots.every((slot, i) => slot.includes(words[at + i] ?? '')) && rest(at + slots.length)) ??
      false,
  };
}

function wording(text: string): string[][] {
  return text.split(' ').map((slot) => slot.replace(/([^/]+)\(s\)/g, '$1/$1s').split('/'));
}

export function inOrder(...parts: Part[]): Phrase {
  const phrases = parts.map(toPhrase);
  const leading = phrases.slice(0, phrases.findIndex(({ mayBeEmpty }) => !mayBeEmpty) + 1);
  return {
    openers: () => leading.flatMap(({ openers }) => openers()),
    reads: phrases
      .map(({ reads }) => reads)
      .reduceRight((next, first) => (words, at, rest) => first(words, at, (end) => next(words, end, rest))),
  };
}

export function upTo(count: number, part: Part): Phrase {
  const { openers, reads } = toPhrase(part);
  const repeat = (left: number, words: Words, at: number, rest: (end: number) => boolean): boolean =>
    rest(at) || (left > 0 && reads(words, at, (end) => repeat(left - 1, words, end, rest)));
  return { openers, mayBeEmpty: true, reads: (words, at, rest) => repeat(count, words, at, rest) };
}

/** Up to so many words of the same sentence. */
export function gap(count: number): Phrase {
  return upTo(count, { openers: () => [], reads: (words, at, rest) => (words[at] ?? '.') !== '.' && rest(at + 1) });
}

export function notNext(part: Part): Phrase {
  const { reads } = toPhrase(part);
  return where((words, at) => !reads(words, at, () => true));
}

const LONGEST_LEAD_IN = 7;

/** The place right after a lead-in. Looking back from a rare word is cheaper than on from every full stop. */
export function after(part: Part): Phrase {
  const { reads } = toPhrase(part);
  return where((words, at) => {
    for (let start = at - 1; start >= Math.max(0, at - LONGEST_LEAD_IN); start--) {
      if (reads(words, start, (end) => end === at)) return true;
    }
    return false;
  });
}

function where(holds: (words: Words, at: number) => boolean): Phrase {
  return { openers: () => [], mayBeEmpty: true, reads: (words, at, rest) => holds(words, at) && rest(at) };
}

/** One pass over some words finds all the entries of a table whose phrases are in them. */
export function finder<T extends { phrase: Phrase }>(table: T[]): (words: Words) => Set<T> {
  const byOpener = once(() => indexBy(table, ({ phrase }) => new Set(phrase.openers())));
  return (words) => {
    const found = new Set<T>();
    words.forEach((word, at) => {
      for (const entry of byOpener().get(word) ?? []) {
        if (!found.has(entry) && entry.phrase.reads(words, at, () => true)) found.add(entry);
      }
    });
    return found;
  };
}

export function contains(part: Part): (words: Words) => boolean {
  const find = finder([{ phrase: toPhrase(part) }]);
  return (words) => find(words).size > 0;
}

function indexBy<T>(items: T[], keysOf: (item: T) => Iterable<string>): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const listed = index.get(key);
      if (listed) listed.push(item);
      else index.set(key, [item]);
    }
  }
  return index;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** One of the things that an attempt is made of, in any of its wordings. */
export interface Sign {
  /** How much more often it is in attempts than in real threads. screen.ts says how much is suspicious. */
  weight: number;
  phrase: Phrase;
}

export function sign(weight: number, ...wordings: Part[]): Sign {
  return { weight, phrase: anyOf(...wordings) };
}
