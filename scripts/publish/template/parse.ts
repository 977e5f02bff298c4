import { oneLine, splitLines } from '../../lib/text.ts';

export interface Box {
  /** Counted from 1 through the whole template. */
  number: number;
  /** Its words on one line, with the paragraphs that are indented under it. */
  text: string;
}

export type Piece =
  { kind: 'box'; lines: string[]; box: Box } | { kind: 'text' | 'fence' | 'definition'; lines: string[] };

export interface TemplateSection {
  /** As the template writes it. Empty for what stands before the first heading. */
  heading: string;
  title: string;
  level: number;
  pieces: Piece[];
}

/** Left open, a comment hides the rest of the page. One inside code is only text. */
const CODE_OR_COMMENT = /(`[^`\n]{1,200}`)|<!--[\s\S]*?(?:-->|$)/g;
const MARKED_HEADING = /^ {0,3}(#{1,6})\s+(\S.*)/;
const BOLD_HEADING = /^(?:\d\. )?(?:\*\*|__)([^*_]{2,150})(?:\*\*|__)(?::| [_*]?\([^()]*\)[_*]?:?)?$/;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const FENCE = /^\s*(?:```|~~~)[^`]*$/;
const DEFINITION = /^\[[^\]]+\]:\s*\S/;
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s/;
const BOLD_LEVEL = 7;

export const BOX = /^([\s>]*(?:[-*+]|\d+[.)])\s+)\[[ xX]?\](?![([])/;

/** Works by lines, so that what is kept stays exactly as the maintainers wrote it. */
export function parseTemplate(text: string): TemplateSection[] {
  const lines = splitLines(withoutComments(text)).map((line) => line.trimEnd());
  let section: TemplateSection = { heading: '', title: '', level: 0, pieces: [] };
  const sections = [section];
  let boxes = 0;
  for (let index = 0; index < lines.length; ) {
    const line = lines[index] ?? '';
    const heading = headingAt(lines, index);
    const end = heading ? index + splitLines(heading.heading).length : endOfPiece(lines, index);
    const own = lines.slice(index, end);
    if (heading) {
      section = { ...heading, pieces: [] };
      sections.push(section);
    } else if (BOX.test(line)) {
      const box = { number: ++boxes, text: oneLine(own.join(' ').replace(BOX, '')) };
      section.pieces.push({ kind: 'box', lines: own, box });
    } else if (line !== '') {
      section.pieces.push({ kind: kindOf(line), lines: own });
    }
    index = end;
  }
  return sections;
}

/** Text in which a comment shows, so that it cannot hide what follows it. */
export function withCommentsShown(text: string): string {
  return text.replace(/(`[^`\n]{1,200}`)|<!--/g, (_, code?: string) => code ?? '&lt;!--');
}

function kindOf(firstLine: string): 'fence' | 'definition' | 'text' {
  if (FENCE.test(firstLine)) return 'fence';
  return DEFINITION.test(firstLine) ? 'definition' : 'text';
}

function withoutComments(text: string): string {
  return text.replace(CODE_OR_COMMENT, '$1');
}

function headingAt(lines: readonly string[], index: number): Omit<TemplateSection, 'pieces'> | undefined {
  const [line = '', next = ''] = lines.slice(index, index + 2);
  const [, marks, marked] = MARKED_HEADING.exec(line) ?? [];
  if (marks && marked) return { heading: line, title: titleOf(marked), level: marks.length };
  const [, bold] = BOLD_HEADING.exec(line) ?? [];
  if (bold) return { heading: line, title: titleOf(bold), level: BOLD_LEVEL };
  if (!/^\p{L}/u.test(line) || !UNDERLINE.test(next)) return undefined;
  return { heading: `${line}\n${next}`, title: titleOf(line), level: next.startsWith('=') ? 1 : 2 };
}

function titleOf(words: string): string {
  return oneLine(words.replace(/[*_#`]|:[a-z_]+:/g, '')).replace(/ ?:$/, '');
}

function endOfPiece(lines: readonly string[], start: number): number {
  const first = lines[start] ?? '';
  let end = start + 1;
  if (FENCE.test(first)) {
    while (end < lines.length && !FENCE.test(lines[end] ?? '')) end++;
    return end + 1;
  }
  if (first === '' || DEFINITION.test(first)) return end;
  const isBox = BOX.test(first);
  for (; end < lines.length; end++) {
    // A box goes on past a blank line, if what follows is indented under it.
    const next = lines[end + 1] ?? '';
    const line = lines[end] || (isBox && /^\s+\S/.test(next) ? next : '');
    const startsAnother = [BOX, FENCE, DEFINITION].some((opening) => opening.test(line)) || headingAt(lines, end);
    if (line === '' || startsAnother || (BULLET.test(line) && !/^\s/.test(line))) break;
  }
  return end;
}
