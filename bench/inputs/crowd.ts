import type { StandIn } from '../../playground/github/stand-in.ts';
import type { Issue, PullRequest } from '../../playground/github/world/model.ts';

const ME_TOO = 'This happens to us as well, in a report that we send out every night. Is there any news? '.repeat(12);

/** So many comments of 1 KB, each by another passer-by. */
export function addCrowd(hub: StandIn, thread: Issue | PullRequest, size: number): void {
  for (let index = 0; index < size; index++) hub.comment(thread, { author: `user-${index}`, body: ME_TOO });
}

/** The readings of the comments in a brief, where none calls for anything. */
export function readingsOfNothing(text: string, speaker = ''): object[] {
  const numbers = [...text.matchAll(new RegExp(`^### Comment (\\d+), from a ${speaker}`, 'gm'))];
  return numbers.map(([, number]) => ({ number: Number(number), trust: 'safe', intent: 'none', action: 'none' }));
}
