import { bullets } from '../../scripts/lib/text.ts';
import { type Answer, text } from './exchange.ts';
import { git } from './world/bare.ts';
import { checksOf, nameOfCheck, stateOfCheck } from './world/checks.ts';
import type { Check, Post, PullRequest, Thread } from './world/model.ts';
import { isPullRequest, maySee, type World } from './world/world.ts';

/** What a browser gets at the URL of an issue or a pull request. Nothing for any other URL. */
export function pageAt(world: World, { pathname }: URL): Answer | undefined {
  const [, name, number] = /^\/([^/]+\/[^/]+)\/(?:issues|pull)\/(\d+)$/.exec(pathname) ?? [];
  if (!name) return undefined;
  const thread = world.findRepo(name)?.threads.find((thread) => thread.number === Number(number));
  if (!thread || !maySee(thread.repository, undefined)) return text(404, 'Not Found');
  return text(200, showThread(thread), { 'x-content-type-options': 'nosniff' });
}

/** An issue or a pull request as a maintainer sees it. */
export function showThread(thread: Thread): string {
  const { number, title, author, labels, assignees, body } = thread;
  const isDraft = isPullRequest(thread) && thread.isDraft && thread.state === 'OPEN';
  const facts = [
    `${isDraft ? 'draft' : thread.state.toLowerCase()}, by ${author}`,
    isPullRequest(thread) && `${thread.headRefName} into ${thread.baseRefName}`,
    labels.length > 0 && `labels: ${labels.join(', ')}`,
    assignees.length > 0 && `assigned to ${assignees.join(', ')}`,
  ];
  const sections = [['Conversation', conversationOf(thread)], ...(isPullRequest(thread) ? tabsOf(thread) : [])];
  return [
    `#${number} ${title}\n${facts.filter(Boolean).join('; ')}`,
    body || 'No description provided.',
    ...sections.map(([heading, content]) => `=== ${heading} ===\n${content || 'None.'}`),
  ].join('\n\n');
}

function conversationOf(thread: Thread): string {
  const said = (post: Post, how: string): { order: number; words: string } => ({
    order: post.databaseId,
    words: `${post.author} ${how}\n${post.body.replace(/^(?=.)/gm, '  ')}`.trimEnd(),
  });
  const reviews = isPullRequest(thread) ? thread.reviews : [];
  return [
    ...thread.comments.map((comment) => said(comment, 'commented')),
    ...reviews
      .filter(({ body, state }) => body || state !== 'COMMENTED')
      .map((review) => said(review, `reviewed: ${review.state.toLowerCase().replace('_', ' ')}`)),
    ...reviews
      .flatMap(({ comments }) => comments)
      .map((comment) => {
        const { path, line, isResolved } = comment.reviewThread;
        return said(comment, `on ${path}:${line}${isResolved ? ' (resolved)' : ''}`);
      }),
  ]
    .sort((one, other) => one.order - other.order)
    .map(({ words }) => words)
    .join('\n\n');
}

function tabsOf({ repository, baseRefOid, headRefOid }: PullRequest): [string, string][] {
  const waiting = repository.workflowRuns.filter(({ oid, awaitsApproval }) => oid === headRefOid && awaitsApproval);
  const checks = [
    ...checksOf(repository, headRefOid).map(showCheck),
    ...waiting.map(({ workflow }) => `${workflow.name}: awaiting approval`),
  ];
  const commits = ['log', '--reverse', '--format=%h %an <%ae>%n%w(0,2,2)%B', `${baseRefOid}..${headRefOid}`];
  return [
    ['Commits', git(repository.dir, commits).trimEnd()],
    ['Checks', bullets(checks)],
    ['Files changed', git(repository.dir, ['diff', '--stat', '--patch', `${baseRefOid}...${headRefOid}`])],
  ];
}

function showCheck(check: Check): string {
  const description = 'context' in check && check.description ? ` (${check.description})` : '';
  return `${nameOfCheck(check)}: ${stateOfCheck(check).toLowerCase()}${description}`;
}
