// Words on which GitHub acts: it notifies whoever is mentioned, and closes what a keyword names, even after "not".
import { type Prose, present, prose, quote } from '../lib/prose.ts';

const MENTION = /(?<![\w/])@[a-z\d][\w/-]*/gi;
const KEYWORD = String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+`;
const ISSUE = String.raw`((?:[\w.-]+/[\w.-]+)?#|GH-|https?://\S+/(?:issues|pull)/)(\d+)`;
const CLOSING = new RegExp(KEYWORD + ISSUE, 'gi');

export function mentionsIn(text: string): string[] {
  return text.match(MENTION) ?? [];
}

/** `issue` is the one that may be closed. */
export function closingsIn(text: string, issue: number | undefined): string[] {
  const closings = [...text.matchAll(CLOSING)].filter(([, form, number]) => form !== '#' || Number(number) !== issue);
  return closings.map(([words]) => words);
}

/** A commit message is no Markdown, so backticks hide nothing. A name such as `@scope/package` notifies nobody. */
export function referencesInCommit(message: string, issue: number | undefined): string[] {
  return [...mentionsIn(message).filter((name) => !name.includes('/')), ...closingsIn(message, issue)];
}

export function commitReferenceFaults(message: string, issue: number | undefined): Prose[] {
  const words = referencesInCommit(message, issue);
  return present([
    words.length > 0 &&
      prose`GitHub would act on these words of the commit message, notifying somebody or closing another issue. Leave \
        out the @, or the keyword before the number.${quote(words.join('\n'), 600)}`,
  ]);
}
