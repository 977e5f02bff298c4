import { posix } from 'node:path';
import { codeBlock } from '../../lib/markdown.ts';
import { type Prose, paragraphs, prose, quote } from '../../lib/prose.ts';
import { clipStart, joinBlocks, oneLine, splitLines } from '../../lib/text.ts';
import type { PolicyDocument } from '../../policy/documents.ts';
import { kindOf } from '../../policy/paths.ts';
import { type BoxState, type ChangeFacts, isDeclaration, judgeBox } from './boxes.ts';
import { isClosingBox, isKept, isPlaceholder, type PartName, placeParts } from './layout.ts';
import { BOX, type Box, type Piece, parseTemplate, type TemplateSection, withCommentsShown } from './parse.ts';

export type Template = Pick<PolicyDocument, 'path' | 'text'>;

export interface BodyParts {
  summary: string;
  /** Such as `Fixes #12`. */
  closing?: string;
  testing?: string;
  disclosure: string;
  /** The model's text for the template's other headings, by heading. */
  sections?: Record<string, string>;
  /** The boxes that the model says are true. */
  tick?: readonly number[];
  facts: ChangeFacts;
}

export interface FilledTemplate {
  body: string;
  /** Unticked boxes that only the person can vouch for. */
  forPerson: Box[];
  /** Boxes that deny the use of AI. They stay unticked whoever asks. */
  untrue: Box[];
  /** What the body says in the person's name without a box, such as a grant of licence. It needs their approval. */
  declarations: string[];
}

const MAX_TEMPLATE_LENGTH = 65_536;
const MAX_CONTEXT_LENGTH = 300;
const PART_ORDER: PartName[] = ['summary', 'closing', 'testing', 'disclosure'];
const FOLDER_ORDER = ['.github', '.', 'docs'];

/** The template that GitHub would offer, among the policy's documents. Out of a folder of several, the one for fixes. */
export function findTemplate(documents: readonly PolicyDocument[]): Template | undefined {
  const rank = ({ path }: Template): number => {
    const place = FOLDER_ORDER.indexOf(posix.dirname(path.replace(/^[^:]+:/, '')));
    if (place >= 0) return place;
    return FOLDER_ORDER.length + (/bug|fix|default|general|pull_request/i.test(posix.basename(path)) ? 0 : 1);
  };
  const templates = documents.filter(({ path, text }) => kindOf(path) === 'template' && text.trim() !== '');
  const [best] = templates.sort((a, b) => rank(a) - rank(b));
  return best && { path: best.path, text: best.text.slice(0, MAX_TEMPLATE_LENGTH) };
}

/** For the brief that asks for the description: the template, the headings left to the model, and the boxes' numbers. */
export function describeTemplate(template: Template | undefined): Prose {
  if (!template) return prose`The repo has no pull request template, so leave out \`sections\` and \`tick\`.`;
  const sections = parseTemplate(template.text);
  const taken = Object.values(placeParts(sections));
  const free = sections.filter((section) => section.title && !taken.includes(section) && boxesOf(section).length === 0);
  const boxes = sections.flatMap(boxesOf).map(({ number, text }) => `${number}. ${text}`);
  return paragraphs(
    prose`The repo's pull request template:${quote(template.text)}`,
    free.length === 0
      ? prose`Its headings are filled for you, so leave out \`sections\`.`
      : prose`Headings for \`sections\`. One that you leave out is dropped:${quote(free.map(({ title }) => title).join('\n'))}`,
    boxes.length === 0
      ? prose`It has no boxes, so leave out \`tick\`.`
      : prose`Boxes for \`tick\`:${quote(boxes.join('\n'))}`,
  );
}

