// What a gate asks on the thread, and which comments answer it. Only this posts a comment that people must act on.

import { project } from '../contribution/facts.ts';
import { isSameLogin } from '../github/actor.ts';
import type { Comment } from '../github/comments.ts';
import { elapsed, MINUTE } from '../lib/time.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { commandIn } from './comments/keywords.ts';
import { editStatus, postStatus, status } from './status.ts';
import { type Held, post, say, type ThreadView } from './thread.ts';

/** How long a new comment of ours may be missing from the thread before it is taken for deleted. */
const LAG = MINUTE;

interface Prompt {
  /** Names what is asked. While it stays the same, the question and its answers stand. */
  key: string;
  /** The last is the question. Any before it hold material that did not fit. */
  bodies: string[];
  ids: string[];
  at: string;
  /** How many the run has posted, so that the same words can be posted anew. */
  count?: number;
}

const prompt = fact<Prompt>('prompt');

export async function ask(step: Step, key: string, ...bodies: string[]): Promise<Held | undefined> {
  return prompt.find(step)?.key === key ? undefined : postPrompt(step, key, bodies);
}

/** Only answers below the last comment count, so all of it has been posted before any of them. */
async function postPrompt(step: Step, key: string, bodies: string[]): Promise<Held | undefined> {
  const count = (prompt.find(step)?.count ?? 0) + 1;
  const hasStatus = await editStatus(step, `**Waiting** at ${step.node.id}, for an answer to the question below.`);
  const ids: string[] = [];
  for (const [index, body] of bodies.entries()) {
    const occasion = `question ${count} part ${index}`;
    const isStatus = !hasStatus && index === bodies.length - 1;
    const posted = isStatus
      ? ((await postStatus(step, occasion, body)) ?? status.find(step))
      : await post(step, occasion, body);
    if (!posted || 'kind' in posted) return posted;
    ids.push(posted.id);
  }
  prompt.set(step, { key, bodies, ids, at: step.now().toISOString(), count });
  return undefined;
}

/**
 * Our last question and the authorized comments below it. Their place decides, not their time: an old comment can be
 * edited. If any part of it is gone or `isSpoiled`, all are posted again, since nobody can tell what an answer was to.
 */
export async function answersTo(
  step: Step,
  { discussion: { comments }, authorized }: ThreadView,
  isSpoiled: (question: Comment) => boolean = ({ editor }) => editor !== undefined,
): Promise<{ question?: Comment; answers: Comment[] }> {
  const asked = prompt.find(step);
  if (!asked) return { answers: [] };
  const { ids, at, key, bodies } = asked;
  const index = comments.findIndex(({ id }) => id === ids.at(-1));
  const question = comments[index];
  const isSound = (id: string): boolean => {
    const comment = comments.find((one) => one.id === id);
    if (!comment || !question) return false;
    return ids.includes(id) ? !isSpoiled(comment) : !wasTamperedWith(step, comment, question);
  };
  const statusId = status.find(step)?.id;
  if (question && ids.concat(statusId ?? []).every(isSound)) {
    return { question, answers: comments.slice(index + 1).filter((comment) => authorized.includes(comment)) };
  }
  if (question || elapsed(at, step.now()) > LAG) await postPrompt(step, key, bodies);
  return { answers: [] };
}

/** The status comment holds the proof that an approval rests on. We edit it before a question, never after. */
function wasTamperedWith(step: Step, { editor, editedAt = '' }: Comment, question: Comment): boolean {
  if (!editor) return false;
  return !isSameLogin(editor.login, project.of(step).viewer.login) || editedAt > question.createdAt;
}

/** For answers that release no gate. One to a question is enough: people also talk among themselves. */
export async function hint(step: Step, answers: readonly Comment[], how: string): Promise<void> {
  const { keywords } = readConfig();
  if (answers.every(({ body }) => commandIn(body, keywords))) return;
  await say(step, `hint ${prompt.find(step)?.count ?? 0}`, `Noted, but the work still waits. ${how}`);
}
