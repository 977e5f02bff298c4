// Hearing and speaking on the thread that we were invited to.

import { checkoutOf, issueNumberOf } from '../contribution/context.ts';
import { project } from '../contribution/facts.ts';
import { deliverImplied, leaksIn } from '../delivery/outbox.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { approveAndSend } from '../delivery/send.ts';
import type { Comment } from '../github/comments.ts';
import { fetchDiscussion, type OpenDiscussion } from '../github/discussion.ts';
import type { Action, PostComment } from '../github/outbox/actions.ts';
import type { ResultsOf } from '../github/outbox/deliver.ts';
import { postedIds } from '../github/outbox/journal.ts';
import { Failure } from '../lib/errors.ts';
import { codeBlock, codeSpan } from '../lib/markdown.ts';
import { ours, type Prose, prose } from '../lib/prose.ts';
import { joinBlocks } from '../lib/text.ts';
import { elapsed, MINUTE } from '../lib/time.ts';
import { fact } from '../runtime/fact.ts';
import { block, type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { activeBlocks } from '../state/blocklist.ts';
import { readConfig } from '../state/config.ts';
import { inline } from './artifact.ts';
import { type Authority, isAuthorized } from './authority.ts';
import { blankControl, noteCommands, OPERATOR, readControl } from './control.ts';
import { closingComment, harness, invitation } from './facts.ts';
import { type Command, commandIn } from './keywords.ts';

/** How long a new comment of ours may be missing from the thread before it is taken for deleted. */
const LAG = MINUTE;
const LATER_COMMENTS = 'Later ones, such as the plan and the diff, follow without your being asked.';

/** The comments that a human gate waits for an answer to. The last is the question. */
export const prompt = fact<{ ids: string[]; at: string; key: string; bodies: string[] }>('prompt');
const phaseLabel = fact<{ label: string; changes: number }>('phase_label');

export interface Hearing {
  discussion: OpenDiscussion;
  authority: Authority;
  /** The comments that count, oldest first. */
  authorized: Comment[];
}

export const hooks = {
  'handle-commands': hook(handleCommands, { needs: [project, invitation], outcomes: ['done', 'stop'] }),
  'keep-secrets-out': hook(keepSecretsOut, { needs: [invitation] }),
  'show-phase': hook(showPhase, { needs: [harness, project] }),
};

export async function hear(step: Step): Promise<Hearing> {
  const discussion = await fetchDiscussion(await step.github(), step.repo, issueNumberOf(step));
  const authority = { authorizedUsers: readConfig().authorizedUsers, ownIds: postedIds(step.run.id) };
  return { discussion, authority, authorized: discussion.comments.filter((post) => isAuthorized(post, authority)) };
}

/** Posts once for each key and text, and gives the comment's id. */
export async function say(step: Step, key: string, text: string): Promise<string> {
  if (isUninvited(step)) throw new Failure('refused', 'Nothing was posted, as no first comment was approved.', '');
  const [{ id }] = await send(step, [commentOf(step, key, text)]);
  return id;
}

/** Nobody on the thread has asked for us, and we have not spoken there yet. */
function isUninvited(step: Step): boolean {
  return invitation.of(step).by === OPERATOR && postedIds(step.run.id).size === 0;
}

/** Where the operator began the run, they see its first comment before it is posted. Gives nothing once it is. */
export async function sayFirst(
  step: Step,
  key: string,
  text: string,
): Promise<HookResult<PreflightOutcome> | undefined> {
  if (!isUninvited(step)) {
    await say(step, key, text);
    return undefined;
  }
  const comment = commentOf(step, key, text);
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
  return sent.is === 'held' ? sent.result : undefined;
}

function commentOf(step: Step, key: string, text: string): PostComment {
  const body = text.replaceAll(`${checkoutOf(step)}/`, '');
  // Keyed by the invitation, so that a watcher on another machine would find the comment instead of repeating it.
  const occasion = { key: `${invitation.of(step).id} ${key}`, repo: step.repo, number: issueNumberOf(step) };
  return { kind: 'comment', ...occasion, body };
}

/** False where somebody's words hold a secret or a private path, so that the outbox would refuse to repeat them. */
export async function isQuotable(step: Step, ...texts: string[]): Promise<boolean> {
  const trial = commentOf(step, 'trial', [...texts, ...texts.map(inline)].join('\n'));
  return (await leaksIn(step, [trial])).length === 0;
}

/** For what the invitation itself authorizes. */
export async function send<const A extends readonly Action[]>(step: Step, actions: A): Promise<ResultsOf<A>> {
  const delivery = await deliverImplied(step, actions, 'invitation');
  if (delivery.delivered) return delivery.results;
  throw delivery.stopped;
}

export async function ask(step: Step, key: string, ...bodies: string[]): Promise<void> {
  const ids: string[] = [];
  for (const [index, body] of bodies.entries()) {
    ids.push(await say(step, index === bodies.length - 1 ? key : `${key} part ${index}`, body));
  }
  prompt.set(step, { ids, at: step.now().toISOString(), key, bodies });
}

/**
 * Our last question and the authorized comments below it. Their place decides, not their time: an old comment can be
 * edited. If any part of it was deleted or `isSpoiled`, all are posted again, since nobody can tell what an answer was to.
 */
export async function answersTo(
  step: Step,
  { discussion: { comments }, authorized }: Hearing,
  isSpoiled: (question: Comment) => boolean,
): Promise<{ question?: Comment; answers: Comment[] }> {
  const { ids, at, key, bodies } = prompt.of(step);
  const index = comments.findIndex(({ id }) => id === ids.at(-1));
  const question = comments[index];
  const isIntact = ids.every((id) => comments.some((comment) => comment.id === id && !isSpoiled(comment)));
  if (question && isIntact) {
    return { question, answers: comments.slice(index + 1).filter((comment) => authorized.includes(comment)) };
  }
  if (question || elapsed(at, step.now()) > LAG) await ask(step, `${key} again`, ...bodies);
  return { answers: [] };
}

export function awaiting({ run }: Step, what: Prose): HookResult {
  return wait('maintainer', prose`The run waits for an authorized person to ${what} at ${ours(run.issue?.url ?? '')}`);
}

/** The phrase that gives a command, ready for a comment. */
export function keyword(command: Command): string {
  return codeSpan(readConfig().keywords[command][0] ?? command);
}

export function isBlocked({ repo, now }: Step): boolean {
  return activeBlocks(now()).has(repo);
}

/** The watcher acts on a pause or a stop at once. This is what makes them hold without one. */
async function handleCommands(step: Step): Promise<HookResult<'stop'>> {
  if (isBlocked(step)) return stop(step, 'declined', prose`${step.repo} is on the blocklist.`);
  const { discussion, authorized } = await hear(step);
  const { item, at } = invitation.of(step);
  const { keywords } = readConfig();
  const control = noteCommands(item, readControl(item) ?? blankControl(authorized, undefined), authorized, keywords);
  if (!discussion.isOpen) {
    closingComment.set(step, '');
    return stop(step, 'declined', prose`The thread was closed.`);
  }
  if (control.status === 'stopped' || control.dismissed.includes(step.run.id)) {
    return stop(step, 'declined', prose`The run was told to stop.`);
  }
  for (const { id, url, body, createdAt } of authorized) {
    if (createdAt < at || commandIn(body, keywords) !== 'ambiguous' || isUninvited(step)) continue;
    await say(
      step,
      id,
      `[This comment](${url}) gives two different commands, so neither was followed. Please give one.`,
    );
  }
  return control.status === 'paused' ? awaiting(step, prose`resume it`) : pass();
}

/** An answer is posted at a later gate, from which no edge leads back to whoever could fix it. */
async function keepSecretsOut(step: Step): Promise<HookResult> {
  const leaks = await leaksIn(step, [commentOf(step, 'trial', JSON.stringify(step.answer))]);
  if (leaks.length === 0) return pass();
  return block(...leaks.map(({ what }) => prose`Your answer will be public, and holds ${ours(what)}. Take that out.`));
}

async function showPhase(step: Step): Promise<HookResult> {
  const label = `${harness.of(step).phaseLabelPrefix}${step.node.phase}`;
  const shown = phaseLabel.find(step);
  if (shown?.label === label || project.of(step).viewerPermission === 'READ') return pass();
  const changes = (shown?.changes ?? 0) + 1;
  const occasion = { key: `phase ${changes}`, repo: step.repo, number: issueNumberOf(step) };
  if (shown) await send(step, [{ kind: 'remove-label', ...occasion, label: shown.label }]);
  await send(step, [{ kind: 'set-label', ...occasion, label }]);
  phaseLabel.set(step, { label, changes });
  return pass();
}
