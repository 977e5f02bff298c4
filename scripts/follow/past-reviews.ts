// What maintainers said on the person's earlier pull requests here, made by hand, teaches cards like any review.
// It records no outcome, so none of them can cause a cooldown.
import type { ClassifiedComment } from '../../schemas/types/classified_comments.ts';
import { project } from '../contribution/facts.ts';
import { fetchFeedback } from '../github/feedback.ts';
import { unlearned } from '../lessons/distil.ts';
import { wrap } from '../lib/delim.ts';
import { clip } from '../lib/text.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { screenText } from '../screen/screen.ts';
import { latestOutcomes } from '../state/outcomes.ts';
import { isCourtesy } from './closing.ts';
import { isInForce } from './comments.ts';
import { readFollowing, updateFollowing } from './following.ts';
import { byMaintainers } from './turn.ts';

const MAX = { pullRequests: 5, commentsEach: 6, length: 600 };

export const hooks = { 'gather-past-reviews': hook(gatherPastReviews, { needs: [project] }) };

async function gatherPastReviews(step: Step): Promise<HookResult> {
  const past = project.of(step).ownFinishedPullRequests?.slice(0, MAX.pullRequests) ?? [];
  if (past.length === 0) return pass();
  const known = new Set([...readFollowing().learned_from, ...latestOutcomes().map(({ pr_url }) => pr_url)]);
  const unread = past.filter(({ url }) => !known.has(url));
  if (unread.length === 0) return pass();
  const comments = unlearned.find(step) ?? [];
  for (const pullRequest of unread) comments.push(...(await reviewOf(step, pullRequest)));
  unlearned.set(step, comments);
  step.save();
  updateFollowing(step.now(), ({ learned_from }) => ({
    learned_from: [...learned_from, ...unread.map(({ url }) => url)],
  }));
  return pass();
}

async function reviewOf(step: Step, { number, url }: { number: number; url: string }): Promise<ClassifiedComment[]> {
  const said = byMaintainers(await fetchFeedback(await step.github(), step.repo, number))
    .filter((post) => post.author.login !== project.of(step).viewer.login && isInForce(post) && !isCourtesy(post.body))
    .filter(({ body }) => !screenText(body, { isMaintainer: true }).suspicious);
  return said.slice(0, MAX.commentsEach).map(({ id, author, thread, body }) => ({
    id,
    login: author.login,
    is_maintainer: true,
    class: 'nit',
    file: thread?.path ?? null,
    line: thread?.line ?? null,
    body: wrap(clip(body, MAX.length)),
    pr_url: url,
  }));
}
