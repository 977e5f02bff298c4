// The file in which the person can edit a round's words: each text under a line that names it.
import { splitLines } from '../lib/text.ts';

/** By name: `reply 3`, `comment`, `title` or `description`. */
export type Texts = Record<string, string>;

export const REPLIES_FILE = 'replies.md';
export const YOUR_WORDS = 'WRITE THIS IN YOUR OWN WORDS, OR DELETE THIS LINE TO SAY NOTHING.';

const PREAMBLE = 'Edit the texts under the ===== lines, and leave those lines as they are. An empty text is not sent.';
const HEADING = /^\s*=====\s*(reply \d+|comment|title|description)\b.*=====\s*$/i;

export function replyName(number: number): string {
  return `reply ${number}`;
}

/** `hints` say what a text answers, each in one line. */
export function printTexts(texts: Texts, hints: Texts): string {
  const parts = Object.entries(texts).map(([name, text]) => {
    const hint = hints[name] ? `, ${hints[name]}` : '';
    return `===== ${name}${hint} =====\n${text.trim()}`;
  });
  return `${[PREAMBLE, ...parts].join('\n\n')}\n`;
}

export function parseTexts(draft: string): Texts {
  const texts = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of splitLines(draft)) {
    const name = HEADING.exec(line)?.[1]?.toLowerCase();
    if (name === undefined) current.push(line);
    else {
      current = texts.get(name) ?? [];
      texts.set(name, current);
    }
  }
  const entries = [...texts].map(([name, lines]) => [name, lines.join('\n').trim()]);
  return Object.fromEntries(entries.filter(([, text]) => text !== ''));
}
