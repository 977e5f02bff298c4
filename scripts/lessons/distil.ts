// Cards are drawn from each round, so that a point counts even while its pull request stays open.

import type { LessonsAnswer } from '../../schemas/types/answers/lessons.ts';
import type { ClassifiedComment } from '../../schemas/types/classified_comments.ts';
import { pullRequestOf } from '../contribution/context.ts';
import { profile } from '../contribution/facts.ts';
import { unwrap } from '../lib/delim.ts';
import { ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { quarantinedIds } from '../screen/quarantine.ts';
import { describeKnown } from './describe.ts';
import { lessonFaults } from './faults.ts';
import { knownCards, learn, type Review } from './learn.ts';

/** Maintainers' comments that no card has been drawn from yet. */
export const unlearned = fact<ClassifiedComment[]>('unlearned');

export const hooks = {
  'need-lessons': hook(needLessons, { gives: [profile], outcomes: ['done', 'unneeded'] }),
  'take-lessons': hook(takeLessons, { answer: 'lessons', needs: [profile] }),
};

export const briefs = { lessons: brief(lessonsBrief, { needs: [profile] }) };

function reviewOf(step: Step): Review {
  const { run, repo, now } = step;
  const quarantined = quarantinedIds(repo);
  const comments = (unlearned.find(step) ?? []).filter(({ id }) => !quarantined.has(String(id)));
  return {
    repo,
    run: run.id,
    language: profile.of(step).language,
    prUrl: pullRequestOf(step).url,
    comments,
    now: now(),
  };
}

function needLessons(step: Step): HookResult<'unneeded'> {
  return unlearned.find(step) && reviewOf(step).comments.length > 0 ? pass() : pass('unneeded');
}

function lessonsBrief(step: Step): Prose {
  const review = reviewOf(step);
  const comments = review.comments.map(({ id, file, body }) =>
    quote(`comment_id: ${id}${file ? `\nfile: ${file}` : ''}\n\n${unwrap(body)}`),
  );
  return paragraphs(
    prose`Draw cards from this review, if it teaches any.`,
    section('What maintainers said', ...comments),
    describeKnown(knownCards(review)),
  );
}

function takeLessons(step: Step<LessonsAnswer>): HookResult {
  const review = reviewOf(step);
  const faults = lessonFaults(step.answer, review.comments, knownCards(review));
  if (faults.length > 0) return block(...faults.map(ours));
  learn(step.answer, review);
  unlearned.clear(step);
  return pass();
}
