// The cards that bear on a run's change.
import type { ScoreAnswer } from '../../schemas/types/answers/score.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import { checkoutOf } from '../contribution/context.ts';
import { profile } from '../contribution/facts.ts';
import { type Change, changedPaths } from '../git/change.ts';
import { type OptionalProse, section } from '../lib/prose.ts';
import type { Step } from '../runtime/hook.ts';
import { brokenCards } from './broken.ts';
import { restsOnScanAlone } from './card.ts';
import { describeCards } from './describe.ts';
import { selectCards } from './select.ts';

/** Without `changed`, cards for any path count. */
function cardsOf(step: Step, changed?: string[]): RuleCard[] {
  return selectCards({ repo: step.repo, language: profile.of(step).language ?? undefined, changed });
}

/** The habits that a scan found are plain to see in the code, so they go unsaid. */
export function aboutCards(step: Step, changed?: string[]): OptionalProse {
  return section('House rules', describeCards(cardsOf(step, changed).filter((card) => !restsOnScanAlone(card))));
}

/** Those that code finds broken, and those that the scorer has `reported`. */
export function cardsBrokenBy(
  step: Step,
  change: Change,
  reported?: ScoreAnswer['broken_cards'],
): ReturnType<typeof brokenCards> {
  return brokenCards(cardsOf(step, changedPaths(change)), { ...change, checkout: checkoutOf(step) }, reported);
}
