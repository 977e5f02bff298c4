// Reads a goal and its success criteria from a comment.
import { codeBlock } from '../../lib/markdown.ts';
import { type Keywords, withoutKeywords } from './keywords.ts';
import { type Line, linesAndCode } from './lines.ts';
import { choiceLines, type Phases } from './phases.ts';

export interface Goal {
  statement: string;
  criteria: string[];
}

const MAX_CRITERIA = 50;
export const MAX_GOAL_LENGTH = 10_000;

const GOAL_LABEL = /^[^\p{L}\d]*(?:(?:the|my|our|new|updated|revised) )?goals?\s*(?:[:：]|[-–—] |$)\s*/iu;
const CRITERIA_LABEL =
  /^[^\p{L}\d]*(?:(?:success|acceptance)[ -])?criteri(?:a|on)\s*(?:[:：]|$)\s*|\s(?:success|acceptance) criteria:\s*/iu;
/** Also what a person means as an item where Markdown sees none, as right under a label. */
const BULLET = /^(?:[-*+•]|\d+[.)])\s+/;
const BOX = /^\[[ x]?\]\s*/i;

/** Nothing where the comment has neither label. Otherwise either part may be empty. */
export function goalIn(body: string, keywords: Keywords, phases?: Phases): Goal | undefined {
  const all = linesAndCode(body);
  const choice = new Set(phases && choiceLines(all, phases, keywords));
  const lines = all
    .filter((line) => !choice.has(line))
    .map((line) => ({ ...line, text: withoutKeywords(line.text, keywords) }))
    .filter(({ text, code }) => code || /[\p{L}\d]/u.test(text))
    .flatMap(splitAtCriteria);
  const [statement, criteria] = [labelled(lines, GOAL_LABEL), labelled(lines, CRITERIA_LABEL)];
  if (!statement && !criteria) return undefined;
  const words = (statement ?? []).flatMap(({ text }) => text || []);
  return { statement: words.join(' ').trim(), criteria: itemsOf(criteria ?? []) };
}

/** What keeps a goal from being frozen, as a clause for its author. */
export function goalFault({ statement, criteria }: Goal): string | undefined {
  if (statement === '') return 'it has no `Goal:` line that says what is wanted';
  if (criteria.length === 0) return 'it has no `Success criteria:` list that says how to tell when it is reached';
  if (criteria.length > MAX_CRITERIA) return `it has more than ${MAX_CRITERIA} success criteria`;
  const isTooLong = statement.length + criteria.join('').length > MAX_GOAL_LENGTH;
  return isTooLong ? `it is longer than ${MAX_GOAL_LENGTH} characters` : undefined;
}

function splitAtCriteria(line: Line): Line[] {
  const at = CRITERIA_LABEL.exec(line.text)?.index;
  if (!at || !GOAL_LABEL.test(line.text)) return [line];
  return [line.text.slice(0, at), line.text.slice(at).trim()].map((text) => ({ ...line, text }));
}

/** The rest of the label's line, and the lines up to the next label or heading. */
function labelled(lines: Line[], label: RegExp): Line[] | undefined {
  const start = lines.findIndex(({ text }) => label.test(text));
  const [first, ...rest] = start < 0 ? [] : lines.slice(start);
  if (!first) return undefined;
  const end = rest.findIndex(
    ({ text, opens }) => opens === 'heading' || GOAL_LABEL.test(text) || CRITERIA_LABEL.test(text),
  );
  const match = label.exec(first.text);
  const text = first.text.slice((match?.index ?? 0) + (match?.[0].length ?? 0));
  return [{ ...first, text }, ...(end < 0 ? rest : rest.slice(0, end))];
}

/** A nested item is a criterion of its own. An item that only introduces others is put before each of them. */
function itemsOf([label, ...lines]: Line[]): string[] {
  const items: Pick<Line, 'text' | 'depth'>[] = [];
  let lone = label?.text ?? '';
  for (const { text: words, code, depth, opens } of lines) {
    const last = items.at(-1);
    const text = code ? codeBlock(code) : words;
    const isItem = opens === 'item' || BULLET.test(text) || BOX.test(text);
    if (isItem) items.push({ text: text.replace(BULLET, '').replace(BOX, ''), depth });
    else if (last && opens && depth === 0) break;
    else if (last) last.text += `${code || last.text.endsWith('```') ? '\n' : ' '}${text}`;
    else if (code && lone) lone += `\n${text}`;
  }
  if (items.length === 0) return lone ? [lone] : [];
  const leads: string[] = [];
  return items.flatMap(({ text, depth }, index) => {
    leads.length = depth;
    const whole = [...leads.filter(Boolean), text].join(' ');
    if (!text.endsWith(':') || (items[index + 1]?.depth ?? 0) <= depth) return text === '' ? [] : whole;
    leads[depth] = text;
    return [];
  });
}
