// The model says what each reply claims to have been done, and code holds that against what the round sends.
import type { Claim, RepliesAnswer } from '../../schemas/types/answers/replies.ts';
import type { Change } from '../git/change.ts';
import { type OptionalProse, ours, type Prose, present, prose } from '../lib/prose.ts';
import type { Step } from '../runtime/hook.ts';
import { asked, operationsOf, REWRITING } from './operations.ts';
import { round } from './round.ts';

/** `addition` is what the round's push would change. */
export function claimFaults(step: Step<RepliesAnswer>, addition: Change): Prose[] {
  const { replies, comment, comment_claims } = step.answer;
  const done = trueClaims(step, addition);
  const about = (text: Prose, fault: OptionalProse): OptionalProse => fault && prose`${text}: ${fault}`;
  return present([
    ...replies.map(({ to, claims }) => {
      const { reading } = round.of(step).comments.find(({ number }) => number === to) ?? {};
      return about(prose`The reply to ${to}`, faultOf(claims, done, reading?.intent !== 'question'));
    }),
    comment !== undefined && about(prose`The comment`, faultOf(comment_claims, done, true)),
  ]);
}

function trueClaims(step: Step, { base, head, files }: Change): Claim[] {
  const names: Claim[] = operationsOf(step).map((operation) => operation.do);
  // A squash can bring a message of its own.
  if (asked(step, 'squash')?.message) names.push('reword');
  const done = names.filter((name) => base !== head || !REWRITING.includes(name));
  return files.length > 0 ? ['edit', ...done] : done;
}

/** Where only words go out, an answer to a request is most likely to claim too much, so it has to say. */
function faultOf(claims: Claim[] | undefined, done: Claim[], answersRequest: boolean): OptionalProse {
  if (!claims) {
    const mustSay = answersRequest && done.length === 0;
    return mustSay && prose`Nothing is pushed in this round. Give its claims: all that it says was done, or [].`;
  }
  const untrue = claims.filter((claim) => !done.includes(claim));
  return untrue.length > 0 && prose`This round holds no ${ours(untrue.join(' or '))}, so it must not say so.`;
}
