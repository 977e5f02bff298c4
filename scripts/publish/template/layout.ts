import { isDeclaration, speaksOfAi } from './boxes.ts';
import type { Piece, TemplateSection } from './parse.ts';

export type PartName = 'summary' | 'closing' | 'testing' | 'disclosure';

/** For each part, the titles that suit it, best first. */
const TITLES: Record<Exclude<PartName, 'disclosure'>, RegExp[]> = {
  testing: [/\b(?:test(?:s|ed|ing)?|verif\w+|validat\w+|qa)\b/i],
  closing: [/^(?:fixes|closes|resolves)\b/i, /\b(?:issues?|tickets?)\b/i, /^(?:related|references?|links?)\b/i],
  summary: [
    /\b(?:summary|description|overview|describe|what (?:does|this|changed|is changing)|proposed changes?)\b/i,
    /^(?:what|changes?|solution|details|purpose|about)\b(?! (?:type|kind))/i,
    /\b(?:motivation|why|context|problem|rationale)\b/i,
  ],
};
const NOT_FOR_PROSE = /\b(?:check ?list|type of|kind of|change ?log|release notes?)\b/i;
const TERMS_TITLE = /^(?:contribut\w+ )?(?:polic(?:y|ies)|licen[sc]\w+|legal|terms)$|certificate of origin|agreement/i;
const CLOSING_BOX = /\] (?:fix(?:es)?|closes?|resolves?):? #\S{0,20}(?: \([^()]{0,100}\))?$/i;
const CLOSING_BLANK = /^[-*\s]*(?:fix(?:es)?|closes?|resolves?)\b\W{0,4}(?:#|<|\(|\[|$|https:)/i;

/** The section under which each part belongs. A part that suits none is missing from the result. */
export function placeParts(sections: readonly TemplateSection[]): Partial<Record<PartName, TemplateSection>> {
  const titled = sections.filter(({ title }) => title !== '' && !NOT_FOR_PROSE.test(title));
  const aboutAi = titled.filter(({ title }) => speaksOfAi(title) || /\bdisclosure\b/i.test(title));
  const others = titled.filter((section) => !aboutAi.includes(section));
  const best = (patterns: RegExp[], among: TemplateSection[]): TemplateSection | undefined =>
    patterns.flatMap((pattern) => among.filter(({ title }) => pattern.test(title)))[0];
  const testing = best(TITLES.testing, others);
  const untested = others.filter((section) => section !== testing);
  const summary = best(TITLES.summary, untested);
  return {
    summary,
    testing,
    closing: sections.find(({ pieces }) => pieces.some(isClosingBlank)) ?? best(TITLES.closing, untested),
    disclosure: aboutAi.at(-1),
  };
}

/** Of a template's own text, only what binds the sender or introduces boxes stays. The rest told us what to write. */
export function isKept(title: string, piece: Piece, next: Piece | undefined): boolean {
  if (piece.kind !== 'text') return piece.kind === 'box';
  const text = piece.lines.join(' ');
  const introduces =
    next?.kind === 'box' && /[:?][*_]{0,3}$/.test(text) && !/\bplease\b|\[ ?x ?\]|`x`|\bdelete\b/i.test(text);
  return introduces || TERMS_TITLE.test(title) || isDeclaration(text);
}

/** A line under a box that shows what to write there. */
export function isPlaceholder(line: string): boolean {
  return /[{<(]e\.g\.|\bdescribe (?:how|here)\b/i.test(line);
}

/** A box such as `Closes #xxxx`, which our closing line fills. */
export function isClosingBox({ kind, lines }: Piece): boolean {
  return kind === 'box' && lines.length === 1 && CLOSING_BOX.test(lines[0] ?? '');
}

function isClosingBlank({ kind, lines }: Piece): boolean {
  return kind === 'text' && lines.some((line) => CLOSING_BLANK.test(line));
}
