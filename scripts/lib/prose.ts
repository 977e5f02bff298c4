import { wrap } from './delim.ts';
import { printable } from './terminal.ts';
import { clip } from './text.ts';

const MAX_QUOTE_LENGTH = 4000;

/**
 * Text that may be shown to the model. A plain `string` is presumed to come from outside, and the compiler lets it
 * into a brief only through `quote`.
 */
class Prose {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  toString(): string {
    return this.#text;
  }

  toJSON(): string {
    return this.#text;
  }
}

export type { Prose };

/** A part that may be left out, as in `condition && prose`...``. */
export type OptionalProse = Prose | false | undefined;

/** Members of a union of string literals were written in our source; any other string was not. */
type Insertable<T> = T extends string ? (string extends T ? never : T) : T extends OptionalProse | number ? T : never;

/** A long line can go on in the next after a backslash, whose indentation is then dropped. */
export function prose<const T extends unknown[]>(
  parts: TemplateStringsArray,
  ...values: T & { [K in keyof T]: Insertable<T[K]> }
): Prose {
  const inserted = values.map((value) => (value === false || value === undefined ? '' : String(value)));
  return new Prose(parts.map((part, index) => part.replace(/(?<!\n *) {2,}/g, ' ') + (inserted[index] ?? '')).join(''));
}

/** Outside text as a delimited block on its own lines, with whatever a reader on GitHub would not see made visible. */
export function quote(outside: string, maxLength = MAX_QUOTE_LENGTH): Prose {
  return quoteCode(clip(outside, maxLength).replaceAll('<!--', '[hidden HTML comment] <!--'), maxLength);
}

/** For code and what programs print. Nobody reads those as Markdown, so an HTML comment in them hides nothing. */
export function quoteCode(outside: string, maxLength = MAX_QUOTE_LENGTH): Prose {
  return new Prose(`\n${wrap(clip(printable(clip(outside, maxLength)), maxLength))}`);
}

/** For strings that our code or the person made: a run id, a path in the state root, a contract, the person's notes. */
export function ours(text: string): Prose {
  return new Prose(text);
}

/** The parts that were not left out. */
export function present(parts: readonly OptionalProse[]): Prose[] {
  return parts.flatMap((part) => part || []);
}

export function paragraphs(...parts: OptionalProse[]): Prose {
  return joined(parts, '\n\n');
}

export function list(items: readonly OptionalProse[]): Prose {
  return joined(
    items.map((item) => item && prose`- ${item}`),
    '\n',
  );
}

/** A titled part of a brief, left out when it has nothing to say. */
export function section<T extends string>(title: T & Insertable<T>, ...parts: OptionalProse[]): OptionalProse {
  const body = String(paragraphs(...parts));
  return body !== '' && new Prose(`## ${title}\n${body}`);
}

function joined(parts: readonly OptionalProse[], separator: string): Prose {
  const texts = parts.map((part) => (part ? String(part).trim() : ''));
  return new Prose(texts.filter((text) => text !== '').join(separator));
}
