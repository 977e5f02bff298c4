// What a brief shows of a repo's guides.
import { digestOf } from '../lib/digest.ts';
import { ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { AI_MENTION, CONTRIBUTING, keywords } from './keywords.ts';
import { type Page, textOf } from './pages.ts';
import { passagesWith } from './passages.ts';
import type { DocumentKind } from './paths.ts';

/** In characters: for the files that are shown whole, and for the passages of the others. */
const ROOM = { whole: 50_000, passages: 15_000 };
/** Files of these kinds are mostly about something else, so only a short one is shown whole. */
const ASIDE: DocumentKind[] = ['readme', 'conduct', 'security'];
const MAX_ASIDE_LENGTH = 2500;
const RULE_KEYWORD = keywords(AI_MENTION, CONTRIBUTING);

function isAside(page: Page): boolean {
  return ASIDE.includes(page.kind) && textOf(page).length > MAX_ASIDE_LENGTH;
}

/** While this is unchanged, a reading still holds. A new badge in the README does not change it. */
export function versionOf(pages: readonly Page[]): string {
  const wordsOf = (page: Page): string[] =>
    isAside(page) ? passagesWith(RULE_KEYWORD, page).map(({ text }) => text) : page.lines;
  const doubtsOf = ({ doubts }: Page): string[] => doubts.map(({ kind }) => kind);
  const inOrder = pages.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return digestOf(inOrder.map((page) => [page.path, wordsOf(page), doubtsOf(page)]));
}

/** No file is kept from the model: `keep` stores one that is not shown whole, and gives its path. */
export function describeGuides(pages: readonly Page[], keep: (name: string, text: string) => string): Prose {
  const room = { ...ROOM };
  const fits = (part: keyof typeof ROOM, { length }: string): boolean => {
    if (length > room[part]) return false;
    room[part] -= length;
    return true;
  };
  const whole = pages.filter((page) => !isAside(page) && fits('whole', textOf(page)));
  const rest = pages.filter((page) => !whole.includes(page));
  const found = rest.flatMap((page) => passagesWith(RULE_KEYWORD, page));
  const onAiFirst = new Set([...found.filter(({ text }) => AI_MENTION.test(text)), ...found]);
  const shown = new Set([...onAiFirst].filter(({ text }) => fits('passages', text)));

  const inParts = rest.map((page, index) => {
    const path = keep(`guide-${index + 1}.md`, `${quoted([`--- ${page.path}`, textOf(page)])}\n`);
    const own = found.filter((passage) => passage.path === page.path);
    const texts = own.flatMap((passage) => (shown.has(passage) ? passage.text : []));
    const isCut = texts.length < own.length || !isAside(page);
    const aside = texts.length > 0 ? 'these are its likely passages' : 'nothing in it looks like a rule';
    const advice = isCut ? 'read it if it could hold a rule for this pull request' : aside;
    return prose`The next file is whole in ${ours(path)}; ${advice}.${quoted([`--- ${page.path}`, ...texts])}`;
  });
  const texts = whole.flatMap((page) => [`--- ${page.path}`, textOf(page)]);
  return paragraphs(texts.length > 0 && quoted(texts), ...inParts);
}

function quoted(parts: string[]): Prose {
  return quote(parts.join('\n'), Number.POSITIVE_INFINITY);
}
