import { randomId } from './digest.ts';
import { Failure } from './errors.ts';
import { runAloneAs } from './standalone.ts';

const BLOCK = /^<<<EXTERNAL_CONTENT id=([0-9a-f-]{36})>>>\n([\s\S]*)\n<<<END id=\1>>>(?:\r?\n)?$/;

// A look-alike gains one backslash after its brackets and loses one again, so the text comes back exactly.
const LOOK_ALIKE = /<<<(?=\\*[ \t]*(?:END|EXTERNAL_CONTENT))/gi;
const ESCAPED_LOOK_ALIKE = /<<<\\(?=\\*[ \t]*(?:END|EXTERNAL_CONTENT))/gi;

/** Marks outside text as data. Nothing inside can close the block or open another. */
export function wrap(text: string): string {
  const id = randomId();
  return `<<<EXTERNAL_CONTENT id=${id}>>>\n${text.replace(LOOK_ALIKE, '<<<\\')}\n<<<END id=${id}>>>\n`;
}

export function unwrap(block: string): string {
  const text = BLOCK.exec(block)?.[2];
  if (text === undefined) {
    throw new Failure(
      'bad-input',
      'The input is not one delimited block with matching ids.',
      'Pass exactly what `superhuman delim wrap` printed.',
    );
  }
  return text.replace(ESCAPED_LOOK_ALIKE, '<<<');
}

/** The start of a text that may hold delimited blocks. One that the cut falls in is closed. */
export function clipDelimited(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const start = text.slice(0, maxLength).replace(/(?<=^|\n)<[^\n]*$/, '');
  const [, mark, id] = [...start.matchAll(/^<<<(EXTERNAL_CONTENT|END) id=([0-9a-f-]{36})>>>$/gm)].at(-1) ?? [];
  return mark === 'EXTERNAL_CONTENT' ? `${start}…\n<<<END id=${id}>>>` : `${start}…`;
}

/** For a person, who has no use for the delimiters in a text that was made for a brief. */
export function withoutDelimiters(text: string): string {
  return text.replace(/^<<<(?:EXTERNAL_CONTENT|END) id=.*\n?/gm, '').trim();
}

runAloneAs(import.meta.url, 'delim');
