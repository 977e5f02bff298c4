// Where the model has not filled the template, its headings, boxes and markers are kept around our parts.
import { codeBlock } from '../../lib/markdown.ts';
import { joinBlocks, splitLines } from '../../lib/text.ts';
import { BOX, inert, isMarker, replaceComments } from './markup.ts';

export interface Outlined {
  body: string;
  /** The template has words of its own, which are left out. */
  hasLeftOut: boolean;
}

interface Section {
  heading: string;
  lines: string[];
}

const HEADING = /^ {0,3}#{1,6}\s|^(?:\*\*|__)[^*_]{2,150}(?:\*\*|__):?$|^[^\n]+\n(?:={3,}|-{3,})$/;
const LINE_OR_UNDERLINED = /^\p{L}.*\n(?:={3,}|-{3,})$|^.+$/gmu;
const DEFINITION = /^(\[[^\]]+\]):\s*\S/;
const NAMED_BLOCK = /^```(release-note\S*)/;

/** A word that a heading for each part is likely to have. */
const HOMES = {
  testing: /\btest/i,
  closing: /\bissues?\b|\blinks?\b/i,
  disclosure: /\bAI\b|\bdisclosure/i,
  summary: /summary|descri|overview|\bwhat\b(?! (?:type|kind))|\bwhy\b|motivation/i,
};

/** `texts` are by heading, and `tick` numbers the boxes from 1. */
export function outline(template: string, texts: Record<string, string> = {}, tick: readonly number[] = []): Outlined {
  const bare = replaceComments(splitLines(template).join('\n'), (comment) => (isMarker(comment) ? comment : ''));
  const lines: string[] = bare.replace(/[ \t]+$/gm, '').match(LINE_OR_UNDERLINED) ?? [];
  const sections: Section[] = [{ heading: '', lines: [] }];
  let boxes = 0;
  for (const line of lines) {
    if (HEADING.test(line)) sections.push({ heading: line, lines: [] });
    else sections.at(-1)?.lines.push(line.replace(BOX, (_, lead) => `${lead}[${tick.includes(++boxes) ? 'x' : ' '}]`));
  }
  const homeOf = (part: keyof typeof HOMES, ...taken: (Section | undefined)[]): Section | undefined =>
    sections.find((section) => !taken.includes(section) && HOMES[part].test(section.heading));
  const [testing, disclosure] = [homeOf('testing'), homeOf('disclosure')];
  const summary = homeOf('summary', testing, disclosure) ?? sections[0];
  const homes = { summary, closing: homeOf('closing', testing) ?? summary, testing: testing ?? summary, disclosure };

  const filled = sections.map((section) => {
    const parts = Object.entries(homes).flatMap(([part, home]) => (home === section ? `{{${part}}}` : []));
    const content = joinBlocks(...parts, textFor(section, texts), section.lines.filter(isKept).join('\n'));
    return content && joinBlocks(section.heading, content);
  });
  const body = joinBlocks(...filled);
  const isUsed = (line: string): boolean =>
    body.toLowerCase().includes(DEFINITION.exec(line.toLowerCase())?.[1] ?? '\0');
  return {
    body: joinBlocks(body, lines.filter(isUsed).join('\n')),
    hasLeftOut: lines.some((line) => /\p{L}/u.test(line) && !isKept(line) && !HEADING.test(line) && !isUsed(line)),
  };
}

function isKept(line: string): boolean {
  return BOX.test(line) || isMarker(line.trim());
}

/** Tools read some answers out of a named block, so the answer goes inside it. */
function textFor({ heading, lines }: Section, texts: Record<string, string>): string | undefined {
  const key = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const [, text] = Object.entries(texts).find(([title]) => key(title) === key(heading)) ?? [];
  const name = lines.map((line) => NAMED_BLOCK.exec(line)?.[1]).find(Boolean);
  return text && inert(name && !text.includes('```') ? codeBlock(text, name) : text);
}
