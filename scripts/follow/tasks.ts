// What only the person can do. A promise to do it is not the deed, so it stays their turn until there is a sign of it.
import type { Reading } from '../../schemas/types/answers/classification.ts';
import { isSameLogin } from '../github/actor.ts';
import { isAgreement } from '../github/check-waits.ts';
import type { Feedback } from '../github/feedback.ts';
import { oneLine } from '../lib/text.ts';
import type { Checked } from '../publish/pull-request.ts';
import type { NewComment } from './comments.ts';
import type { Need } from './turn.ts';

export interface Task {
  /** Of the comment that asks for it. */
  id: string;
  url: string;
  /** In the model's words. */
  steps: string;
  sign: Reading['done_when'];
  /** How many attachments the description had when it was asked for. */
  attachments: number;
  /** The head at that time, or the last that we pushed since. */
  head: string;
}

const ATTACHMENT = /!\[[^\]]*\]\(|<(?:img|video)\b|https:\/\/\S+\/user-attachments\//g;

export function tasksOf(comments: readonly NewComment[], { head, body }: Pick<Checked, 'head' | 'body'>): Task[] {
  return comments.flatMap(({ id, url, reading }) => {
    if (reading?.action !== 'person') return [];
    const sign = reading.done_when ?? (reading.intent === 'question' ? 'reply' : undefined);
    return { id, url, steps: oneLine(reading.wants ?? ''), sign, attachments: attachmentsIn(body), head };
  });
}

export interface Evidence {
  pullRequest: Pick<Checked, 'head' | 'body' | 'checks' | 'author'>;
  feedback: readonly Feedback[];
  /** The head is a commit that we pushed. */
  isHeadOurs: boolean;
}

/** Those that are still to be done. */
export function openTasks(tasks: readonly Task[], evidence: Evidence): Task[] {
  return tasks.filter((task) => !isDone(task, evidence)).map((task) => ({ ...task, head: evidence.pullRequest.head }));
}

function isDone(task: Task, { pullRequest, feedback, isHeadOurs }: Evidence): boolean {
  const request = feedback.find(({ id }) => id === task.id);
  if (!request || request.isMinimized || request.thread?.isResolved) return true;
  const since = feedback.filter((post) => post !== request && post.createdAt >= request.createdAt);
  if (since.some(({ author, review }) => review?.state === 'APPROVED' && author.login === request.author.login))
    return true;
  const answers = since.filter(({ author }) => isSameLogin(author.login, pullRequest.author.login));
  switch (task.sign) {
    case 'reply':
      return answers.some(({ body }) => body.trim() !== '');
    case 'attachment':
      return attachmentsIn(pullRequest.body) > task.attachments || answers.some(({ body }) => attachmentsIn(body) > 0);
    case 'push':
      return pullRequest.head !== task.head && !isHeadOurs;
    case 'signature':
      return pullRequest.checks.all.some((check) => check.state === 'passed' && isAgreement(check));
    default:
      return false;
  }
}

export function needOfTask({ id, url, steps }: Task): Need {
  return { key: `task ${id}`, text: `Only you can do this: ${steps}\n- Asked at ${url}` };
}

function attachmentsIn(text: string): number {
  return text.match(ATTACHMENT)?.length ?? 0;
}
