// Which phases a comment chooses.
import { type Graph, isSkippable } from '../../runtime/graph.ts';
import { type Keywords, withoutKeywords } from './keywords.ts';
import { type Line, linesAndCode, spokenLines } from './lines.ts';

const PURPOSES: Record<string, string> = {
  'context-intake': 'read where the work stands',
  'scoped-plan': 'write a short plan',
  'plan-approval': 'you approve the plan',
  implementation: 'make the change',
  verification: 'check each criterion',
  'self-review': 'reread the diff',
  'critic-review': 'a second agent tries to break it',
  'security-review': 'a third looks for holes',
  'reviewer-briefing': 'sum it up for you',
  'human-approval': 'you approve the diff, or else it is delivered unseen',
};

const PHASES_LABEL = /^phases\s*(?::|$)\s*/;
const EVERY_PHASE = /^(?:all|skip:? (?:nothing|none))\W*$/;

export function phasesOf({ nodes, skipSets }: Graph): Phases {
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
  return skippable.map((id) => `- [x] ${id}: ${PURPOSES[id]}`).join('\n');
}

/** Unticked rows and the names after `skip`. Nothing where the comment has neither a row nor that word. */
export function selectionIn(body: string, phases: Phases, keywords: Keywords): Selection | undefined {
  return selectionOf(
    spokenLines(body).map((line) => wordsOf(line, keywords)),
    phases,
  );
}

/** The choice that stands beside a goal. A name that we do not know makes it none, and the checklist is shown. */
export function choiceIn(body: string, phases: Phases, keywords: Keywords): Selection | undefined {
  const lines = choiceLines(linesAndCode(body), phases, keywords).map((line) =>
    wordsOf(line, keywords).replace(PHASES_LABEL, ''),
  );
  const [rest, all] = [lines.filter((line) => !EVERY_PHASE.test(line)), { skipped: [], refused: [], unknown: [] }];
  const choice = selectionOf(rest, phases) ?? (rest.length < lines.length ? all : undefined);
  return choice?.unknown.length === 0 ? choice : undefined;
}

/**
 * The lines of a goal's comment that choose phases: a `Phases:` label with the rows below it, or a `skip` line that
 * names nothing else. A criterion may well begin with that word, so no list item is such a line.
 */
export function choiceLines(lines: Line[], phases: Phases, keywords: Keywords): Line[] {
  let isUnderLabel = false;
  return lines.filter((line, index) => {
    const words = wordsOf(line, keywords);
    if (line.opens === 'item') return isUnderLabel;
    isUnderLabel = PHASES_LABEL.test(words);
    const isWrapped = !line.opens && line.depth === 0 && /^\W*goal/i.test(lines[index - 1]?.text ?? '');
    const isSkip = !ROW.test(words) && selectionOf([words], phases)?.unknown.length === 0;
    return isUnderLabel || (!isWrapped && (isSkip || (words.startsWith('skip') && EVERY_PHASE.test(words))));
  });
}

function wordsOf({ text }: Line, keywords: Keywords): string {
  return withoutKeywords(text, keywords).toLowerCase();
}

function selectionOf(lines: string[], { skippable, required, sets }: Phases): Selection | undefined {
  const isKnown = (name: string): boolean => [...skippable, ...required, ...Object.keys(sets)].includes(name);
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
