import type { ScoreAnswer } from '../../schemas/types/answers/score.ts';
import type { RunScore } from '../../schemas/types/run.ts';
import { aboutChange, aboutConventions, aboutGuides, aboutIssue } from '../build/background.ts';
import { aboutEvidence, evidence, hasNewFailure, isProven } from '../build/evidence.ts';
import { aboutCheckout, changeOf, checkoutOf, writerOf } from '../contribution/context.ts';
import { PREPARED } from '../contribution/facts.ts';
import { estimateOf, hasHistory } from '../contribution/outcome.ts';
import { changedPaths, commitMessages } from '../git/change.ts';
import { describeBroken } from '../lessons/describe.ts';
import { aboutCards, cardsBrokenBy } from '../lessons/for-run.ts';
import { ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { newBlockers } from '../prepare/blockers.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step, stop } from '../runtime/hook.ts';
import { appendScore } from '../state/lease.ts';
import { readState } from '../state/state.ts';
import { decide, iterationCap, PUBLISHABLE, plateaued } from './iteration.ts';
import { applyCaps, type Dimension, JUDGED, type Judgment, weigh } from './rubric.ts';

export interface Judged {
  marks: ScoreAnswer;
  /** A subagent gave the marks, and not the model that wrote the change. */
  isIndependent: boolean;
  brokenCards: string[];
  /** Dimensions whose review has given nothing since this score. */
  spent: Dimension[];
}

export const judged = fact<Judged>('judged');
/** The dimensions to review, weakest first. */
export const weakest = fact<Dimension[]>('weakest');
/** What the builder is to act on next, ready for its brief. */
export const findings = fact<string>('findings');

export const hooks = {
  'take-score': hook(takeScore, {
    answer: 'score',
    needs: [...PREPARED, evidence],
    gives: { done: [judged], 'card-broken': [judged, findings] },
    outcomes: ['done', 'card-broken'],
  }),
  decide: hook(decideNext, { needs: [judged], gives: [weakest], outcomes: ['done', 'ready', 'stop'] }),
};

export const briefs = { score: brief(judgesMaterial, { needs: [...PREPARED, evidence] }) };

/** The change as a maintainer would meet it, without its author's plan or earlier marks. */
export async function judgesMaterial(step: Step, { isNew }: Reader): Promise<Prose> {
  const change = await changeOf(step);
  return paragraphs(
    isNew && paragraphs(aboutCheckout(step), aboutIssue(step), aboutGuides(step), aboutConventions(step)),
    section('The commit message', quote((await commitMessages(checkoutOf(step), change)).join('\n---\n'))),
    await aboutChange(step, change),
    aboutEvidence(step),
    aboutCards(step, changedPaths(change)),
  );
}

async function takeScore(step: Step<ScoreAnswer>): Promise<HookResult<'card-broken'>> {
  const { run, answer } = step;
  const change = await changeOf(step);
  const broken = await cardsBrokenBy(step, change, answer.broken_cards);
  const isIndependent = ![undefined, run.driver_id].includes(run.phase?.subagent_id);
  judged.set(step, { marks: answer, isIndependent, brokenCards: broken.map(({ card }) => card.id), spent: [] });
  run.iteration += 1;
  run.max_iterations = iterationCap(change.changedLines);
  recordScore(step);
  // Code knows what is wrong here, so no review is needed to find it.
  if (broken.length === 0 || run.iteration >= run.max_iterations) return pass();
  findings.set(step, String(describeBroken(broken)));
  return pass('card-broken');
}

/** Works out this iteration's score from the marks and from what code knows now. */
export function recordScore(step: Step): void {
  const { run } = step;
  const { marks, brokenCards: broken } = judged.of(step);
  const found = evidence.of(step);
  const judgment = Object.fromEntries(JUDGED.map((name) => [name, marks[name].mark])) as Judgment;
  const { dimensions, raw } = weigh(judgment, hasHistory(step) ? estimateOf(step).p : undefined);
  const earlier = run.scores.filter(({ iteration }) => iteration < run.iteration);
  const score: RunScore = {
    iteration: run.iteration,
    ts: step.now().toISOString(),
    dimensions,
    raw,
    plateaued: plateaued([...earlier.map((one) => one.dimensions), dimensions]),
    ...applyCaps(raw, judgment, {
      newlyFailingCheck: hasNewFailure(found),
      hardBlocker: newBlockers(step).length > 0,
      unprovenBugFix: found.isBugFix && !isProven(found),
      brokenEnforcedCard: broken.length > 0,
    }),
  };
  run.scores = [...earlier, score];
  // A run that was killed just after this append scores the same iteration again.
  const last = readState('current_contribution.json', { repo: step.repo })?.scores.at(-1);
  if (last?.iteration === score.iteration && last.final === score.final) return;
  const notes = Object.fromEntries(JUDGED.map((name) => [name, marks[name].reason]));
  appendScore(writerOf(step, 'merge-probability-scorer'), { ...score, notes });
}

function decideNext(step: Step): HookResult<'ready' | 'stop'> {
  const { scores, max_iterations: cap = 0 } = step.run;
  const decision = decide(scores, cap, judged.of(step).spent);
  if (decision.next === 'publish') return pass('ready');
  if (decision.next === 'review') {
    weakest.set(step, decision.dimensions);
    return pass();
  }
  const { final = 0, caps_applied: caps = [] } = scores.at(-1) ?? {};
  const capped = caps.length > 0 && ours(`, capped for ${caps.join(' and ')}`);
  const kept = prose`Nothing was published. The work is kept in ${ours(checkoutOf(step))}`;
  return stop(step, decision.outcome, prose`The change scored ${final}${capped}, and needs ${PUBLISHABLE}.\n${kept}`);
}
