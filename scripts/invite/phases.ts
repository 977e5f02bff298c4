import { project } from '../contribution/facts.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import { codeSpan } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { clip, joinBlocks } from '../lib/text.ts';
import { type Graph, isSkippable } from '../runtime/graph.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { criteriaOf, inline, publicGoal } from './artifact.ts';
import { wasEditedByStranger } from './authority.ts';
import { contribution, harness, invitation } from './facts.ts';
import { commandIn, type Keywords, withoutKeywords } from './keywords.ts';
import { spokenLines } from './speech.ts';
import { answersTo, ask, awaiting, hear, isQuotable, keyword, prompt, say, sayFirst } from './thread.ts';

export const hooks = {
  'post-checklist': hook(postChecklist, {
    needs: [project, contribution, harness, invitation],
    gives: [prompt],
    outcomes: ['done', ...PREFLIGHT_OUTCOMES],
  }),
  'classify-phase-selection': hook(classifySelection, { needs: [project, prompt, invitation, contribution] }),
};

async function postChecklist(step: Step): Promise<HookResult<PreflightOutcome>> {
  const record = contribution.of(step);
  const { goal } = record;
  const phases = phasesOf(step.graph);
  const sets = Object.entries(phases.sets).map(([name, ids]) => `${codeSpan(`skip ${name}`)} (${ids.join(', ')})`);
  // In a quote, no criterion can pass for a row of the checklist.
  const quoted = joinBlocks(inline(publicGoal(record).statement), criteriaOf(record).replace(/^- \[ \]/gm, '-'));
  const body = joinBlocks(
    `An AI agent (Claude Code) will work toward [this goal](${goal.url}), set by ${goal.by}:`,
    quoted.replace(/^/gm, '> '),
    `Untick any phase that is not needed, then comment ${keyword('execute')}.`,
    checklistOf(phases),
    `That comment can instead hold its own checklist, or a line such as ${sets.join(' or ')}. The project's checks run in any case. If the last approval is skipped, the change is delivered unseen.`,
    ...harness.of(step).warnings,
  );
  const held = await sayFirst(step, 'checklist', body);
  if (held) return held;
  await ask(step, 'checklist', body);
  return pass();
}

async function classifySelection(step: Step): Promise<HookResult> {
  const { run, node } = step;
  if (run.decisions[node.id]) return pass();
  const { keywords } = readConfig();
  const hearing = await hear(step);
  const { question, answers } = await answersTo(step, hearing, (ours) => wasEditedByStranger(ours, hearing.authority));
  const order = answers.findLast(({ body }) => commandIn(body, keywords) === 'execute');
  const notYet = awaiting(step, prose`choose the phases`);
  if (!question || !order) return notYet;

  const phases = phasesOf(step.graph);
  const own = selectionIn(order.body, phases, keywords);
  const { skipped = [], refused = [], unknown = [] } = own ?? selectionIn(question.body, phases, keywords) ?? {};
  if (unknown.length > 0) {
    const names = (await isQuotable(step, ...unknown)) ? codeSpan(clip(unknown.join(', '), 200)) : `as in ${order.url}`;
    await say(
      step,
      order.id,
      `No phase is named ${names}, so nothing has started. Please comment ${keyword('execute')} again.`,
    );
    return notYet;
  }
  if (refused.length > 0) {
    await say(step, order.id, `${refused.join(' and ')} cannot be skipped. The rest is as you chose.`);
  }
  const by = order.author.login;
  run.skipped = skipped.map((id) => ({ node: id, by, at: order.createdAt }));
  run.decisions[node.id] = { skipped, by, url: order.url, comment: order.id };
  contribution.of(step).skipped = run.skipped;
  step.save();
  return pass();
}

function phasesOf({ nodes, skipSets }: Graph): Phases {
  const all = [...nodes.values()];
  return {
    skippable: all.filter(isSkippable).map(({ id }) => id),
    required: all.filter(({ required }) => required).map(({ id }) => id),
    sets: skipSets,
  };
}

/** A graph, as far as a checklist needs it. */
export interface Phases {
  skippable: string[];
  required: string[];
  sets: Record<string, string[]>;
}

export interface Selection {
  skipped: string[];
  /** Required nodes that it tried to skip. */
  refused: string[];
  /** Names after `skip` that are no node and no set. */
  unknown: string[];
}

/** A name that more words follow opens somebody's to-do, and is no row of ours. */
const ROW = /^\[([ x]?)\]\s*`?([a-z][a-z-]*)(?![a-z-]| [a-z])/;
/** An empty box before the word, or a question mark after it, asks for no skip. */
const SKIP = /^(?:\[x\])?[^\w[]*skip\b:?([^?]+)$/;

export function checklistOf({ skippable }: Phases): string {
  return skippable.map((id) => `- [x] ${id}`).join('\n');
}

/** Unticked rows and the names after `skip`. Nothing where the comment has neither a row nor that word. */
export function selectionIn(body: string, phases: Phases, keywords: Keywords): Selection | undefined {
  const { skippable, required, sets } = phases;
  const isKnown = (name: string): boolean => [...skippable, ...required, ...Object.keys(sets)].includes(name);
  const lines = spokenLines(body).map(({ text }) => withoutKeywords(text, keywords).toLowerCase());
  const rows = lines.flatMap((line) => {
    const [, box, name = ''] = ROW.exec(line) ?? [];
    return isKnown(name) ? { name, isTicked: box === 'x' } : [];
  });
  const named = lines
    .flatMap((line) => SKIP.exec(line)?.[1]?.match(/[a-z][a-z-]*/g) ?? [])
    .filter((word) => word !== 'and' && word !== 'the');
  if (rows.length + named.length === 0) return undefined;
  const nodesOf = (names: string[]): string[] => names.filter(isKnown).flatMap((name) => sets[name] ?? name);
  const namesOf = (isTicked: boolean): string[] => rows.flatMap((row) => (row.isTicked === isTicked ? row.name : []));
  const unwanted = new Set(nodesOf([...namesOf(false), ...named]));
  // A node's own tick outranks its set's empty box.
  const kept = namesOf(true).filter((name) => !named.includes(name) && !nodesOf(named).includes(name));
  return {
    skipped: skippable.filter((id) => unwanted.has(id) && !kept.includes(id)),
    refused: required.filter((id) => unwanted.has(id)),
    unknown: named.filter((name) => !isKnown(name)),
  };
}
