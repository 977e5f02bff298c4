// Reading and writing on the thread that we were invited to.

import { checkoutOf, issueNumberOf } from '../contribution/context.ts';
import { project } from '../contribution/facts.ts';
import { deliverImplied, leaksIn } from '../delivery/outbox.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { approveAndSend } from '../delivery/send.ts';
import type { Comment } from '../github/comments.ts';
import { fetchDiscussion, type OpenDiscussion } from '../github/discussion.ts';
import type { Action, PostComment, Posted } from '../github/outbox/actions.ts';
import type { ResultsOf } from '../github/outbox/deliver.ts';
import { postedIds } from '../github/outbox/journal.ts';
import { codeBlock, codeSpan } from '../lib/markdown.ts';
import { ours, type Prose, prose } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { block, type HookResult, hook, pass, type Step, wait } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { type Authority, isAuthorized } from './comments/authority.ts';
import type { Command } from './comments/keywords.ts';
import { OPERATOR } from './control.ts';
import { invitation } from './facts.ts';
import { inline } from './record-text.ts';

const LATER_COMMENTS = 'Later ones, such as the plan and the diff, follow without your being asked.';

export interface ThreadView {
  discussion: OpenDiscussion;
  authority: Authority;
  /** The comments that count, oldest first. */
  authorized: Comment[];
}

/** What a hook gives back while the operator has yet to approve the run's first comment. */
export type Held = HookResult<PreflightOutcome>;

export const hooks = { 'keep-secrets-out': hook(keepSecretsOut, { needs: [invitation] }) };

export async function readThread(step: Step): Promise<ThreadView> {
  return viewOf(await fetchDiscussion(await step.github(), step.repo, issueNumberOf(step)), step.run.id);
}

export function viewOf(discussion: OpenDiscussion, run: string | undefined): ThreadView {
  const ownIds = run ? postedIds(run) : new Set<string>();
  const authority = { authorizedUsers: readConfig().authorizedUsers, ownIds };
  return { discussion, authority, authorized: discussion.comments.filter((post) => isAuthorized(post, authority)) };
}

/** The operator began the run, and has approved no comment of it yet. Until they do, nothing is public. */
export function isUninvited(step: Step): boolean {
  return invitation.of(step).by === OPERATOR && postedIds(step.run.id).size === 0;
}

/** A comment that the run can do without. It is posted once for each key and text. */
export async function say(step: Step, key: string, text: string): Promise<void> {
  if (!isUninvited(step)) await send(step, [commentOf(step, key, text)]);
}

/** A comment that the run cannot go on without. Where the operator began the run, they see the first. */
export async function post(step: Step, key: string, text: string): Promise<Posted | Held> {
  const comment = commentOf(step, key, text);
  if (!isUninvited(step)) return (await send(step, [comment]))[0];
  const question = `Join ${step.run.issue?.url} as ${project.of(step).viewer.login}, with this comment?`;
  const sent = await approveAndSend(step, {
    actions: (): [PostComment] => [comment],
    approver: () => 'person',
    preview: () => ({
      reason: prose`Nothing is posted on the thread until the person approves the first comment.`,
      summary: [question, LATER_COMMENTS, comment.body].join('\n'),
      page: joinBlocks(`# ${question}`, codeBlock(comment.body), LATER_COMMENTS),
    }),
  });
  if (sent.is === 'refused') throw sent.failure;
  if (sent.is === 'held') return sent.result;
  delete step.run.question;
  return sent.results[0];
}

export function commentOf(step: Step, key: string, text: string): PostComment {
  const body = text.replaceAll(`${checkoutOf(step)}/`, '');
  // Keyed by the invitation, so that a watcher on another machine would find the comment instead of repeating it.
  const occasion = { key: `${invitation.of(step).id} ${key}`, repo: step.repo, number: issueNumberOf(step) };
  return { kind: 'comment', ...occasion, body };
}

/** Tells a comment's author that it was taken, and notifies nobody. */
export async function acknowledge(step: Step, comments: readonly { id: string }[]): Promise<void> {
  if (comments.length === 0 || isUninvited(step)) return;
  await send(
    step,
    comments.map(({ id }) => ({ kind: 'react', key: 'taken', repo: step.repo, commentId: id }) as const),
  );
}

/** False where somebody's words hold a secret or a private path, so that the outbox would refuse to repeat them. */
export async function isQuotable(step: Step, ...texts: string[]): Promise<boolean> {
  const trial = commentOf(step, 'trial', [...texts, ...texts.map(inline)].join('\n'));
  return (await leaksIn(step, [trial])).length === 0;
}

/** For what the invitation itself authorizes. */
export function send<const A extends readonly Action[]>(step: Step, actions: A): Promise<ResultsOf<A>> {
  return deliverImplied(step, actions, 'invitation');
}

export function awaiting({ run }: Step, what: Prose): HookResult {
  return wait('maintainer', prose`The run waits for an authorized person to ${what} at ${ours(run.issue?.url ?? '')}`);
}

/** The phrase that gives a command, ready for a comment. */
export function keyword(command: Command): string {
  return codeSpan(readConfig().keywords[command][0] ?? command);
}

/** An answer is posted at a later gate, from which no edge leads back to whoever could fix it. */
async function keepSecretsOut(step: Step): Promise<HookResult> {
  const leaks = await leaksIn(step, [commentOf(step, 'trial', JSON.stringify(step.answer))]);
  if (leaks.length === 0) return pass();
  return block(...leaks.map(({ what }) => prose`Your answer will be public, and holds ${ours(what)}. Take that out.`));
}
