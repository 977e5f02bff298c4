// An issue's conversation: screened first, then written out for the model.

import { writerOf } from '../contribution/context.ts';
import { thread } from '../contribution/facts.ts';
import { isMaintainer } from '../github/actor.ts';
import type { Post } from '../github/comments.ts';
import type { Discussion } from '../github/discussion.ts';
import { withoutMarkers } from '../github/outbox/marker.ts';
import { ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import { terminalCommand } from '../runtime/commands.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { quarantine, quarantinedIds } from '../screen/quarantine.ts';
import { screenText } from '../screen/screen.ts';

/** GitHub's own limit, so no post is cut. */
const MAX_POST_LENGTH = 65_536;

export const THREAD_FILE = 'thread.md';

export const hooks = { 'screen-thread': hook(screenThread, { needs: [thread], outcomes: ['done', 'stop'] }) };

function screenThread(step: Step): HookResult<'stop'> {
  return screenDiscussion(step, thread.of(step));
}

export function screenDiscussion(step: Step, discussion: Discussion): HookResult<'stop'> {
  const found = suspiciousPosts(step.repo, discussion);
  if (found[0] === undefined) return pass();
  for (const { post, reason } of found) quarantine(post, reason, writerOf(step, 'resolve-comments'));
  return halt(step, prose`${ours(found[0].reason)} The person can read it at:${quote(found[0].post.url)}`);
}

export function halt(step: Step, why: Prose): HookResult<'stop'> {
  const clearing = prose`If it is a false alarm or a prank, \
    they can clear it with ${terminalCommand('clear', step.repo)}.`;
  return stop(step, 'suspicious_halt', paragraphs(prose`Something here tries to redirect an agent. ${why}`, clearing));
}

/** Leaves out those that are in quarantine already, since no brief shows them. */
export function suspiciousPosts(repo: Repo, issue: Discussion): { post: Post; reason: string }[] {
  return shownPosts(repo, issue).flatMap((post) => {
    const { suspicious, reason } = screenText(post.body, { isMaintainer: isMaintainer(post.association) });
    return suspicious ? [{ post, reason }] : [];
  });
}

export function describeThread(repo: Repo, issue: Discussion): Prose {
  const posts = shownPosts(repo, issue);
  const unshown = issue.commentCount + 1 - posts.length;
  return paragraphs(
    ...posts.map((post) => {
      const who = isMaintainer(post.association) ? 'A maintainer' : post.author.isBot ? 'A bot' : 'A user';
      const act = post.id === issue.id ? 'opened it' : 'commented';
      const text = `${post.author.login}, ${post.createdAt.slice(0, 10)}\n${post.body}`;
      return prose`${who} ${act}:${quote(text, MAX_POST_LENGTH)}`;
    }),
    unshown > 0 && prose`Posts left out as hidden, quarantined or too old: ${unshown}.`,
  );
}

export function shownPosts(repo: Repo, issue: Discussion): Post[] {
  const quarantined = quarantinedIds(repo);
  const labels = issue.labels.length > 0 ? `Labels: ${issue.labels.join(', ')}\n` : '';
  const opening = { ...issue, body: `Title: ${issue.title}\n${labels}\n${issue.body}` };
  return [opening, ...issue.comments.filter(({ isMinimized }) => !isMinimized)]
    .filter(({ id }) => !quarantined.has(id))
    .map((post) => ({ ...post, body: withoutMarkers(post.body) }));
}
