// A round that alters behaviour gets a review of its own. It gets no score: the maintainers have taken over from that.
import { evidence } from '../build/evidence.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { PREPARED, work } from '../contribution/facts.ts';
import { ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { assess } from '../review/assessment.ts';
import { altersBehaviour } from '../review/behaviour.ts';
import { isForAuthor } from '../review/findings.ts';
import { findingsOf, reviewOf } from '../review/record.ts';
import { reviewBrief } from '../review/review.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { round } from './round.ts';

const MAX_REVIEWS = 3;

export const hooks = {
  'need-round-review': hook(needReview, { needs: [round, work, evidence], outcomes: ['done', 'unneeded'] }),
  'weigh-findings': hook(weighFindings, { needs: [work, evidence], outcomes: ['done', 'ready'] }),
};

export const briefs = { 'round-review': brief(roundReviewBrief, { needs: [...PREPARED, round, evidence] }) };

async function needReview(step: Step): Promise<HookResult<'unneeded'>> {
  const isNeeded = await altersBehaviour(checkoutOf(step), await changeOf(step), round.of(step).published);
  if (isNeeded) return pass();
  // An edit to tests alone can still take back what they expected.
  assess(step);
  return pass('unneeded');
}

async function roundReviewBrief(step: Step, reader: Reader): Promise<Prose> {
  const { published, comments, request } = round.of(step);
  const wishes = [
    ...comments.flatMap(({ reading }) => (reading?.action === 'change' && reading.wants) || []),
    ...(request?.about === 'code' ? [request.note] : []),
  ];
  return paragraphs(
    await reviewBrief(step, reader),
    section(
      'This round',
      prose`The pull request is open at ${ours(published.slice(0, 10))}. Review what has changed since then.`,
      wishes.length > 0 && prose`It was asked for in these words:${quote(wishes.join('\n'))}`,
    ),
  );
}

function weighFindings(step: Step): HookResult<'ready'> {
  const { isAnswered, count = 0 } = reviewOf(step) ?? {};
  if (!isAnswered && count < MAX_REVIEWS && findingsOf(step).some(isForAuthor)) return pass();
  assess(step);
  return pass('ready');
}
