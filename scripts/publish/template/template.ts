// The model chooses a template and fills it. Code checks its ticks, and puts in the parts that come from the receipts.
import { posix } from 'node:path';
import type { DescriptionAnswer } from '../../../schemas/types/answers/description.ts';
import { type OptionalProse, type Prose, paragraphs, present, prose, quote } from '../../lib/prose.ts';
import { joinBlocks, oneLine, splitLines } from '../../lib/text.ts';
import { type Page, textOf } from '../../policy/pages.ts';
import { type ChangeFacts, judgeBox } from './boxes.ts';
import { BOX, commentsIn, inert, isMarker, replaceComments, wordsOfBox } from './markup.ts';
import { outline } from './outline.ts';

export interface Template {
  path: string;
  text: string;
}

export type Filling = Pick<DescriptionAnswer, 'template' | 'sections' | 'tick'>;

export interface BodyParts {
  summary: string;
  /** Such as `Fixes #12`. */
  closing?: string;
  testing?: string;
  disclosure: string;
}

export interface FilledTemplate {
  body: string;
  /** Why the model's filling cannot be used. */
  faults: Prose[];
  /** What the model added to the template, for the checks on its claims. */
  written: string;
  /** What only the person can vouch for, or should look over. */
  leftToPerson: string[];
  /** What the body says in the person's name without a box, such as a grant of licence. It needs their approval. */
  declarations: string[];
}

const MAX_TEMPLATE_LENGTH = 65_536;
/** For the templates of a brief, after the first. */
const ROOM = 8000;
const FOLDER_ORDER = ['.github', '.', 'docs'];
const PARTS = ['summary', 'closing', 'testing', 'disclosure'] as const;
const PLACEHOLDER = new RegExp(`\\{\\{(${PARTS.join('|')})\\}\\}`, 'g');
/** A line on which GitHub may act, whoever wrote it. */
const ACTIVE_LINE = /@|(?:#|GH-|\/issues\/|\/pull\/)\d/i;

/** The one that GitHub offers comes first, and out of a folder of several the one for fixes. */
export function templatesAmong(pages: readonly Page[]): Template[] {
  const rank = ({ path }: Template): number => {
    const place = FOLDER_ORDER.indexOf(posix.dirname(path.replace(/^[^:]+:/, '')));
    if (place >= 0) return place;
    return FOLDER_ORDER.length + (/bug|fix|default|general|pull_request/i.test(posix.basename(path)) ? 0 : 1);
  };
  return pages
    .filter((page) => page.kind === 'template' && textOf(page) !== '')
    .map((page) => ({ path: page.path, text: textOf(page).slice(0, MAX_TEMPLATE_LENGTH) }))
    .sort((a, b) => rank(a) - rank(b));
}

export function describeTemplates(templates: readonly Template[]): OptionalProse {
  if (templates.length === 0) return false;
  let room = ROOM;
  const shown = templates.map(({ path, text }, index) => {
    if (index > 0) room -= text.length;
    return `--- ${path}\n${room < 0 ? '[left out for length]' : text}`;
  });
  const hasBoxes = templates.some(({ text }) => splitLines(text).some((line) => BOX.test(line)));
  return paragraphs(
    prose`Fill ${templates.length > 1 ? 'the most suitable' : 'this'} \`template\`, with {{summary}}, {{closing}}, \
      {{testing}} and {{disclosure}} where they belong. Drop its instructions and unused headings. Keep what a bot \
      reads and what the sender declares.`,
    hasBoxes &&
      prose`Keep its boxes. Tick a true one with its grounds, as [x:tests-pass,new-test]: tests-pass, lint-passes, \
        new-test, docs, changelog, diff (any other rule that the diff keeps) or ai (it admits AI help). Write [person] \
        in one that only the person can vouch for, or that denies AI help. Leave the rest open, such as that CI \
        passes.`,
    quote(shown.join('\n'), Number.POSITIVE_INFINITY),
  );
}

/** The body of the pull request, in the repo's template where it has one. */
export function fillTemplate(
  templates: readonly Template[],
  { template: given, sections, tick }: Filling,
  parts: BodyParts,
  facts: ChangeFacts,
): FilledTemplate {
  const own = templates.length > 0 ? given : undefined;
  const chosen = templates.find(({ path }) => path === own?.path);
  const { path = '', text: blank = '' } = chosen ?? templates[0] ?? {};
  const { body, hasLeftOut } = own
    ? { body: asWritten(own.filled), hasLeftOut: false }
    : outline(blank, sections, tick);
  const boxes = splitLines(body).map((line) => judgeBox(line, facts));
  const declarations = (own?.declares ?? []).map(oneLine);
  return {
    body: withParts(boxes.map(({ line }) => line).join('\n'), parts),
    faults: present([
      own && !chosen && prose`template.path must be that of a template in the brief.`,
      ...(chosen ? commentFaults(body, blank) : []),
      ...boxes.map(({ fault }) => fault),
    ]),
    written: addedTo(blank, body),
    leftToPerson: [
      ...boxes.flatMap(({ note }) => note ?? []),
      ...declarations,
      ...(hasLeftOut ? [`The text of ${path} was left out unread. See whether it asks for more.`] : []),
    ],
    declarations,
  };
}

/** A brief labels each comment, and the label is no part of the template. */
function asWritten(filled: string): string {
  return splitLines(filled.replaceAll('[hidden HTML comment] ', '').trim()).join('\n');
}

function commentFaults(body: string, blank: string): OptionalProse[] {
  const [kept, theirs] = [commentsIn(body), commentsIn(blank)];
  const lost = theirs.filter((comment) => isMarker(comment) && !kept.includes(comment));
  const added = kept.filter((comment) => !theirs.includes(comment) || !comment.endsWith('-->'));
  return [
    lost.length > 0 && prose`A bot may read between these markers, so keep them:${quote(lost.join('\n'), 600)}`,
    added.length > 0 && prose`Only the template's own comments may be hidden text:${quote(added.join('\n'), 600)}`,
  ];
}

/** Each part stands once. One that was given no place goes to the top, if it is the summary, or else to the end. */
function withParts(body: string, parts: BodyParts): string {
  const unplaced = new Set<string>(PARTS);
  const take = (name: (typeof PARTS)[number]): string => (unplaced.delete(name) ? inert(parts[name] ?? '') : '');
  const shown = replaceComments(body, (comment) => comment.replace(PLACEHOLDER, ''));
  const placed = shown.replace(PLACEHOLDER, (_, name) => take(name));
  return `${joinBlocks(take('summary'), placed.trim(), ...PARTS.map(take))}\n`;
}

function addedTo(blank: string, body: string): string {
  const linesOf = (text: string): string[] => splitLines(replaceComments(text, () => ''));
  const theirs = new Set(linesOf(blank).map(wordsOfBox));
  const isAdded = (line: string): boolean => !theirs.has(wordsOfBox(line)) || ACTIVE_LINE.test(line);
  // Fences stay, so that code is still told from prose.
  const lines = linesOf(body).map((line) => (isAdded(line) || /^\s*(?:```|~~~)/.test(line) ? line : ''));
  return lines.join('\n').replace(PLACEHOLDER, '');
}