/** The body of the pull request, in the repo's template where it has one. */
export function fillTemplate(template: Template | undefined, parts: BodyParts): FilledTemplate {
  const sections = parseTemplate(template?.text ?? '');
  const states = new Map(sections.flatMap((section) => judgeBoxes(section, parts)));
  const pieces = sections.flatMap((section) => section.pieces);
  const places = placeParts(sections);
  const homeOf = (name: PartName): TemplateSection | undefined =>
    places[name] ?? (name === 'disclosure' ? undefined : (places.summary ?? sections[0]));
  const isInBox = (name: PartName): boolean => name === 'closing' && pieces.some(isClosingBox);
  const partsAt = (home: TemplateSection | undefined): string[] =>
    PART_ORDER.flatMap((name) => (homeOf(name) === home && !isInBox(name) && parts[name]) || []);

  const contents = sections.map((section) => {
    const written = [...partsAt(section), ...answerFor(section, parts)].map(inert);
    const kept = renderKept(section, states, parts.closing);
    return section === places.disclosure ? joinBlocks(kept, ...written) : joinBlocks(...written, kept);
  });
  const shown = sections.flatMap((section, index) =>
    hasContent(sections, contents, index) ? [section.heading, contents[index] ?? ''] : [],
  );
  const text = joinBlocks(...shown, ...partsAt(undefined).map(inert));
  const boxesThatAre = (wanted: BoxState): Box[] =>
    [...states].flatMap(([box, state]) => (state === wanted ? box : []));
  return {
    body: `${joinBlocks(text, usedDefinitions(pieces, text))}\n`,
    forPerson: boxesThatAre('person'),
    untrue: boxesThatAre('untrue'),
    declarations: pieces
      .flatMap(({ kind, lines }) => (kind === 'text' ? oneLine(lines.join(' ')) : []))
      .filter(isDeclaration),
  };
}

function boxesOf({ pieces }: TemplateSection): Box[] {
  return pieces.flatMap((piece) => (piece.kind === 'box' ? piece.box : []));
}

function judgeBoxes({ title, pieces }: TemplateSection, { tick, facts }: BodyParts): [Box, BoxState][] {
  let context = title;
  return pieces.flatMap((piece): [Box, BoxState][] => {
    if (piece.kind === 'text') context = `${title} ${piece.lines.join(' ')}`;
    if (piece.kind !== 'box') return [];
    const { box } = piece;
    const state = judgeBox(box, clipStart(context, MAX_CONTEXT_LENGTH), tick?.includes(box.number) ?? false, facts);
    return [[box, state]];
  });
}

/** Tools read some answers out of a named block, such as `release-note`, so the answer goes inside it. */
function answerFor({ title, pieces }: TemplateSection, { sections = {} }: BodyParts): string[] {
  const key = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const [, answer] = Object.entries(sections).find(([heading]) => key(heading) === key(title)) ?? [];
  if (answer === undefined) return [];
  const [name] = /release-note\S*/.exec(pieces.find(({ kind }) => kind === 'fence')?.lines[0] ?? '') ?? [];
  return [name && !answer.includes('```') ? codeBlock(answer, name) : answer];
}

/** Written text must not bring a ticked box of its own, nor hide what follows it in a comment. */
function inert(text: string): string {
  const lines = splitLines(withCommentsShown(text).trim()).map((line) => line.replace(BOX, '$1'));
  return lines.join('\n');
}

function renderKept({ title, pieces }: TemplateSection, states: Map<Box, BoxState>, closing?: string): string {
  const kept = pieces.filter(
    (piece, index) => isKept(title, piece, pieces[index + 1]) && (closing || !isClosingBox(piece)),
  );
  const texts = kept.map((piece, index) => {
    const text = piece.lines.filter((line, at) => at === 0 || !isPlaceholder(line)).join('\n');
    if (piece.kind !== 'box') return `\n${text}`;
    const gap = kept[index - 1]?.kind === 'box' ? '' : '\n';
    if (isClosingBox(piece)) return `${gap}${BOX.exec(text)?.[1]}[x] ${closing}`;
    return gap + text.replace(BOX, states.get(piece.box) === 'ticked' ? '$1[x]' : '$1[ ]');
  });
  return texts.join('\n').trim();
}

/** A heading stays if there is something under it, or under one of its subheadings. */
function hasContent(sections: readonly TemplateSection[], contents: readonly string[], index: number): boolean {
  const level = sections[index]?.level ?? 0;
  let next = index;
  while (!contents[next] && (sections[next + 1]?.level ?? 0) > level) next++;
  return Boolean(contents[next]);
}

function usedDefinitions(pieces: readonly Piece[], text: string): string {
  const lowered = text.toLowerCase();
  const definitions = pieces.flatMap(({ kind, lines }) => (kind === 'definition' ? lines : []));
  return definitions.filter((line) => lowered.includes(line.slice(0, line.indexOf(']') + 1).toLowerCase())).join('\n');
}
