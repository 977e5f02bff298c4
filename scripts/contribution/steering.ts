// What the person said when they started the run.
import { type OptionalProse, paragraphs, quote, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { aboutOwnWork } from './own.ts';

export const MAX_HINT_LENGTH = 4000;

export const hint = fact<string>('hint');

/** They want to approve the plan before anything is built. */
export const planFirst = fact<true>('plan_first');

export function aboutHint(step: Step): OptionalProse {
  const text = hint.find(step);
  return paragraphs(
    text !== undefined && section('A hint from the person, to follow unless it is wrong', quote(text)),
    aboutOwnWork(step),
  );
}
