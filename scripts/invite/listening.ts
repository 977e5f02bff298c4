// What authorized people say while the run goes on: commands, a new goal, and words for the model.

import { project } from '../contribution/facts.ts';
import { type Feedback, fetchFeedback } from '../github/feedback.ts';
import { type OptionalProse, ours, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { goesOn, type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { activeBlocks } from '../state/blocklist.ts';
import { readConfig } from '../state/config.ts';
import { readRunFile, runFilePath, writeRunFile } from '../state/run-files.ts';
import { isAuthorized } from './comments/authority.ts';
import { commandIn, withoutKeywords } from './comments/keywords.ts';
import { stanceOf } from './comments/stance.ts';
import { blankControl, noteCommands, readControl } from './control.ts';
import { closingComment, contribution, invitation, resumeAt } from './facts.ts';
import { newGoalIn } from './goal-gate.ts';
import { acknowledge, awaiting, readThread, say, type ThreadView } from './thread.ts';

const COMMENTS_FILE = 'comments.md';
const MAX_SHOWN_LENGTH = 7000;

export const hooks = {
  'handle-commands': hook(async (step) => obeyCommands(step, await readThread(step)), {
    needs: [project, invitation],
    outcomes: ['done', 'stop'],
  }),
  listen: hook(listen, { needs: [project, invitation, contribution], outcomes: ['done', 'stop', 'new-goal'] }),
};

async function listen(step: Step): Promise<HookResult<'stop' | 'new-goal'>> {
  const view = await readThread(step);
  const result = await obeyCommands(step, view);
  if (!goesOn(result)) return result;
  if (newGoalIn(step, view)) return pass('new-goal');
  if (step.node.actor === 'agent') noteWords(step, view, await everythingSaid(step, view));
  return pass();
}

/** The watcher acts on a pause or a stop at once. This is what makes them hold without one. */
async function obeyCommands(step: Step, { discussion, authorized }: ThreadView): Promise<HookResult<'stop'>> {
  if (isBlocked(step)) return stop(step, 'declined', prose`${step.repo} is on the blocklist.`);
  resumeAt.set(step, step.node.id);
  const { item, at } = invitation.of(step);
  const { keywords } = readConfig();
  const control = noteCommands(item, readControl(item) ?? blankControl(authorized, undefined), authorized, keywords);
  if (!discussion.isOpen) {
    closingComment.set(step, '**The work has stopped,** as the thread was closed.');
    return stop(step, 'declined', prose`The thread was closed.`);
  }
  if (control.status === 'stopped' || control.dismissed.includes(step.run.id)) {
    return stop(step, 'declined', prose`The run was told to stop.`);
  }
  await acknowledgeCommands(step, { authorized });
  for (const { id, url, body, createdAt } of authorized) {
    if (createdAt < at || commandIn(body, keywords) !== 'ambiguous') continue;
    await say(step, id, `[This comment](${url}) gives two different commands, so neither was followed. Give one.`);
  }
  return control.status === 'paused' ? awaiting(step, prose`resume it`) : pass();
}

export async function acknowledgeCommands(step: Step, { authorized }: Pick<ThreadView, 'authorized'>): Promise<void> {
  const { id: inviting, at } = invitation.of(step);
  const { keywords } = readConfig();
  const commands = authorized.filter(
    ({ id, body, createdAt }) =>
      (id === inviting || createdAt >= at) && (commandIn(body, keywords) ?? 'ambiguous') !== 'ambiguous',
  );
  await acknowledge(step, commands);
}

export function isBlocked({ repo, now }: Step): boolean {
  return activeBlocks(now()).has(repo);
}

/** The conversation and, on a pull request, the reviews too. An inline comment begins with its file and line. */
export async function everythingSaid(step: Step, { discussion }: ThreadView): Promise<Feedback[]> {
  if (!discussion.head) return discussion.comments;
  const all = await fetchFeedback(await step.github(), step.repo, discussion.number);
  return all
    .filter(({ body, review }) => body.trim() !== '' && review?.state !== 'PENDING')
    .map((post) => ({ ...post, body: `${placeOf(post)}${post.body}` }));
}

function placeOf({ thread }: Feedback): string {
  if (!thread) return '';
  const lines = [thread.startLine, thread.line].filter((line) => line !== null);
  return `On ${thread.path}${lines.length > 0 ? `:${lines.join('-')}` : ''}\n`;
}

/** What was said or edited since the invitation stands in every brief. What came before is in the thread's file. */
export function isSteering(step: Step, { authority }: ThreadView, post: Feedback): boolean {
  const isLater = (post.editedAt ?? post.createdAt) >= invitation.of(step).at;
  return isLater && isAuthorized(post, authority) && post.url !== contribution.of(step).goal.url;
}

function noteWords(step: Step, view: ThreadView, posts: Feedback[]): void {
  const { keywords } = readConfig();
  const saysMore = ({ body }: Feedback): boolean =>
    withoutKeywords(body, keywords) !== '' && (body.includes('\n') || stanceOf(body) !== 'approved');
  const words = posts
    .filter((post) => isSteering(step, view, post) && saysMore(post))
    .map(({ author, body }) => quote(`${author.login}: ${body}`, Number.POSITIVE_INFINITY));
  writeRunFile(step.run.id, COMMENTS_FILE, String(paragraphs(...words)));
}

export function aboutComments({ run }: Step): OptionalProse {
  // The file was written with its delimiters.
  const text = readRunFile(run.id, COMMENTS_FILE)?.trim() ?? '';
  const words =
    text.length <= MAX_SHOWN_LENGTH ? ours(text) : prose`Read all of it in ${ours(runFilePath(run.id, COMMENTS_FILE))}`;
  return section('What authorized people have said since the invitation, oldest first', text !== '' && words);
}
