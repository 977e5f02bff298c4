// The change as a maintainer would meet it, without its author's plan.

import { aboutCallers, aboutChange, aboutConventions, aboutGuides, aboutIssue } from '../build/background.ts';
import { aboutEvidence } from '../build/evidence.ts';
import { aboutCheckout, changeOf, checkoutOf } from '../contribution/context.ts';
import { aboutHint } from '../contribution/steering.ts';
import { type Change, changedPaths, commitMessages } from '../git/change.ts';
import { languageOf } from '../languages/languages.ts';
import { aboutCards } from '../lessons/for-run.ts';
import { type OptionalProse, ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { contractPieces } from '../runtime/contract.ts';
import type { Reader, Step } from '../runtime/hook.ts';
import { aboutProbes } from './probe-report.ts';

/** The evidence follows the issue, so that the failure on the base is read beside the report. */
export async function judgesMaterial(step: Step, { isNew }: Reader): Promise<Prose> {
  const change = await changeOf(step);
  return paragraphs(
    isNew && paragraphs(aboutCheckout(step), aboutIssue(step), aboutHint(step)),
    aboutEvidence(step),
    section('The commit message', quote((await commitMessages(checkoutOf(step), change)).join('\n---\n'))),
    await aboutChange(step, change),
    aboutCallers(step),
    isNew && paragraphs(aboutGuides(step), aboutConventions(step)),
    aboutCards(step, changedPaths(change)),
  );
}

export function aboutPitfalls(change: Change): OptionalProse {
  const pitfalls = new Set(changedPaths(change).flatMap((path) => languageOf(path)?.pitfalls ?? []));
  return pitfalls.size > 0 && prose`A specialist in this language looks for ${ours([...pitfalls].join('; '))}.`;
}

/** For a reviewer who has another contract. */
export function aboutMethod(step: Step, change: Change): Prose {
  const method = [...contractPieces('reviewer-dispatcher').values()].map(ours);
  return paragraphs(section('Method', ...method, aboutPitfalls(change)), aboutProbes(step));
}
