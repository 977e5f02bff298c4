// An issue's conversation: screened first, then written out for the model.

import { writerOf } from '../contribution/context.ts';
import { thread } from '../contribution/facts.ts';
import { isMaintainer } from '../github/actor.ts';
import type { Post } from '../github/comments.ts';
import type { Discussion } from '../github/discussion.ts';
import { withoutMarkers } from '../github/outbox/marker.ts';
import { lastThatFit } from '../lib/collections.ts';
import { ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import { terminalCommand } from '../runtime/commands.ts';
import { type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { quarantine, quarantinedIds } from '../screen/quarantine.ts';
import { screenText } from '../screen/screen.ts';
import { writeRunFile } from '../state/run-files.ts';

/** GitHub's own limit, so no post is cut. */
const MAX_POST_LENGTH = 65_536;

/** How much of a long thread the model is asked to read, in characters. A crowd cannot push a maintainer out. */
const ROOM = { maintainers: 70_000, others: 15_000 };
/** The delimiters and the heading of one post. */
const FRAME_LENGTH = 160;

export const THREAD_FILE = 'thread.md';
const WHOLE_THREAD_FILE = 'whole-thread.md';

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

/**
 * Writes the thread for the model to read. Of a long one that is the latest words, with the whole in a file to search.
 * `authorized` posts count as a maintainer's.
 */
export function keepThread({ run, repo }: Step, issue: Discussion, authorized: Post[] = []): void {
  const authorizedIds = new Set(authorized.map(({ id }) => id));
  const isHeeded = (post: Post): boolean => isMaintainers(post) || authorizedIds.has(post.id);
  const posts = shownPosts(repo, issue);
  const comments = posts.filter(({ id }) => id !== issue.id);
  const beyond = (some: Post[], room: number): Post[] => {
    const fitting = new Set(lastThatFit(some, room, ({ body }) => body.length + FRAME_LENGTH));
    return some.filter((post) => !fitting.has(post));
  };
  const heeded = beyond(comments.filter(isHeeded), ROOM.maintainers);
  const others = beyond(
    comments.filter((post) => !isHeeded(post)),
    ROOM.others,
  );
  const moved = new Set([...heeded, ...others]);
  const whole = describeThread(repo, issue);
  if (moved.size === 0) return void writeRunFile(run.id, THREAD_FILE, `${whole}\n`);
  const path = writeRunFile(run.id, WHOLE_THREAD_FILE, `${whole}\n`);
  const excerpt = paragraphs(
    prose`This thread is long, so it is shown without ${others.length} comments by users and ${heeded.length} by \
      maintainers. Search the whole of it${heeded.length > 0 && ' for what maintainers asked earlier, and'} for the \
      names that your change touches: ${ours(path)}`,
    ...posts.flatMap((post) => (moved.has(post) ? [] : describePost(post, issue))),
  );
  writeRunFile(run.id, THREAD_FILE, `${excerpt}\n`);
}

export function describeThread(repo: Repo, issue: Discussion): Prose {
  const posts = shownPosts(repo, issue);
  const unshown = issue.commentCount + 1 - posts.length;
  return paragraphs(
    ...posts.map((post) => describePost(post, issue)),
    unshown > 0 && prose`Posts left out as hidden, quarantined or too old: ${unshown}.`,
  );
}

function describePost(post: Post, issue: Discussion): Prose {
  const who = isMaintainers(post) ? 'A maintainer' : post.author.isBot ? 'A bot' : 'A user';
  const act = post.id === issue.id ? 'opened it' : 'commented';
  const text = `${post.author.login}, ${post.createdAt.slice(0, 10)}\n${post.body}`;
  return prose`${who} ${act}:${quote(text, MAX_POST_LENGTH)}`;
}

function isMaintainers({ association }: Post): boolean {
  return isMaintainer(association);
}

export function shownPosts(repo: Repo, issue: Discussion): Post[] {
  const quarantined = quarantinedIds(repo);
  const labels = issue.labels.length > 0 ? `Labels: ${issue.labels.join(', ')}\n` : '';
  const opening = { ...issue, body: `Title: ${issue.title}\n${labels}\n${issue.body}` };
  return [opening, ...issue.comments.filter(({ isMinimized }) => !isMinimized)]
    .filter(({ id }) => !quarantined.has(id))
    .map((post) => ({ ...post, body: withoutMarkers(post.body) }));
}
