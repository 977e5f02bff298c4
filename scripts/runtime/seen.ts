// What the driving model has been shown in its present context, so that no brief says it twice.
import { withoutDelimiters } from '../lib/delim.ts';
import { digestOf } from '../lib/digest.ts';
import type { OptionalProse } from '../lib/prose.ts';
import type { Step } from './hook.ts';

/** Notes that the reader is being shown something. To a subagent all is new, and the driver does not see it. */
export function isFirstSight(step: Step, key: string): boolean {
  const { run, node } = step;
  if (node.fresh && !run.inline) return true;
  if (hasSeen(step, key)) return false;
  run.contracts_shown.push(key);
  return true;
}

/** Leaves out each part that the reader has seen word for word. */
export function unseen(step: Step, ...parts: OptionalProse[]): OptionalProse[] {
  return parts.map(
    (part) => part && isFirstSight(step, digestOf(withoutDelimiters(String(part))).slice(0, 12)) && part,
  );
}

export function hasSeen({ run }: Step, key: string): boolean {
  return run.contracts_shown.includes(key);
}
