// Waiting for a maintainer's answer to a proposal. The model reads it, and code checks whose words they are.
import type { DecisionAnswer } from '../../schemas/types/answers/decision.ts';
import { aboutPlan } from '../build/background.ts';
import { issueNumberOf } from '../contribution/context.ts';
import { issue, project } from '../contribution/facts.ts';
import { labelledAs } from '../finder/issues/labels.ts';
import { isMaintainer, isSameLogin } from '../github/actor.ts';
import type { Comment } from '../github/comments.ts';
import { fetchIssue, type IssueThread } from '../github/issue.ts';
import { ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { hasQuotation } from '../lib/text.ts';
import { DAY, elapsed } from '../lib/time.ts';
import { isAssignedToUs } from '../prepare/issue.ts';
import { keepThread, screenDiscussion, shownPosts } from '../prepare/thread.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step, stop, wait } from '../runtime/hook.ts';
import { postedAt } from './post.ts';

const PATIENCE_DAYS = 14;

type Reply = Pick<Comment, 'id' | 'url' | 'body'>;

interface Discussion {
  /** False where the project only wants an issue to exist. */
  needsAnswer: boolean;
  /** The ids of the replies that the model has read. */
  read: string[];
  /** A maintainer's question, which is the person's to answer. */
  asked?: Pick<Reply, 'url'>;
  isOver?: boolean;
}

export const discussion = fact<Discussion>('discussion');
const replies = fact<Reply[]>('proposal_replies');

export const hooks = {
  'await-reply': hook(awaitReply, {
    needs: [project, issue, postedAt],
    gives: { replied: [replies, discussion] },
    outcomes: ['done', 'replied', 'stop'],
  }),
  'take-decision': hook(takeDecision, {
    answer: 'decision',
    needs: [replies, discussion],
    outcomes: ['done', 'again', 'undecided', 'stop'],
  }),
};

export const briefs = { decision: brief(decisionBrief, { needs: [replies] }) };

/** Only those with rights in the repo can assign or label, so either is the project's word. */
export function isWelcomed(step: Step, thread: IssueThread): boolean {
  return isAssignedToUs(step, thread) || labelledAs(thread).has('invitation');
}

async function awaitReply(step: Step): Promise<HookResult<'replied' | 'stop'>> {
  const state = discussion.find(step) ?? { needsAnswer: true, read: [] };
  discussion.set(step, state);
  const thread = await fetchIssue(await step.github(), step.repo, issueNumberOf(step));
  if (thread.state === 'closed') {
    return stop(step, 'no_eligible_issue', ours(`${thread.url} was closed, so no pull request was opened.`));
  }
  const screened = screenDiscussion(step, thread);
  if (screened.kind === 'pass' && screened.outcome === 'stop') return screened;
  keepThread(step, thread);
  issue.of(step).isOurs = isAssignedToUs(step, thread);
  const unread = shownPosts(step.repo, thread).filter(
    ({ id, association, createdAt }) =>
      id !== thread.id &&
      isMaintainer(association) &&
      !state.read.includes(id) &&
      isSince(createdAt, postedAt.of(step)),
  );
  if (unread.length > 0) {
    replies.set(
      step,
      unread.map(({ id, url, body }) => ({ id, url, body })),
    );
    return pass('replied');
  }
  const result = !state.needsAnswer || isWelcomed(step, thread) ? pass() : keepWaiting(step, thread, state);
  state.isOver = result.kind === 'pass';
  return result;
}

/** GitHub tells the time to the second. */
function isSince(time: string, moment: string): boolean {
  return time.slice(0, 19) >= moment.slice(0, 19);
}

/** We say no more on the issue, so a question or a long silence goes to the person. */
function keepWaiting(step: Step, { url, comments }: IssueThread, { asked }: Discussion): HookResult {
  const { login } = project.of(step).viewer;
  const own = comments.findLast(({ author }) => isSameLogin(author.login, login));
  const isOwed =
    asked && comments.slice(comments.findIndex((one) => one.url === asked.url)).every((one) => one !== own);
  const isSilent = elapsed(own?.createdAt ?? postedAt.of(step), step.now()) > PATIENCE_DAYS * DAY;
  if (!isOwed && !isSilent) {
    const why = `You have proposed the change on ${url}, and no maintainer has agreed yet.`;
    return wait('maintainer', prose`The change has been proposed on ${ours(url)}, and waits for a maintainer.`, why);
  }
  const news = isOwed
    ? `A maintainer asks you something. Answer there yourself, and then go on: ${asked.url}`
    : `No maintainer has agreed in ${PATIENCE_DAYS} days: ${url}`;
  if (approvalOf(step, { news })) {
    issue.of(step).warnings.push('No maintainer has agreed to the approach, and you chose to go on.');
    return pass();
  }
  const summary = `${news}\nOr go on toward a pull request without their agreement?`;
  return askPerson(step, {
    subject: { news },
    reason: prose`The project wants agreement before a pull request, and has not given it.`,
    summary,
    preview: `# The proposal is still open\n\n${summary}`,
  });
}

function decisionBrief(step: Step, { isNew }: Reader): Prose {
  return paragraphs(
    isNew && aboutPlan(step),
    prose`The plan was proposed on the issue. What have the maintainers decided? The latest word counts.`,
    ...replies.of(step).map(({ body }) => quote(body)),
  );
}

function takeDecision(step: Step<DecisionAnswer>): HookResult<'again' | 'undecided' | 'stop'> {
  const { decision, quote: words = '' } = step.answer;
  const state = discussion.of(step);
  const source = replies.of(step).findLast(({ body }) => hasQuotation(body, words));
  if (!source && decision !== 'none') return block(prose`In quote, give exact words of one of the replies.`);
  state.read.push(...replies.of(step).map(({ id }) => id));
  if (source && decision === 'question') state.asked = { url: source.url };
  if (decision === 'question' || decision === 'none') return pass('undecided');
  if (decision === 'refused') {
    return stop(
      step,
      'no_eligible_issue',
      prose`A maintainer does not want the change:${quote(`${words}\n${source?.url}`)}`,
    );
  }
  state.isOver = true;
  return decision === 'agreed' ? pass() : pass('again');
}
