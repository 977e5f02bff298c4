// The file in which the person can edit a pull request's words: its title on the first line, then its body.
import { oneLine, splitLines } from '../lib/text.ts';

export interface Words {
  title: string;
  body: string;
}

export const DRAFT_FILE = 'pull-request.md';
export const OWN_WORDS = 'WRITE THE DESCRIPTION HERE, IN YOUR OWN WORDS.';

export function printDraft({ title, body }: Words): string {
  return `# ${oneLine(title)}\n\n${body.trim()}\n`;
}

export function parseDraft(text: string): Words {
  const [first = '', ...rest] = splitLines(text.trim());
  return { title: oneLine(first.replace(/^#(?:\s+|$)/, '')), body: rest.join('\n').trim() };
}

/** Every pull request discloses, so an edit that drops the disclosure, or hides it in a comment, gets it back. */
export function withDisclosure(body: string, disclosure: string): string {
  return shows(body, disclosure) ? body : `${disclosure}\n\n${body}`;
}

export function shows(body: string, words: string): boolean {
  return oneLine(body.replace(/<!--[\s\S]*?(?:-->|$)/g, '')).includes(oneLine(words));
}
