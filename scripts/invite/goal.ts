import { project } from '../contribution/facts.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import type { Post } from '../github/comments.ts';
import { codeBlock } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { isAuthorized } from './authority.ts';
import { contribution, invitation } from './facts.ts';
import { type Keywords, withoutKeywords } from './keywords.ts';
import { type Line, linesAndCode } from './speech.ts';
import { awaiting, hear, isQuotable, sayFirst } from './thread.ts';

const FORM = codeBlock(
  'Goal: what should be true afterwards\n\nSuccess criteria:\n- something that can be checked\n- another',
);

export const hooks = {
  'post-goal-request': hook(postGoalRequest, {
    needs: [project, invitation],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'classify-goal': hook(classifyGoal, {
    needs: [project, invitation],
    gives: { defined: [contribution] },
    outcomes: ['defined', ...PREFLIGHT_OUTCOMES],
  }),
};

async function postGoalRequest(step: Step): Promise<HookResult<PreflightOutcome>> {
  if ((await statedGoals(step)).length > 0) return pass();
  const request =
    'An AI agent (Claude Code) was invited to help here. It needs a goal first, in a comment of this form:';
  return (await sayFirst(step, 'goal', joinBlocks(request, FORM))) ?? pass();
}

async function classifyGoal(step: Step): Promise<HookResult<'defined' | PreflightOutcome>> {
  const stated = await statedGoals(step);
  const whole = stated.findLast(({ goal }) => goalFault(goal) === undefined);
  if (whole) {
    const { id, url, author } = whole.post;
    const goal = { ...whole.goal, by: author.login, url };
    step.run.decisions[step.node.id] = { ...goal, comment: id };
    const source = { isQuotable: await isQuotable(step, goal.statement, ...goal.criteria) };
    contribution.set(step, { goal: { ...goal, ...source }, skipped: [], feedback: [], returns: [] });
    return pass('defined');
  }
  const last = stated.at(-1);
  if (last) {
    const fault = `[This goal](${last.post.url}) cannot be used yet: ${goalFault(last.goal)}. Please give it in this form:`;
    const held = await sayFirst(step, last.post.id, joinBlocks(fault, FORM));
    if (held) return held;
  }
  return awaiting(step, prose`give a goal with its success criteria`);
}

/** The whole thread is read, because the goal can stand in the comment that armed the run, or before it. */
async function statedGoals(step: Step): Promise<{ post: Post; goal: Goal }[]> {
  const { discussion, authority, authorized } = await hear(step);
  const { keywords } = readConfig();
  return [...(isAuthorized(discussion, authority) ? [discussion] : []), ...authorized].flatMap((post) => {
    const goal = goalIn(post.body, keywords);
    return goal ? { post, goal } : [];
  });
}

export interface Goal {
  statement: string;
  criteria: string[];
}

const MAX_CRITERIA = 50;
export const MAX_GOAL_LENGTH = 10_000;

const GOAL_LABEL = /^[^\p{L}\d]*(?:(?:the|my|our|new|updated|revised) )?goals?\s*(?:[:：]|[-–—] |$)\s*/iu;
const CRITERIA_LABEL =
  /^[^\p{L}\d]*(?:(?:success|acceptance)[ -])?criteri(?:a|on)\s*(?:[:：]|$)\s*|\s(?:success|acceptance) criteria:\s*/iu;
/** Also what a person means as an item where Markdown sees none, as under a label with no blank line between. */
const BULLET = /^(?:[-*+•]|\d+[.)])\s+/;
const BOX = /^\[[ x]?\]\s*/i;

/** Nothing where the comment has neither label. Otherwise either part may be empty. */
export function goalIn(body: string, keywords: Keywords): Goal | undefined {
  const lines = linesAndCode(body)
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
