// What a person can do to a running playground. Each act is a subcommand.
import { Argument, type Command, InvalidArgumentError } from 'commander';
import { found, Refusal } from './github/errors.ts';
import { showThread } from './github/page.ts';
import type { StandIn } from './github/stand-in.ts';
import type { Files } from './github/world/bare.ts';
import type { Status } from './github/world/checks.ts';
import type { PullRequest, Review, Thread } from './github/world/model.ts';
import type { InlineComment } from './github/world/reviews.ts';
import { MAINTAINER } from './github/world/threads.ts';
import { isPullRequest } from './github/world/world.ts';

export interface Given {
  /** The argument after the number. */
  value: string;
  as: string;
  on?: InlineComment[];
  approve?: boolean;
  requestChanges?: boolean;
  name?: string;
  log?: string;
  description?: string;
  url?: string;
  file?: Files;
  message?: string;
  drop?: number;
  body?: string;
  branch?: string;
  base?: string;
  draft?: boolean;
}

export interface Act<Subject = Thread> {
  summary: string;
  define?: (command: Command) => unknown;
  /** Returns what to print. */
  run: (hub: StandIn, subject: Subject, given: Given) => string;
}

const CONCLUSIONS: Record<string, string | null> = { pass: 'SUCCESS', fail: 'FAILURE', pending: null };
const STATUSES: Record<string, Status['state']> = { pass: 'SUCCESS', fail: 'FAILURE', pending: 'PENDING' };
const AWAITING = 'awaiting-approval';

export const asUser = (command: Command): Command => command.option('--as <login>', 'who does it', MAINTAINER);

export const ACTS: Record<string, Act> = {
  show: { summary: 'Print an issue or a pull request as a maintainer sees it', run: (_, thread) => showThread(thread) },

  comment: {
    summary: 'Comment on an issue or a pull request',
    define: (command) => asUser(command).argument('<text>'),
    run: (hub, thread, { value, as }) => hub.comment(thread, { body: value, author: as }).url,
  },

  review: {
    summary: 'Review a pull request',
    define: (command) =>
      asUser(command)
        .argument('[text]', "the review's body", '')
        .option('--on <path:line:text>', 'an inline comment; may be repeated', addInline)
        .option('--approve')
        .addOption(command.createOption('--request-changes').conflicts('approve')),
    run: (hub, thread, given) => {
      const { value: body, as: author, on: comments } = given;
      if (!body && !comments && !given.approve) throw new Refusal('UNPROCESSABLE', 'The review says nothing.');
      return hub.review(pullRequest(thread), { body, author, comments, state: reviewStateOf(given) }).url;
    },
  },

  checks: {
    summary: "Set a check on a pull request's head",
    define: (command) =>
      command
        .addArgument(new Argument('<state>').choices([...Object.keys(CONCLUSIONS), AWAITING]))
        .option('--name <job>', "the job's name", 'test')
        .option('--log <text>', "the job's log"),
    run: (hub, thread, { value, name, log }) => {
      if (value === AWAITING) hub.awaitApproval(pullRequest(thread));
      else hub.setCheck(pullRequest(thread), { name, log, conclusion: CONCLUSIONS[value] });
      return `Checks of #${thread.number}: ${value}.`;
    },
  },

  status: {
    summary: "Set another service's status on a pull request's head",
    define: (command) =>
      command
        .addArgument(new Argument('<state>').choices(Object.keys(STATUSES)))
        .requiredOption('--name <context>', 'such as license/cla')
        .option('--description <text>')
        .option('--url <link>'),
    run: (hub, thread, { value, name = '', description, url }) => {
      hub.setStatus(pullRequest(thread), { context: name, state: found(STATUSES[value]), description, targetUrl: url });
      return `${name} of #${thread.number}: ${value}.`;
    },
  },

  assign: {
    summary: 'Assign an issue or a pull request',
    define: (command) => asUser(command).argument('<login>'),
    run: (hub, thread, { value, as }) => {
      hub.assign(thread, value, as);
      return `Assigned #${thread.number} to ${value}.`;
    },
  },

  merge: {
    summary: 'Squash and merge a pull request',
    define: asUser,
    run: (hub, thread, { as }) => `Merged #${thread.number} as ${hub.merge(pullRequest(thread), { by: as })}.`,
  },

  close: {
    summary: 'Close an issue or a pull request',
    define: asUser,
    run: (hub, thread, { as }) => {
      hub.close(thread, { by: as });
      return `Closed #${thread.number}.`;
    },
  },

  reopen: {
    summary: 'Reopen an issue or a pull request',
    define: asUser,
    run: (hub, thread, { as }) => {
      hub.reopen(thread, as);
      return `Reopened #${thread.number}.`;
    },
  },
};

export function parseNumber(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text)) return Number(text.replace('#', ''));
  throw new InvalidArgumentError('It must be the number of an issue or a pull request.');
}

function addInline(text: string, earlier: InlineComment[] = []): InlineComment[] {
  const [, path, line, body] = /^(.+?):(\d+):\s*(\S.*)$/s.exec(text) ?? [];
  if (!path || !body) throw new InvalidArgumentError('Write it like "src/format.js:5:Why not round here?".');
  return [...earlier, { path, line: Number(line), body }];
}

function reviewStateOf({ approve, requestChanges }: Given): Review['state'] {
  if (approve) return 'APPROVED';
  return requestChanges ? 'CHANGES_REQUESTED' : 'COMMENTED';
}

export function pullRequest(thread: Thread): PullRequest {
  if (isPullRequest(thread)) return thread;
  throw new Refusal('UNPROCESSABLE', `#${thread.number} is an issue, not a pull request.`);
}
