import type { ScoreAnswer } from '../../schemas/types/answers/score.ts';
import type { RunScore } from '../../schemas/types/run.ts';
import { evidence, hasNewFailure, isUnproven } from '../build/evidence.ts';
import { changeOf, writerOf } from '../contribution/context.ts';
import { PREPARED } from '../contribution/facts.ts';
import { estimateOf, hasHistory } from '../contribution/outcome.ts';
import { describeBroken } from '../lessons/describe.ts';
import { cardsBrokenBy } from '../lessons/for-run.ts';
import { codeSpan } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { newBlockers } from '../prepare/blockers.ts';
import { fact } from '../runtime/fact.ts';
import { brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { appendScore } from '../state/lease.ts';
import { readState } from '../state/state.ts';
import { ownFindings } from './apply.ts';
import { assess, plain } from './assessment.ts';
import { isForAuthor, isSerious } from './findings.ts';
import { iterationCap, PUBLISHABLE, plateaued, whyStop } from './iteration.ts';
import { judgesMaterial } from './material.ts';
import { findingsOf, isBySubagent, isReviewed, reviewOf, subjectOf } from './record.ts';
import { applyCaps, JUDGED, type Judgment, weigh } from './rubric.ts';

/** Under this a maintainer would ask for a change before merging. */
const MERGEABLE_MARK = 8;

export interface Judged {
  marks: ScoreAnswer;
  /** A subagent gave the marks, and not the model that wrote the change. */
  isIndependent: boolean;
  brokenCards: string[];
  /** The `subjectOf` the marks. */
  subject?: string;
}

export const judged = fact<Judged>('judged');

export const hooks = {
  'take-score': hook(takeScore, { answer: 'score', needs: [...PREPARED, evidence], gives: [judged] }),
  'need-score': hook(needScore, { needs: [evidence], gives: [judged], outcomes: ['done', 'unscored'] }),
  decide: hook(decide, { needs: [...PREPARED, judged, evidence], outcomes: ['done', 'ready', 'unreviewed'] }),
};

export const briefs = {
  score: brief(judgesMaterial, { needs: [...PREPARED, evidence] }),
  'score-early': brief(() => prose`Settle your findings first. Then give the marks in the same answer, as "score".`),
};

async function takeScore(step: Step<ScoreAnswer>): Promise<HookResult> {
  const { run, answer } = step;
  const change = await changeOf(step);
  const broken = await cardsBrokenBy(step, change, answer.broken_cards);
  const brokenCards = broken.map(({ card }) => card.id);
  judged.set(step, { marks: answer, isIndependent: isBySubagent(step), brokenCards, subject: subjectOf(step) });
  if (broken.length > 0) ownFindings.set(step, String(describeBroken(broken)));
  else ownFindings.clear(step);
  run.iteration += 1;
  run.max_iterations = iterationCap(change.changedLines);
  recordScore(step);
  return pass();
}

function needScore(step: Step): HookResult<'unscored'> {
  return judged.find(step)?.subject === subjectOf(step) ? pass() : pass('unscored');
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
      unprovenBugFix: isUnproven(found),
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

/** Back to the builder, or on to the person. No score ends a run: weak work goes on with the reasons against it. */
function decide(step: Step): HookResult<'ready' | 'unreviewed'> {
  if (!isReviewed(step)) return pass('unreviewed');
  const { scores, max_iterations: cap = 0 } = step.run;
  const findings = findingsOf(step).filter(isForAuthor);
  const hasWork = !reviewOf(step)?.isAnswered && (findings.length > 0 || ownFindings.find(step) !== undefined);
  const outcome = whyStop(scores, { cap, hasSeriousFinding: findings.some(isSerious) });
  if (hasWork && !outcome) return pass();
  const assessed = assess(step, shortfalls(step));
  const { final = 0 } = scores.at(-1) ?? {};
  const reason = `The change scored ${final}, and was dropped.`;
  if (final < PUBLISHABLE) assessed.ifDropped = { outcome: outcome ?? 'plateau', reason };
  return pass('ready');
}

/** A doubt about correctness counts even where the reviewer put it in a mark and made no finding of it. */
function shortfalls(step: Step): string[] {
  const { marks, brokenCards } = judged.of(step);
  const { final = 0 } = step.run.scores.at(-1) ?? {};
  const isLow = final < PUBLISHABLE;
  const weak = JUDGED.filter((name) => marks[name].mark < MERGEABLE_MARK && (isLow || name === 'correctness'));
  return [
    ...weak.map((name) => `Marked ${marks[name].mark}/10 for ${name.replace('_', ' ')}: ${plain(marks[name].reason)}`),
    ...brokenCards.map((id) => `It breaks the project's rule ${codeSpan(id)}.`),
    ...(isLow ? [`It scored ${final}, and a change is called ready from ${PUBLISHABLE}.`] : []),
  ];
}
