// The model says on what grounds it ticks a box, and code checks those.
import { type Prose, prose, quote } from '../../lib/prose.ts';
import { AI_MENTION, CLA, DCO } from '../../policy/keywords.ts';
import { BOX, wordsOfBox } from './markup.ts';

/** What code knows about the change, by the name that a tick gives it. */
export type ChangeFacts = Record<'tests-pass' | 'lint-passes' | 'new-test' | 'docs' | 'changelog', boolean>;

export interface JudgedBox {
  /** As it is published. */
  line: string;
  /** What the person is told of it. */
  note?: string;
  fault?: Prose;
}

export function judgeBox(line: string, facts: ChangeFacts): JudgedBox {
  const [, lead, mark] = BOX.exec(line) ?? [];
  if (mark === undefined) return { line };
  const [state, ...grounds] = mark
    .toLowerCase()
    .split(/[:, ]+/)
    .filter(Boolean);
  const [ticked, open] = [line.replace(BOX, `${lead}[x]`), line.replace(BOX, `${lead}[ ]`)];
  const words = wordsOfBox(line);
  if (state === undefined) return { line: open };
  // A box about AI may as well deny its use as admit it, so it takes the model's explicit word.
  const isDoubtful = CLA.test(words) || DCO.test(words) || (AI_MENTION.test(words) && !grounds.includes('ai'));
  if (state === 'person' || isDoubtful) return { line: open, note: words };
  if (grounds.length === 0) return { line: ticked, note: `Ticked on the model's word alone: ${words}` };
  const known: Record<string, boolean> = { ...facts, diff: true, ai: true };
  const unmet = grounds.filter((name) => known[name] !== true);
  if (unmet.length === 0) return { line: ticked };
  const fault = prose`The diff and the receipts do not bear out this tick. Leave it open:${quote(line.trim(), 300)}`;
  return { line: open, fault };
}
